import { escaped } from './text/escaped';

// The parts of names that a cluster makes up.

const LETTERS = '[bcdfghjklmnpqrstvwxz2456789]';
const SUFFIX = /-(?=[a-z0-9]{5}$)(?!.*[aeiou].*[aeiou])(?![a-z]*[aeiou][a-z]*$)[a-z0-9]{5}$/;
const SET_HASH = new RegExp(`-(?:${LETTERS}{5,10}|[0-9a-f]{8,10})(?:x${LETTERS}{5})?$`);

export const CONTROL_PLANE = /-(?:master|control-?plane|cp|kcp)(?:-[a-z0-9]{5})?(?:-\d)?(?:\.|$)/;

/** The installer's masters have no random part. */
const MASTER = /^(?<cluster>[a-z0-9.-]+)-master-(?<random>[a-z0-9]{5}-)?(?<index>\d)$/;

/** A master is named after its cluster's id, and so will its successor be. */
export function clusterOfMaster(name: string): string | undefined {
  return MASTER.exec(name)?.groups?.cluster;
}

/** clusterctl's templates name a control plane after its Cluster. */
export function clusterOfPlane(name: string): string {
  return name.replace(/-(?:control-?plane|cp|kcp)$/, '');
}

/** For a master that a ControlPlaneMachineSet made: a pattern that its name matches, whatever its random part. */
export function successorPattern(name: string): string | undefined {
  const { cluster = '', random, index } = MASTER.exec(name)?.groups ?? {};
  return random && `${escaped(cluster)}-master-[a-z0-9]{5}-${index}`;
}

/** A name without its random suffix. Undefined if it has none. */
export function withoutSuffix(name: string): string | undefined {
  return SUFFIX.test(name) ? name.slice(0, -6) : undefined;
}

/** A deployment's name, from the name of one of its sets. */
export function withoutHash(name: string): string {
  return name.replace(SET_HASH, '');
}

/** The longest of `owners` that a generated name starts with. */
export function ownerAmong(name: string, owners: Iterable<string>): string | undefined {
  return [...owners]
    .filter(
      (owner) => name.startsWith(`${owner}-`) && /^(?:-[a-z0-9]{5,16})?-[a-z0-9]{5,16}$/.test(name.slice(owner.length)),
    )
    .sort((a, b) => b.length - a.length)[0];
}

/** An OpenShift cluster's infrastructure id, with which the installer starts every name. */
export function clusterPrefix(name: string): string | undefined {
  return /^(.+?)-(?:worker|master)(?:-|$)/.exec(name)?.[1] ?? new RegExp(`^(.+?-${LETTERS}{5})-`).exec(name)?.[1];
}
