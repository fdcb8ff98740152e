import type { Source } from '../../engine/rule';

/** The Cluster API operator in May 2025, which the charts follow, and in August 2026, for what switches add. */
const BASELINE = '4716dec071';
export const LATER = '409c6b44c8';

const FILES = {
  'machineset-sync': 'machinesetsync/machineset_sync_controller.go',
  'machine-sync': 'machinesync/machine_sync_controller.go',
  'machineset-migration': 'machinesetmigration/machineset_migration_controller.go',
  'machine-migration': 'machinemigration/machine_migration_controller.go',
};

export function syncSource(controller: keyof typeof FILES, symbol: string, version: string = BASELINE): Source {
  return { repo: 'openshift/cluster-capi-operator', version, file: `pkg/controllers/${FILES[controller]}`, symbol };
}

export function bothSyncs(ofMachine: string, ofSet: string = ofMachine, version?: string): [Source, Source] {
  return [syncSource('machine-sync', ofMachine, version), syncSource('machineset-sync', ofSet, version)];
}

export function bothMigrations(symbol: string): [Source, Source] {
  return [syncSource('machine-migration', symbol), syncSource('machineset-migration', symbol)];
}
