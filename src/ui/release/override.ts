import type { Scenario, Variant } from '../../scenario/format';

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
    const kept = Object.entries({ ...shared, ...values, ...more }).filter(([, value]): boolean => value !== undefined);
    return kept.length > 0 ? { ...others, [field]: Object.fromEntries(kept) } : others;
  };
  if (variant === undefined) return { ...rest, ...merged({}, changes) };
  const variants = Object.entries(scenario.variants ?? {}).map(([name, own]) => [
    name,
    merged(own, name === variant ? changes : {}),
  ]);
  return { ...rest, variants: Object.fromEntries(variants) };
}
