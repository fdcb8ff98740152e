import { resize, total, type Limits, type Resize, type SetCounts } from './counts';

/**
 * Shares a change of replicas among the sets of a paused rollout, which are given oldest first.
 * `sizedFor` gives the total that a set was last scaled for. Cluster API v1.11.3,
 * machinedeployment_sync.go, scale; and mdutil/util.go, GetProportion.
 */
export function shareOut(
  active: readonly SetCounts[],
  { wanted, surge }: Limits,
  sizedFor: (set: SetCounts) => number,
): Resize[] {
  const allowed = wanted > 0 ? wanted + surge : 0;
  const change = allowed - total(active, 'spec');
  if (change === 0) return [];
  const largestFirst = (change > 0 ? active.toReversed() : [...active]).sort((a, b) => b.spec - a.spec);
  let left = change;
  const sizes = largestFirst.map((set) => {
    const aim = Math.round((set.spec * allowed) / sizedFor(set)) - set.spec;
    const share = left === 0 ? 0 : change > 0 ? Math.min(aim, left) : Math.max(aim, left);
    left -= share;
    return set.spec + share;
  });
  return largestFirst
    .map((set, index) => resize(set, Math.max(0, (sizes[index] ?? 0) + (index === 0 ? left : 0))))
    .filter(({ from, to }) => from !== to);
}
