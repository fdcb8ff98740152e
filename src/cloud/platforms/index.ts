import type { Platform } from '../../api/api';
import type { CloudPlatform } from '../platform';
import { aws } from './aws';
import { azure } from './azure';
import { gcp } from './gcp';

export const PLATFORMS: Record<Platform, CloudPlatform> = { aws, azure, gcp };
