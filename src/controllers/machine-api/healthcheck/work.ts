import type { KubeObject } from '../../../api/object';
import type { Target } from '../../health/diagnosis';
import type { Survey } from '../../health/survey';
import type { MapiHealthCheck } from '../api/health-check';
import type { MapiMachine } from '../api/types';

export interface Work extends Survey<MapiMachine> {
  check: MapiHealthCheck;
  /** The unhealthy Machines that it has yet to deal with. */
  unhealthy: Target<MapiMachine>[];
  /** The requests for a repair that it has yet to take back. */
  obsolete: KubeObject[];
}
