import { sameJson } from '../../api/merge-patch';
import { hashText, toHex } from '../../engine/hash';
import { scenarioNames, bundledScenario, bundledText } from '../../scenario/bundled';
import type { Path } from '../../scenario/consistency';
import { scenarioJsonSchema, type Scenario } from '../../scenario/format';
import { withExplicitVersions } from '../../scenario/link';
import { checkScenario, lineOf, parseScenario, scenarioText } from '../../scenario/parse';
import { variantNames } from '../../scenario/resolve';
import { compactJson } from '../../shell/serialize';
import { merge } from '../document/merge';
import type { Schema } from './completion';
import { rewrite } from './rewrite';

export { starterText } from './starter';

/** The same for a scenario and for what its link gives back, which has its release made explicit. */
function fingerprintOf(scenario: Scenario): string {
  const text = compactJson([withExplicitVersions(scenario), variantNames(scenario)]);
  return toHex(hashText(text)) + toHex(hashText(text, 1));
}

/**
 * Reads a text that began from `base`, which clicks have meanwhile made `clicked`. `merged` has both, and is left out
 * if that is `clicked` itself. `alone` is what the text says, if that is something else.
 */
export function readTyped(text: string, base: Scenario, clicked: Scenario): { merged?: Scenario; alone?: Scenario } {
  const typed = parseScenario(text);
  const merged = sameJson(base, clicked) ? typed : checkScenario(merge(base, clicked, typed));
  const same = sameJson([merged, variantNames(merged)], [clicked, variantNames(clicked)]);
  return { merged: same ? undefined : merged, alone: sameJson(merged, typed) ? undefined : typed };
}

/** `earlier` is a valid text that the scenario grew from. Without one, it may have grown from a bundled file. */
export function textOfScenario(scenario: Scenario, earlier?: string): { text: string; fingerprint: string } {
  const origin = scenarioNames().find((name) => bundledScenario(name)?.title === scenario.title);
  const model = earlier ?? bundledText(origin ?? '');
  return { text: model ? rewrite(model, scenario) : scenarioText(scenario), fingerprint: fingerprintOf(scenario) };
}

export function linesOf(text: string, paths: Path[]): (number | undefined)[] {
  return paths.map((path) => lineOf(text, path));
}

export function completionSchema(): Schema {
  return scenarioJsonSchema();
}
