import type { Scenario, Variant } from '../../scenario/format';
import { resolve } from '../../scenario/resolve';
import { switchNamed } from '../../controllers/all-switches';
import type { Versions } from '../../versions/releases';
import { releaseName } from './release-name';

type Field = 'versions' | 'switches';

/**
 * Sets versions or switches for one variant, and leaves the others as they are. Undefined removes an override.
 * A variant cannot take back what the scenario sets for all, so that is first moved down into each variant.
 */
export function withOverrides(
  scenario: Scenario,
  variant: string | undefined,
  field: Field,
  changes: Record<string, unknown>,
): Scenario {
  const { [field]: shared, ...rest } = scenario;
  const merged = (own: Variant, more: object = {}): Variant => {
    const { [field]: values, ...others } = own;
    const kept = Object.entries({ ...shared, ...values, ...more }).filter(([, value]) => value !== undefined);
    return kept.length > 0 ? { ...others, [field]: Object.fromEntries(kept) } : others;
  };
  if (variant === undefined) return { ...rest, ...merged({}, changes) };
  const variants = Object.entries(scenario.variants ?? {}).map(([name, own]) => [
    name,
    merged(own, name === variant ? changes : {}),
  ]);
  return { ...rest, variants: Object.fromEntries(variants) };
}

/** Words that another release would make false. */
const NAMES_A_RELEASE = /\d\.\d|\bmain\b|nightly|reported|fix|faulty/i;

/** Names a variant after what it now runs. The gallery's notes on the old release go; a user's own stay. */
function retitled(scenario: Scenario, variant: string, title: string): Scenario {
  const { about, kind, ...kept } = scenario.variants?.[variant] ?? {};
  const renamed = {
    ...kept,
    title,
    ...(about && !scenario.category && { about }),
    ...(kind && (kind !== 'hypothetical' || kept.switches) && { kind }),
  };
  return { ...scenario, variants: { ...scenario.variants, [variant]: renamed } };
}

/** Runs a variant on another version of one component. The switches that this version decides go back to it. */
export function withVersion(
  scenario: Scenario,
  variant: string | undefined,
  component: keyof Versions,
  version: string | undefined,
): Scenario {
  const decided = Object.keys(resolve(scenario, variant).settings.switches).filter((name) =>
    switchNamed(name)?.changes.some((change) => component === 'openshift' || change[component]),
  );
  const released = withOverrides(
    scenario,
    variant,
    'switches',
    Object.fromEntries(decided.map((name) => [name, undefined])),
  );
  const moved = withOverrides(released, variant, 'versions', { [component]: version });
  const { title = variant ?? '', about = '' } = scenario.variants?.[variant ?? ''] ?? {};
  if (variant === undefined || !(decided.length > 0 || NAMES_A_RELEASE.test(title + about))) return moved;
  return retitled(moved, variant, releaseName(moved, variant).name);
}
