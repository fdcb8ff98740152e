import { CASCADE_FINALIZERS } from '../../api/client';
import { parseKey } from '../../api/key';
import { isA } from '../../api/kind';
import { CAPI_NAMESPACE, MAPI_NAMESPACE, SYNC_FINALIZER } from '../../controllers/machine-api/api/names';
import { MACHINE_KINDS, SET_KINDS } from '../../controllers/migration/api/mirrors';
import {
  controllerOf,
  hasFinalizer,
  isDeleting,
  nameOf,
  type KubeObject,
  type ReconcileRecord,
} from '../../api/object';
import type { World } from '../../cluster/world';
import type { Violation } from './invariants';

/** A fault that the newest upstream code has too. `docs/selfcheck.md` describes each. */
interface KnownFault {
  name: string;
  /** Whether this violation is the fault's own mark. */
  shows(violation: Violation, world: World): boolean;
  /** Whether another violation is a consequence of that mark. */
  follows?(violation: Violation, mark: Violation): boolean;
}

function namesakeIn({ api }: World, object: KubeObject, side: 'mapi' | 'capi'): KubeObject | undefined {
  const kinds = object.kind === SET_KINDS.mapi.kind ? SET_KINDS : MACHINE_KINDS;
  return api
    .view()
    .table<KubeObject>(kinds[side])
    .get(side === 'mapi' ? MAPI_NAMESPACE : CAPI_NAMESPACE, nameOf(object));
}

/** A Machine, its mirror, its AWSMachine and its instance all go by one name. */
function subjectOf({ object, machine = '', reconciles: [reconcile] = [] }: Violation): string {
  if (object) return nameOf(object);
  return reconcile ? parseKey(reconcile.key).name : machine;
}

function isAboutItOrOwner(violation: Violation, mark: Violation): boolean {
  return [subjectOf(mark), mark.object && controllerOf(mark.object)?.name].includes(subjectOf(violation));
}

function hasNoted({ reconciles = [] }: Violation, ruleId: string, text: string = ''): boolean {
  return reconciles
    .flatMap(({ path }) => path.flatMap(({ notes = [] }) => notes))
    .some(({ rule, facts }) => rule.id === ruleId && rule.say(facts).includes(text));
}

// The names of charts are released, so they do not change.
const SCAN_CHART = 'autoscaler';
const NODE_DELETION_CHART = 'autoscaler-node-deletion';

/** From an eviction to the counts of the Deployment that replaces the pod, with some to spare. */
const LONGEST_CHAIN = 8;

function isWokenByRemoval({ chart, cause }: ReconcileRecord, depth: number = 1): boolean {
  const waker = cause?.reconcile;
  if (!waker || chart === NODE_DELETION_CHART || depth > LONGEST_CHAIN) return false;
  return waker.chart === NODE_DELETION_CHART || isWokenByRemoval(waker, depth + 1);
}

/** Each try taints the Node, evicts its pods and marks its Machine, and the scans report on it. */
function isPartOfRemoval({ reconciles }: Violation): boolean {
  return !!reconciles?.every((reconcile) => reconcile.chart === SCAN_CHART || isWokenByRemoval(reconcile));
}

const KNOWN_FAULTS: readonly KnownFault[] = [
  {
    name: 'sync-finalizer-stranded',
    shows: ({ rule, object }, world) =>
      rule === 'each deletion ends' &&
      object?.metadata.namespace === CAPI_NAMESPACE &&
      hasFinalizer(object, SYNC_FINALIZER) &&
      !namesakeIn(world, object, 'mapi'),
    follows: isAboutItOrOwner,
  },
  {
    name: 'migrating-deadlock',
    shows({ rule, object }, world): boolean {
      if (rule !== 'each migration ends' || !(isA(MACHINE_KINDS.mapi, object) || isA(SET_KINDS.mapi, object)))
        return false;
      const { spec, status } = object;
      const oldSide = spec.authoritativeAPI === 'ClusterAPI' ? object : namesakeIn(world, object, 'capi');
      return oldSide !== undefined && oldSide.metadata.generation !== status?.synchronizedGeneration;
    },
    follows: isAboutItOrOwner,
  },
  {
    name: 'mirror-has-no-owner',
    shows: (violation) => hasNoted(violation, 'machine-sync/owner-missing'),
  },
  {
    name: 'mirror-deletion-never-ends',
    shows({ rule, object }, world): boolean {
      if (rule !== 'each deletion ends' || !object || !hasFinalizer(object, CASCADE_FINALIZERS.foreground))
        return false;
      const [original, { deletionTimestamp = '' }] = [namesakeIn(world, object, 'capi'), object.metadata];
      const mirrors = world.api.view().ownedBy(MACHINE_KINDS.mapi, object);
      const isNew = ({ metadata }: KubeObject): boolean => metadata.creationTimestamp > deletionTimestamp;
      return !!original && !isDeleting(original) && mirrors.length > 0 && mirrors.every(isNew);
    },
    follows: (violation, mark) => `${subjectOf(violation)}-`.startsWith(`${subjectOf(mark)}-`),
  },
  {
    name: 'oversized-group-never-shrinks',
    shows: (violation) => hasNoted(violation, 'autoscaler/scale-down-failed', 'size increase too large'),
    follows: isPartOfRemoval,
  },
  {
    name: 'migrated-machine-never-marked',
    shows: (violation) => hasNoted(violation, 'autoscaler/scale-down-failed', 'machine-api-machine-vap'),
    follows: isPartOfRemoval,
  },
];

/** Sorts what is amiss into the known faults that left their mark, and what none of them accounts for. */
export function explain(violations: readonly Violation[], world: World): { known: string[]; unexplained: Violation[] } {
  const marks = KNOWN_FAULTS.flatMap((fault) =>
    violations.filter((violation) => fault.shows(violation, world)).map((mark) => ({ fault, mark })),
  );
  return {
    known: [...new Set(marks.map(({ fault }) => fault.name))],
    unexplained: violations.filter(
      (violation) => !marks.some(({ fault, mark }) => violation === mark || fault.follows?.(violation, mark)),
    ),
  };
}
