import type { Source } from '../../engine/rule';

const FILES = {
  'machineset-sync': 'machinesetsync/machineset_sync_controller.go',
  'machine-sync': 'machinesync/machine_sync_controller.go',
  'machine-migration': 'machinemigration/machine_migration_controller.go',
};

/** A function in the Cluster API operator, as it stood in May 2025. Later changes are switches. */
export function syncSource(controller: keyof typeof FILES, symbol: string): Source {
  const file = `pkg/controllers/${FILES[controller]}`;
  return { repo: 'openshift/cluster-capi-operator', version: '4716dec071', file, symbol };
}
