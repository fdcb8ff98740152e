import type { Change, SwitchValue, Switch } from '../../../versions/switch';

export const repo = 'kubernetes-sigs/cluster-api';

/** `old` is the behaviour before Cluster API `first`, whose `commit` brought `current`. OpenShift may lack a backport. */
export function changed<P extends SwitchValue>(
  name: string,
  first: string | { capi: string; openshift: string },
  commit: string,
  old: [P, string],
  current: [P, string],
): Switch<P> {
  const change: Change<P> = { to: current[0], ...(typeof first === 'string' ? { capi: first } : first), commit, repo };
  const values: Switch<P>['values'] = [
    { value: old[0], means: old[1] },
    { value: current[0], means: current[1] },
  ];
  return { name, component: 'cluster-api', values, changes: [change] };
}
