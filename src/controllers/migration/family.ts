import { CAPI_GROUP } from '../cluster-api/api/names';
import { MACHINE_KINDS, SET_KINDS } from './api/mirrors';
import { CAPI_NAMESPACE, MAPI_GROUP, MAPI_NAMESPACE, MIGRATION_SERVICE_ACCOUNT } from '../machine-api/api/names';
import type { MapiObject } from '../machine-api/api/types';
import { groupOf } from '../../api/object';
import type { Authority, Family, Mirroring } from '../../model/family';
import type { Controller } from '../../runtime/controller';
import { admission } from './admission';

const AUTHORITIES: Partial<Record<string, Authority>> = {
  MachineAPI: 'authoritative',
  ClusterAPI: 'paused',
  Migrating: 'migrating',
};

const mirroring: Mirroring = {
  placeOfMirror({ apiVersion, kind, metadata: { namespace } }, { migration }) {
    const kinds = migration && [MACHINE_KINDS, SET_KINDS].find(({ mapi }) => mapi.kind === kind);
    if (!kinds) return undefined;
    const group = groupOf(apiVersion);
    if (group === MAPI_GROUP && namespace === MAPI_NAMESPACE) return { kind: kinds.capi, namespace: CAPI_NAMESPACE };
    if (group === CAPI_GROUP && namespace === CAPI_NAMESPACE) return { kind: kinds.mapi, namespace: MAPI_NAMESPACE };
    return undefined;
  },
  recordsAuthority: ({ apiVersion }) => groupOf(apiVersion) === MAPI_GROUP,
  authorityOf: ({ status }: MapiObject) => AUTHORITIES[status?.authoritativeAPI ?? ''],
  handOver: ({ spec }: MapiObject) =>
    spec?.authoritativeAPI === 'ClusterAPI'
      ? { patch: { spec: { authoritativeAPI: 'MachineAPI' } }, to: 'the Machine API' }
      : { patch: { spec: { authoritativeAPI: 'ClusterAPI' } }, to: 'Cluster API' },
};

const migration: Family = {
  name: 'migration',
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
  admission,
  caller: { username: MIGRATION_SERVICE_ACCOUNT },
  mirroring,
};

export default migration;
