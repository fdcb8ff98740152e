import { switchNamed } from '../../controllers/all-switches';
import { listed } from '../../engine/rule';
import type { Scenario } from '../../scenario/format';
import { resolve } from '../../scenario/resolve';
import { mergedOn } from '../../versions/dates';
import { Profile } from '../../versions/profile';
import type { SwitchValue, Switch } from '../../versions/switch';
import { parseVersion } from '../../versions/version';

/** What runs. */
export interface ReleaseName {
  /** Such as `OpenShift 4.15 nightly of 2023-11-16`, or `OpenShift 4.22 without the change of 2026-01-20`. */
  name: string;
  /** A sentence for each behaviour that is not the release's own. */
  departures: string[];
}

interface Departure {
  how: 'with' | 'without' | 'hypothetical';
  day: string;
  means: string;
}

function versionName(version: string): string {
  const { minor, builtAt } = parseVersion(version) ?? {};
  return builtAt ? `${minor} ${version.includes('nightly') ? 'nightly' : 'build'} of ${builtAt.slice(0, 10)}` : version;
}

function departureOf({ values, changes }: Switch, set: SwitchValue, released: SwitchValue): Departure {
  const history = [values[0].value, ...changes.map(({ to }) => to)];
  const [own, release] = [history.lastIndexOf(set), history.lastIndexOf(released)];
  const change = changes[own < release ? own : own - 1];
  const means = values.find(({ value }) => value === set)?.means ?? '';
  if (own < 0 || !change) return { how: 'hypothetical', day: '', means };
  return {
    how: own < release ? 'without' : 'with',
    day: mergedOn(change) ?? `commit ${change.commit.slice(0, 7)}`,
    means,
  };
}

function inWords(how: Departure['how'], departures: readonly Departure[]): string[] {
  const own = departures.filter((departure) => departure.how === how);
  const days = [...new Set(own.map(({ day }) => day))].sort();
  if (own.length === 0) return [];
  if (how === 'hypothetical')
    return [own.length > 1 ? `with ${own.length} hypothetical changes` : 'with a hypothetical change'];
  if (days.length > 2) return [`${how} ${own.length} changes of ${days[0]} to ${days.at(-1)}`];
  return [`${how} the ${own.length > 1 ? 'changes' : 'change'} of ${listed(days, 'days')}`];
}

export function releaseName(scenario: Scenario, variant: string | undefined): ReleaseName {
  const { versions: given, switches, cluster } = resolve(scenario, variant).settings;
  const profile = new Profile(given, {}, cluster === 'hypershift');
  const { versions } = profile;
  const departures = Object.entries(switches).flatMap(([name, switchValue]): Departure[] => {
    const which = switchNamed(name);
    const released = which && profile.releaseValue(which);
    return which && released !== undefined && released !== switchValue
      ? [departureOf(which, switchValue, released)]
      : [];
  });
  const upstream = cluster === 'cluster-api';
  const parts = [
    !upstream && `OpenShift ${versionName(versions.openshift)}`,
    (upstream || given.capi) && `Cluster API ${versions.capi}`,
    given.autoscaler && `autoscaler ${versions.autoscaler}`,
  ];
  const changed = (['without', 'with', 'hypothetical'] as const).flatMap((how) => inWords(how, departures));
  return {
    name: `${parts.filter(Boolean).join(' · ')} ${changed.join(', ')}`.trim(),
    departures: departures.map(({ means }) => means),
  };
}

/** By variant, for those with no title: the parts of its release's name that not all variants share. */
export function variantReleases(scenario: Scenario): Record<string, string> {
  const untitled = Object.entries(scenario.variants ?? {}).filter(([, { title }]) => title === undefined);
  const parts = untitled.map(([name]) => releaseName(scenario, name).name.split(/ · | (?=with)/));
  const own = parts.map((some) => some.filter((part) => !parts.every((others) => others.includes(part))));
  return Object.fromEntries(untitled.map(([name], index) => [name, own[index]?.join(' ') ?? '']));
}
