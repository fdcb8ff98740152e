import { PLATFORMS, type Platform } from '../../platforms';
import type { Manifest } from '../object';
import { DEFAULT_CLASS_ANNOTATION } from './definitions';
import type { StorageClass } from './types';

/** The classes that OpenShift gives a cluster on this cloud. */
export function cloudStorageClasses(platform: Platform): Manifest<StorageClass>[] {
  const { storage } = PLATFORMS[platform];
  if (!storage) return [];
  return storage.classes.map((name, index) => ({
    metadata: { name, ...(index === 0 && { annotations: { [DEFAULT_CLASS_ANNOTATION]: 'true' } }) },
    provisioner: storage.driver,
    allowVolumeExpansion: true,
    volumeBindingMode: 'WaitForFirstConsumer',
  }));
}
