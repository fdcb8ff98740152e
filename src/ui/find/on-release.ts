import { AXES, settingsAlong, type Axis } from '../../explore/matrix/matrix';
import type { Verdicts } from '../../explore/matrix/outcome';
import type { Subject } from '../../explore/subject';
import type { Scenario } from '../../scenario/format';
import { resolve } from '../../scenario/resolve';
import { withOverrides } from '../release/override';

/** The scenario as one row of its matrix ran it. The variant is renamed, since what it said of itself no longer holds. */
export function onRelease(subject: Subject, axis: Axis, row: Verdicts): Scenario {
  const { variant } = subject;
  const { title, releases } = AXES[axis];
  const setting = settingsAlong(subject, axis)[releases.indexOf(row.versions[axis])];
  const own = resolve(subject.scenario, variant).settings;
  let { scenario } = subject;
  for (const field of ['versions', 'switches'] as const) {
    const cleared = Object.fromEntries(Object.keys(own[field]).map((name) => [name, undefined]));
    scenario = withOverrides(scenario, variant, field, { ...cleared, ...setting?.[field] });
  }
  if (variant === undefined) return { ...scenario, breaks: row.broken };
  const { about, ...kept } = scenario.variants?.[variant] ?? {};
  const was = subject.scenario.variants?.[variant]?.title ?? variant;
  const renamed = {
    ...kept,
    title: `${title} ${row.versions[axis]}`,
    ...(about && { about: `The steps of "${was}", on this release.` }),
    breaks: row.broken,
  };
  return { ...scenario, variants: { ...scenario.variants, [variant]: renamed } };
}
