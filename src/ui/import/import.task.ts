import { compareText } from '../../engine/order';
import type { Scenario } from '../../scenario/format';
import { importSources, requireImportable, type Answers, type Imported, type Source } from '../../import/import';
import { withoutBulk } from '../../import/must-gather';
import { readLink } from '../../scenario/link';
import { isLink } from '../../scenario/link-text';
import { requireWithinLimit } from '../../scenario/readable';
import { bundledScenario } from '../../scenario/bundled';
import { expectationName } from '../../scenario/expectation-name';
import { variantNames } from '../../scenario/resolve';
import { simulate } from '../../scenario/simulate';
import { COMPONENTS, type Versions } from '../../versions/releases';
import { withVersion } from '../release/override';
import type { Picked } from './picked';

/** A scenario that was made, or one that was given as it is: in a link, or as text. */
export type Opened = Imported | { scenario: Scenario; variant?: string } | { text: string };

/** A scenario has `format` as a top-level key, in YAML or in JSON. */
const SCENARIO = /^format\s*:\s*\d|^(?:\{\s*|[ \t]{1,4})"format"\s*:\s*\d/m;

export function textOfFile(file: File): Promise<string> {
  requireWithinLimit(file.size, `${file.name} is`);
  return file.text();
}

export async function importPicked(pasted: string, picked: Picked[], answers: Answers): Promise<Opened> {
  const sources: Source[] = pasted.trim() ? [{ name: 'pasted text', text: pasted }] : [];
  let length = 0;
  for (const { path, file } of picked.toSorted((a, b) => compareText(a.path, b.path))) {
    requireImportable(file.size);
    const text = withoutBulk(path, await file.text());
    requireImportable((length += text.length));
    sources.push({ name: path, text });
  }
  const only = sources.length === 1 ? sources[0]?.text : undefined;
  if (only && isLink(only)) {
    const { scenario, variant } = await readLink(only);
    return { scenario, variant };
  }
  return only && SCENARIO.test(only) ? { text: only } : importSources(sources, answers);
}

/** A bundled scenario on the release that a ticket names, with `breaks` as it turns out there. */
export async function onTicketRelease(name: string, versions: Versions): Promise<Scenario | undefined> {
  let scenario = bundledScenario(name);
  if (!scenario || versions.openshift === 'main') return scenario;
  const [variant] = variantNames(scenario);
  for (const { component } of COMPONENTS) scenario = withVersion(scenario, variant, component, versions[component]);
  const { steps } = await simulate(scenario, variant);
  const breaks = steps.filter(({ held }) => held === false).map(expectationName);
  if (variant === undefined) return { ...scenario, breaks };
  return { ...scenario, variants: { ...scenario.variants, [variant]: { ...scenario.variants?.[variant], breaks } } };
}
