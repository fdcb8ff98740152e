import { hashText, toHex } from '../../engine/hash';
import { bundledNames, bundledScenario, bundledText } from '../../scenario/bundled';
import { scenarioJsonSchema, type Scenario } from '../../scenario/format';
import { withExplicitVersions } from '../../scenario/link';
import { lineOf, parseScenario, scenarioText } from '../../scenario/parse';
import { variantNames } from '../../scenario/resolve';
import { compactJson } from '../../shell/serialize';
import type { Schema } from './completion';
import { rewrite } from './rewrite';

export { starterText } from './starter';

/** The same for a scenario and for what its link gives back, which has its release made explicit. */
function fingerprintOf(scenario: Scenario): string {
  const text = compactJson([withExplicitVersions(scenario), variantNames(scenario)]);
  return toHex(hashText(text)) + toHex(hashText(text, 1));
}

export function readTyped(text: string): { scenario: Scenario; fingerprint: string } {
  const scenario = parseScenario(text);
  return { scenario, fingerprint: fingerprintOf(scenario) };
}

/** `earlier` is a valid text that the scenario grew from. Without one, it may have grown from a bundled file. */
export function textOfScenario(scenario: Scenario, earlier?: string): { text: string; fingerprint: string } {
  const origin = bundledNames().find((name): boolean => bundledScenario(name)?.title === scenario.title);
  const model = earlier ?? bundledText(origin ?? '');
  return { text: model ? rewrite(model, scenario) : scenarioText(scenario), fingerprint: fingerprintOf(scenario) };
}

export function linesOfSteps(text: string, indexes: number[]): (number | undefined)[] {
  return indexes.map((index) => lineOf(text, ['steps', index]));
}

export function completionSchema(): Schema {
  return scenarioJsonSchema();
}
