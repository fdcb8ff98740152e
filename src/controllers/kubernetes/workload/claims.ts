import { ignoring } from '../../../api/errors';
import { keyFor, keyOf, type Key } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import type { Workload } from '../../../api/kinds/workloads';
import { controllerOf, controllerReference, isDeleting, nameOf, type KubeObject } from '../../../api/object';
import { isEmptySelector, matches } from '../../../api/selector';
import type { Index } from '../../../api/table';
import { required } from '../../../engine/required';
import type { Rule } from '../../../engine/rule';
import { watch, type Watch } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { vendoredSource } from '../source';
import { expectToSee } from './expectations';

const source = vendoredSource('controller/controller_ref_manager.go', 'ClaimObject');

export const ADOPTED: Rule<{ owner: string; object: string }> = {
  id: 'workload/adopted',
  effect: 'acts',
  source,
  evidence: 'ran',
  say: ({ owner, object }) => `${object} has no controller and matches the selector of ${owner}, which adopts it.`,
};

export const RELEASED: Rule<{ owner: string; object: string }> = {
  id: 'workload/released',
  effect: 'acts',
  source,
  evidence: 'ran',
  say: ({ owner, object }) => `${object} no longer matches the selector of ${owner}, which lets it go.`,
};

export interface Claims {
  owner: Workload;
  kind: Kind;
  /** They match its selector and have no controller. */
  orphans: KubeObject[];
  /** Its own that no longer match. */
  strays: KubeObject[];
}

const byOrphanNamespace: Index = (object): string[] => (controllerOf(object) ? [] : [object.metadata.namespace ?? '']);

/** By key: the uid of a workload that had nothing to claim, until some labels or owners change. */
function settled(): Map<Key, string> {
  return new Map();
}

function selects({ spec: { selector } }: Workload, { metadata }: KubeObject): boolean {
  return matches(selector, metadata.labels);
}

/** Wakes the workloads that may have to adopt or release a changed object. */
export function watchClaims(dependents: Kind, owners: Kind<Workload>): Watch {
  return watch(dependents, ({ verb, server, object, previous }, around): Key[] => {
    const { labels, ownerReferences, namespace } = object.metadata;
    const same =
      previous && labels === previous.metadata.labels && ownerReferences === previous.metadata.ownerReferences;
    if (same || verb === 'delete') return [];
    const view = around.viewOf(server);
    const reference = controllerOf(object);
    if (reference && reference.kind !== owners.kind) return [];
    const owner = reference && view.get(owners, namespace, reference.name);
    if (reference && (!owner || selects(owner, object))) return [];
    const concerned = owner ? [owner] : view.list(owners, namespace).filter((one) => selects(one, object));
    const keys = concerned.map((one) => keyFor(owners, namespace, nameOf(one), server));
    for (const key of keys) around.memory(settled).delete(key);
    return keys;
  });
}

export function claimsOf<T extends KubeObject>(
  reconcile: Reconcile,
  owner: Workload,
  kind: Kind<T>,
  mayAdopt: (object: T) => boolean = (): boolean => true,
): Claims {
  const known = reconcile.memory(settled);
  const { uid } = owner.metadata;
  if (known.get(reconcile.key) === uid || isDeleting(owner) || isEmptySelector(owner.spec.selector))
    return { owner, kind, orphans: [], strays: [] };
  const orphans = reconcile.view
    .lookup(kind, byOrphanNamespace, reconcile.namespace)
    .filter((object) => !isDeleting(object) && selects(owner, object) && mayAdopt(object));
  const strays = reconcile.view
    .ownedBy(kind, owner)
    .filter((object) => controllerOf(object)?.uid === uid && !selects(owner, object));
  if (orphans.length + strays.length === 0) known.set(reconcile.key, uid);
  return { owner, kind, orphans, strays };
}

function noteClaim(rule: typeof ADOPTED, { owner, kind }: Claims, object: KubeObject, reconcile: Reconcile): void {
  const facts = { owner: `${owner.kind} ${nameOf(owner)}`, object: `${object.kind} ${nameOf(object)}` };
  reconcile.note(rule, facts, { about: [keyOf(kind, object, reconcile.server)] });
}

interface Claiming {
  claims: Claims;
}

export const claimGuards = {
  claimsOpen: ({ claims }: Claiming): boolean => claims.orphans.length + claims.strays.length > 0,
};

export const claimActions = {
  claimOne({ claims }: Claiming, reconcile: Reconcile): void {
    const { owner, kind, orphans, strays } = claims;
    const stray = strays.shift();
    const object = stray ?? required(orphans.shift());
    const { resourceVersion, ownerReferences: others = [] } = object.metadata;
    const metadata = { resourceVersion, ownerReferences: [...others, controllerReference(owner)] };
    noteClaim(stray ? RELEASED : ADOPTED, claims, object, reconcile);
    reconcile.write(
      (client) =>
        ignoring('NotFound', () =>
          stray ? client.deleteOwners(kind, object, [owner.metadata.uid]) : client.patch(kind, object, { metadata }),
        ),
      (written) => expectToSee(reconcile, written),
    );
  },
};

/** The state that works through the claims. Its writes wake the controller again, which then counts them. */
export function claimState<const Name extends string>(
  name: Name,
): {
  description: string;
  entry: 'claimOne';
  on: { ok: [{ guard: 'claimsOpen'; target: Name; reenter: true }, { target: 'idle' }] };
} {
  return {
    description: 'Adopts an orphan that it selects, or releases what it no longer selects',
    entry: 'claimOne',
    on: { ok: [{ guard: 'claimsOpen', target: name, reenter: true }, { target: 'idle' }] },
  };
}
