import { preferredVersion, type Kind } from '../../api/kind';
import { MAPI_GROUP } from '../../controllers/machine-api/api/names';
import { unservedNotice, type Resource } from '../../api/rest/resource';
import type { World } from '../../cluster/world';
import { compareText } from '../../engine/order';
import { fail } from '../failure';
import { splitAt } from '../flags';
import type { Invocation, Place } from '../invocation';

/** Built-in kinds, then groups by name, as discovery orders them; of the two machine APIs, the cluster's own. */
function byPriority({ cluster }: World): (a: Kind, b: Kind) => number {
  // The bare cluster follows a recorded one, whose only health checks were the Machine API's.
  const groupFor = ({ kind }: Kind): string =>
    kind === 'MachineHealthCheck' && cluster.name === 'empty' ? MAPI_GROUP : cluster.machineGroup;
  const rank = (kind: Kind): number => (kind.builtIn ? 0 : kind.inert ? 2 : 1);
  return (a, b): number =>
    rank(a) - rank(b) ||
    (a.kind === b.kind ? Number(b.group === groupFor(b)) - Number(a.group === groupFor(a)) : 0) ||
    compareText(a.group, b.group);
}

function partsOf(word: string): { name: string; versionName?: string; group: string } {
  const [name, qualifier = ''] = splitAt(word, '.');
  const [first, rest = ''] = splitAt(qualifier, '.');
  return /^v\d/.test(first) ? { name, versionName: first, group: rest } : { name, group: qualifier };
}

/** The kinds that a word could mean, the likeliest first. */
export function kindsNamed(world: World, word: string): Kind[] {
  const { name, group } = partsOf(word);
  const inGroup = world.api.catalog.all().filter((kind) => kind.group.startsWith(group));
  // Nothing models quotas, so their kind is only added with its first object, and has no short name.
  const lower = name === 'quota' ? 'resourcequotas' : name.toLowerCase();
  const named = inGroup.filter(({ kind, plural }) => plural === lower || kind.toLowerCase() === lower);
  const candidates = named.length > 0 ? named : inGroup.filter(({ shortNames }) => !!shortNames?.includes(name));
  return candidates.sort(byPriority(world));
}

/** Reads `machines`, `Machine`, `ms`, `machineset.m` or `machinesets.v1beta1.machine.openshift.io`. */
export function resolveKind(call: Invocation, word: string, { server, namespace }: Place = call.place()): Resource {
  const { api } = call.world;
  const { name, versionName } = partsOf(word);
  const [kind, ...others] = kindsNamed(call.world, word);
  const profile = api.profileOf(server, namespace);
  const version = versionName
    ? kind?.versions.find((candidate) => candidate.name === versionName)
    : kind && preferredVersion(kind, profile);
  if (!kind || !version) {
    call.reads('*');
    return fail(`the server doesn't have a resource type "${name}"`);
  }
  for (const other of others)
    if (other.kind !== kind.kind && other.group === call.world.cluster.machineGroup)
      call.warn(`Warning: short name "${name}" could also match lower priority resource ${other.id}`);
  const unserved = unservedNotice({ kind, version }, profile);
  if (unserved) call.notice(unserved);
  return { kind, version };
}
