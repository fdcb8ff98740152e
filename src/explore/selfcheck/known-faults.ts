import { CapiMachines, CapiMachineSets } from '../../api/kinds/cluster-api';
import { MapiMachines, MapiMachineSets } from '../../api/kinds/machine-api';
import { CAPI_NAMESPACE, MAPI_NAMESPACE, SYNC_FINALIZER } from '../../api/machine-api/names';
import type { MapiObject } from '../../api/machine-api/types';
import { hasFinalizer, nameOf, type KubeObject } from '../../api/object';
import type { World } from '../../cluster/world';
import { MINUTE } from '../../engine/duration';
import type { Violation } from './invariants';

/** A fault that the newest upstream code has too. `docs/selfcheck.md` describes each. */
interface KnownFault {
  name: string;
  /** Whether this violation is the fault's own mark. */
  shows(violation: Violation, world: World): boolean;
}

function isSet({ kind }: KubeObject): boolean {
  return kind.startsWith('MachineSet');
}

const KNOWN_FAULTS: readonly KnownFault[] = [
  {
    name: 'sync-finalizer-stranded',
    shows: ({ rule, object }, { api }): boolean =>
      rule === 'each deletion ends' &&
      object?.metadata.namespace === CAPI_NAMESPACE &&
      hasFinalizer(object, SYNC_FINALIZER) &&
      !api
        .view()
        .table<KubeObject>(isSet(object) ? MapiMachineSets : MapiMachines)
        .get(MAPI_NAMESPACE, nameOf(object)),
  },
  {
    name: 'migrating-deadlock',
    shows({ rule, object }, { api }): boolean {
      if (rule !== 'each migration ends' || !object) return false;
      const { spec, status } = object as MapiObject;
      const twin = api
        .view()
        .table<KubeObject>(isSet(object) ? CapiMachineSets : CapiMachines)
        .get(CAPI_NAMESPACE, nameOf(object));
      const oldSide = spec.authoritativeAPI === 'ClusterAPI' ? object : twin;
      return oldSide !== undefined && oldSide.metadata.generation !== status?.synchronizedGeneration;
    },
  },
  {
    name: 'oversized-group-never-shrinks',
    shows: ({ rule }, { engine: { trace, clock } }): boolean =>
      rule === 'the run settles' &&
      trace.logs.some(
        ({ atMs, text }): boolean => clock.nowMs - atMs < 15 * MINUTE && text.includes('size increase too large'),
      ),
  },
];

/** The names of the known faults that left their mark. */
export function knownFaults(violations: readonly Violation[], world: World): string[] {
  return KNOWN_FAULTS.filter(({ shows }): boolean => violations.some((violation) => shows(violation, world))).map(
    ({ name }) => name,
  );
}
