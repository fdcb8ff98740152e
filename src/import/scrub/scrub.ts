import { plural } from '../../engine/rule';
import type { Scenario, Step } from '../../scenario/format';
import { Documents } from './documents';
import { Flow } from './flow';
import { Mask } from './mask';
import { Placeholders } from './placeholders';
import { hideInProse } from './prose';
import { Scripts } from './scripts';
import { isTechnical } from './vocabulary';

type Change = (text: string) => string;

/** What becomes of a scenario's prose, and of its other texts. */
interface Changes {
  prose: Change;
  code: Change;
  /** A step that was not understood is a sentence or a command. By default it is taken as prose. */
  todo?: Change;
}

function changed<T extends object>(object: T, fields: readonly (keyof T)[], change: Change): T {
  const given = fields.filter((field) => typeof object[field] === 'string');
  return { ...object, ...Object.fromEntries(given.map((field) => [field, change(String(object[field]))])) };
}

function changedMap(map: Record<string, string>, change: Change): Record<string, string> {
  return Object.fromEntries(Object.entries(map).map(([name, text]) => [change(name), change(text)]));
}

function changedScenario(scenario: Scenario, { prose, code, todo = prose }: Changes): Scenario {
  const { files, env, steps, actions, breaks, variants } = scenario;
  const changedStep = (step: Step): Step => {
    const withCode = changed(step, ['run', 'expect', 'equals', 'matches'], code);
    return changed(changed(withCode, ['name', 'say'], prose), ['todo'], todo);
  };
  const changedVariants = Object.entries(variants ?? {}).map(([name, variant]) => [
    name,
    {
      ...variant,
      ...(variant.env && { env: changedMap(variant.env, code) }),
      ...(variant.breaks && { breaks: variant.breaks.map(prose) }),
    },
  ]);
  return {
    ...changed(scenario, ['title', 'summary', 'about'], prose),
    ...(env && { env: changedMap(env, code) }),
    ...(files && { files: changedMap(files, code) }),
    ...(steps && { steps: steps.map(changedStep) }),
    ...(actions && { actions: actions.map((action) => changed(action, ['run'], code)) }),
    ...(breaks && { breaks: breaks.map(prose) }),
    ...(variants && { variants: Object.fromEntries(changedVariants) }),
  };
}

/** Tells the mask what the simulation and the commands read. */
function learn(
  { files = {}, env, steps = [], actions = [], variants = {}, instanceTypes }: Scenario,
  mask: Mask,
): void {
  const flow = new Flow(mask);
  const documents = new Documents(flow);
  const scripts = new Scripts(flow, documents);
  mask.keep(Object.keys(instanceTypes ?? {}).join(' '));
  for (const variables of [env, ...Object.values(variants).map((variant) => variant.env)])
    for (const [name, value] of Object.entries(variables ?? {})) scripts.assign(name, value);
  for (const [name, text] of Object.entries(files)) flow.assign(scripts.file(name), text);
  const scripted: Step[] = [...steps, ...actions];
  for (const { run, expect, equals, matches } of scripted) {
    scripts.run(run ?? '');
    flow.send(scripts.run(expect ?? ''), flow.searched);
    mask.search(`${equals ?? ''} ${matches ?? ''}`);
  }
  // A manifest that no command reads yet may be for a step that the user will fill in.
  for (const text of flow.unused())
    if (/^\s*[{[]\s*["{]|^[\w-]+:\s[^]*\n\s*[\w-]+:\s/m.test(text)) flow.send(text, documents.at());
  flow.finish();
  mask.close();
}

function maskFor(scenario: Scenario): { mask: Mask; placeholders: Placeholders } {
  const texts: string[] = [];
  const collect: Change = (text) => (texts.push(text), text);
  changedScenario(scenario, { prose: collect, code: collect });
  const placeholders = new Placeholders(texts);
  const mask = new Mask(placeholders);
  learn(scenario, mask);
  return { mask, placeholders };
}

/** What scrubbing would replace in files, variables and commands, but for the words of the field. The longest are first. */
export function unreadValues(scenario: Scenario): string[] {
  const { mask, placeholders } = maskFor(scenario);
  changedScenario(scenario, { prose: (text) => text, code: (text) => mask.hide(text) });
  return placeholders.values.filter((value) => !isTechnical(value)).sort((a, b) => b.length - a.length);
}

/**
 * Keeps what the simulation or a command reads, and gives the rest stable placeholders. The run stays the same but for
 * the names that come from a template's hash, so a simulated machine's name is best looked up afterwards.
 */
export function scrub(original: Scenario): { scenario: Scenario; notes: string[] } {
  const { mask, placeholders } = maskFor(original);
  const scenario = changedScenario(original, {
    prose: (text) => hideInProse(text, mask, placeholders),
    todo: (text) => hideInProse(text, mask, placeholders, true),
    code: (text) => mask.hide(text),
  });
  const hidden = placeholders.values;
  const note = `${plural(hidden.length, 'value')} that the simulation does not read: replaced by placeholders, such as redacted0001. Names, namespaces and selected labels are kept.`;
  return { scenario, notes: hidden.length > 0 ? [note] : [] };
}
