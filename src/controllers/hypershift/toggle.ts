import type { Switch } from '../../versions/switch';

export const repo = 'openshift/hypershift';

/** A switch that one commit turned on. */
export function toggle(
  name: string,
  before: string,
  after: string,
  [openshift, commit]: [string, string],
): Switch<boolean> {
  return {
    name,
    component: 'hypershift',
    values: [
      { value: false, means: before },
      { value: true, means: after },
    ],
    changes: [{ to: true, repo, commit, openshift }],
  };
}

/** A switch for a fault that one commit brought and another mended. */
export function regression(
  name: string,
  sound: string,
  faulty: string,
  brought: [openshift: string, commit: string],
  [openshift, commit]: [string, string],
): Switch<boolean> {
  const fault = toggle(name, sound, faulty, brought);
  return { ...fault, changes: [...fault.changes, { to: false, repo, commit, openshift }] };
}
