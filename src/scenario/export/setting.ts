import type { Run } from '../simulate';

/** What a run ran on, as names and values. */
export function settingOf({ plan, world }: Run): [string, string][] {
  const { openshift, capi, autoscaler } = world.api.installation.profile.versions;
  const { cluster, platform, switches, seed } = plan.settings;
  const overrides = Object.entries(switches ?? {}).map(([name, switchValue]) => `${name}=${switchValue}`);
  const rows: [string, string][] = [
    ['Versions', `OpenShift ${openshift}, Cluster API ${capi}, autoscaler ${autoscaler}`],
    ['Cluster', `${cluster} on ${platform}, seed ${seed}`],
    ['Variant', plan.variant ?? ''],
    ['Switches', overrides.join(', ')],
  ];
  return rows.filter(([, value]) => value !== '');
}
