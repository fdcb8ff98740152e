import { plural } from '../../engine/rule';
import type { Scenario } from '../../scenario/format';
import type { RunSummary } from '../worker/summary';

/** The release in a few words: `OpenShift 4.15 + 2 switches`. */
export function releaseName(
  scenario: Scenario,
  { variant, versions }: Pick<RunSummary, 'variant' | 'versions'>,
): string {
  const own = scenario.variants?.[variant ?? ''];
  const given = { ...scenario.versions, ...own?.versions };
  const overrides = Object.keys({ ...scenario.switches, ...own?.switches }).length;
  const upstream = scenario.cluster === 'cluster-api';
  const parts = [
    !upstream && `OpenShift ${versions.openshift}`,
    (upstream || given.capi) && `Cluster API ${versions.capi}`,
    given.autoscaler && `autoscaler ${versions.autoscaler}`,
  ];
  return parts.filter(Boolean).join(' · ') + (overrides > 0 ? ` + ${plural(overrides, 'switch', 'switches')}` : '');
}
