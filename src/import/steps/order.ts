import { GROUP_KINDS, isControlPlaneSet, isMachine, nounNamed, type Noun } from '../noun';
import { addTo } from '../../engine/grouping';
import { count } from '../../engine/order';
import { isQuiet } from '../shown/states';
import { nounOfObject } from './bundles';
import { writes, type Call } from './call';
import { passesTime, type Intent } from './intent';
import { onMasters } from './masters';
import {
  changes,
  intentOf,
  isLook,
  sameKind,
  sleptMs,
  tablesIn,
  type TicketStep,
  type ToldStep,
  type Typed,
} from './step';
import { repliesIn } from './typed';

// A ticket often tells its steps in prose, and then shows them in a transcript. This puts them in one order, each once.

const VERBS: Partial<Record<Intent['verb'], RegExp>> = {
  scale: /^(?:scale|patch|edit|apply|replace)$/,
  set: /^(?:patch|edit|apply|replace|annotate|label|set \w+|rollout \w+)$/,
  annotate: /^(?:annotate|patch|edit)$/,
  label: /^(?:label|patch|edit)$/,
  delete: /^delete$/,
  'delete-machine': /^delete$/,
  'delete-node': /^delete$/,
  cordon: /^cordon$/,
  uncordon: /^uncordon$/,
  drain: /^drain$/,
  until: /^wait$/,
  apply: /^(?:apply|create)$/,
  'scale-from-zero': /^hypershift install/,
};

const FILE_HINTS: [RegExp, string][] = [
  [/cluster-?_?autoscal|\bcas?\d*\b/i, 'clusterautoscaler'],
  [/machine-?_?autoscal|\bmas?\d*\b/i, 'machineautoscaler'],
  [/mhc|health/i, 'machinehealthcheck'],
  [/machine-?_?set|\bms\d*\b/i, 'machineset'],
  [/machine-?_?deploy|\bmd\d*\b/i, 'machinedeployment'],
  [/pool|\bnp\d*\b/i, 'nodepool'],
  [/pdb|budget/i, 'pdb'],
  [/load|job|deploy|app/i, 'deployment'],
];
/** What a group's manifest brings along, and the importer supplies by itself. */
const IMPLIED = /template|^(?:cluster|\w+cluster|secret|namespace|project|kubeadmconfig\w*|configmap)(?:\.|$)/;

function createdBy(step: Typed): (Noun | undefined)[] {
  const replied = repliesIn(step.output).filter(({ done }) => done === 'created');
  const byFlags = step.calls.filter(({ verb, noun }) => verb === 'create' && noun).map(({ noun }) => noun);
  return [...step.objects.map(nounOfObject), ...replied.map(({ noun }) => noun), ...byFlags];
}

/** `size` is that of the first group that the prose creates. */
function carriesOut(intent: Intent, step: TicketStep, size: number): boolean {
  if (step.type === 'told')
    return intent.verb === 'create'
      ? !!step.file && step.intent.verb === 'create' && sameKind(step.intent.noun, intent.noun)
      : intent.verb === 'apply' && !!step.file;
  const { text, role } = step;
  if (intent.verb === 'create')
    return !intent.exists && createdBy(step).some((noun) => noun && sameKind(noun, intent.noun));
  if (intent.verb === 'wait') return role === 'wait' && Math.abs(sleptMs(step) - intent.ms) <= intent.ms / 4;
  if (['stop', 'terminate', 'not-ready'].includes(intent.verb))
    return role === 'foreign' && /stop|terminate|deallocate|shutdown|delete/.test(text);
  return step.calls.some((call) => VERBS[intent.verb]?.test(call.verb) && fits(intent, call, step, size));
}

function fits(intent: Intent, { noun, flags, verb }: Call, { text, role }: Typed, size: number): boolean {
  const unseen = role === 'hidden' && verb !== 'create';
  if (intent.verb === 'scale') {
    const to = flags.replicas ?? /replicas\\?["']?(?:, *"value")?: *(\d+)/.exec(text)?.[1];
    const same = intent.to === undefined ? intent.direction !== 1 || Number(to) > size : intent.to === Number(to);
    return sameKind(intent.noun, noun) && (to === undefined ? unseen : same);
  }
  if (intent.verb === 'set')
    return (
      unseen ||
      Object.entries(intent.fields).some(
        ([key, value]) =>
          text.toLowerCase().includes(key.toLowerCase()) || (!!value && value.length > 2 && text.includes(value)),
      )
    );
  if (intent.verb === 'delete')
    return !noun || (sameKind(intent.noun, noun) && !isMachine(noun) && noun.kind !== 'Node');
  if (intent.verb === 'delete-node') return noun?.kind === 'Node';
  // "Annotate them" may mean any kind.
  const onMachine = intent.verb === 'delete-machine' || ('pair' in intent && !!intent.pair);
  return !onMachine || !noun || isMachine(noun);
}

/** `create -f` of a file that is not shown: the reply gives kinds and names, or else the file's name hints at a kind. */
function unseenCreations(step: Typed): TicketStep[] {
  const file = step.calls.map(({ flags }) => flags.filename).find(Boolean);
  const replies = repliesIn(step.output);
  const hinted = nounNamed(FILE_HINTS.find(([pattern]) => pattern.test(file?.replaceAll('_', '-') ?? ''))?.[1] ?? '');
  const creates =
    replies.length > 0
      ? replies.every(({ done }) => done === 'created')
      : step.calls[0]?.verb === 'create' || step.calls[0]?.verb === 'apply';
  const made =
    replies.length > 0
      ? replies.filter(({ type }) => !IMPLIED.test(type) || type.includes('autoscaler'))
      : [{ noun: hinted, name: undefined }];
  if (
    step.role !== 'hidden' ||
    !file ||
    !creates ||
    made.some(({ noun }) => !noun || isMachine(noun)) ||
    /^error/im.test(step.output)
  )
    return [step];
  const { source, line, section, text } = step;
  const namespace = step.calls[0]?.flags.namespace;
  return made.flatMap(({ noun, name }): ToldStep[] =>
    noun
      ? [
          {
            type: 'told',
            source,
            line,
            section,
            text,
            file,
            intent: { verb: 'create', noun, name, fields: { namespace }, exists: false, copy: false },
          },
        ]
      : [],
  );
}

/** "Copy a machineset. Set its type. Create it." changes the manifest, and not a set that runs. */
function withCopiesEdited(steps: readonly TicketStep[]): TicketStep[] {
  let draft: (Intent & { verb: 'create' }) | undefined;
  return steps.filter((step) => {
    const intent = intentOf(step);
    if (draft && intent?.verb === 'set' && intent.fields.min === undefined) Object.assign(draft.fields, intent.fields);
    else if (draft && intent?.verb === 'scale' && /^(?:and )?(?:set|chang)/i.test(step.text))
      draft.fields.replicas = String(intent.to);
    else if (
      draft &&
      (intent?.verb === 'apply' || (intent?.verb === 'unknown' && /\b(?:renam\w*|name|uid|status)\b/i.test(step.text)))
    )
      return false;
    else {
      draft = intent?.verb === 'create' && intent.copy ? intent : undefined;
      return true;
    }
    return false;
  });
}

/** In "Edit the CPMS and change its type", the first clause only says what the second is about. */
function withEditsJoined(steps: readonly TicketStep[]): TicketStep[] {
  const opensEdit = (intent: Intent | undefined): boolean =>
    intent?.verb === 'set' && isControlPlaneSet(intent.noun) && Object.keys(intent.fields).length === 0;
  const goesOn = (intent: Intent | undefined): boolean =>
    intent?.verb === 'unknown' || (intent?.verb === 'set' && !intent.noun);
  return steps.flatMap((step, at): TicketStep[] => {
    if (step.type !== 'told') return [step];
    if (opensEdit(step.intent))
      return goesOn(intentOf(steps[at + 1])) ? [] : [{ ...step, intent: { verb: 'unknown' } }];
    if (!goesOn(step.intent) || !opensEdit(intentOf(steps[at - 1]))) return [step];
    const [intent] = onMasters({ text: `edit the CPMS ${step.text}`, mentions: [] }) ?? [];
    return [intent && !opensEdit(intent) ? { ...step, intent } : step];
  });
}

/** The prose supplies what the transcript's step hides. */
function merge(told: ToldStep, shown: TicketStep): TicketStep {
  const { intent } = told;
  if (shown.type === 'told') {
    if (shown.intent.verb === 'create' && intent.verb === 'create') {
      const given = Object.entries(shown.intent.fields).filter(([, value]) => value !== undefined);
      const noun = { ...shown.intent.noun, api: shown.intent.noun.api ?? intent.noun.api };
      return {
        ...shown,
        listed: true,
        intent: {
          ...intent,
          noun,
          name: shown.intent.name ?? intent.name,
          fields: { ...intent.fields, ...Object.fromEntries(given) },
        },
      };
    }
    return shown;
  }
  if ((shown.role !== 'hidden' && shown.role !== 'foreign') || ['apply', 'unknown', 'create'].includes(intent.verb))
    return shown;
  const [{ noun, name } = { noun: shown.calls[0]?.noun, name: shown.calls[0]?.names[0] }] = repliesIn(shown.output);
  const aimed: Intent =
    'choice' in intent
      ? {
          ...intent,
          choice: { ...intent.choice, names: name && noun && isMachine(noun) ? [name] : intent.choice.names },
        }
      : { ...intent, ...(noun && { noun, name }) };
  return { ...told, line: shown.line, intent: aimed };
}

/** For a list's item that was not understood: the last of the commands right after it that spell it out. */
function spelledOutBy(
  step: ToldStep,
  steps: readonly TicketStep[],
  claimed: ReadonlySet<TicketStep>,
): TicketStep | undefined {
  const rest = steps
    .slice(steps.indexOf(step) + 1)
    .filter((other) => other.line !== step.line || other.type === 'typed' || other.file);
  const end = rest.findIndex((other) => other.type === 'told' && !other.file);
  const own = rest.slice(0, end < 0 ? undefined : end).filter(({ section }) => section === step.section);
  const script =
    /\b(?:script|attach\w+)\b/i.test(step.text) &&
    rest.some((other) => other.type === 'typed' && ['foreign', 'hidden'].includes(other.role));
  const first = own.find(changes);
  return script ? step : first && !claimed.has(first) ? own.findLast(changes) : undefined;
}

function eachOnce(given: readonly TicketStep[]): TicketStep[] {
  const merged = new Map<TicketStep, TicketStep>();
  const done = new Map<TicketStep, number>();
  const claims = new Map<TicketStep, string[]>();
  const isProse = (step: TicketStep): step is ToldStep => step.type === 'told' && !step.file;
  const size = Number(given.map(intentOf).find((intent) => intent?.verb === 'create')?.fields.replicas ?? 0);
  // "Scale it up" takes the command that no step with a number has claimed.
  const isVague = (step: TicketStep): boolean =>
    step.type === 'told' && step.intent.verb === 'scale' && step.intent.to === undefined;
  [...given.entries()]
    .sort(([, a], [, b]) => Number(isVague(a)) - Number(isVague(b)))
    .forEach(([at, step]) => {
      if (!isProse(step)) return;
      const claim = step.intent.verb === 'create' ? step.intent.noun.kind : step.intent.verb;
      const match = [...given.slice(at), ...given.slice(0, at)].find(
        (other) => !isProse(other) && !claims.get(other)?.includes(claim) && carriesOut(step.intent, other, size),
      );
      if (!match) return;
      addTo(claims, match, claim);
      done.set(step, given.indexOf(match));
      merged.set(match, merge(step, merged.get(match) ?? match));
    });
  const claimed = new Set(claims.keys());
  // A prose step that the transcript lacks goes after the command of the step before it.
  const placed = given.map((): TicketStep[] => []);
  let anchor = -1;
  given.forEach((step, at) => {
    const match = done.get(step);
    if (!isProse(step)) placed[at]?.unshift(merged.get(step) ?? step);
    else if (match !== undefined) anchor = match;
    else {
      const spelled = step.intent.verb === 'unknown' && !step.gap ? spelledOutBy(step, given, claimed) : undefined;
      if (spelled) anchor = Math.max(anchor, given.indexOf(spelled));
      else placed[Math.max(at, anchor)]?.push(step);
    }
  });
  return placed.flat();
}

/** Whether a table was taken before a prose step, although the ticket shows it later. */
function isBefore(look: Typed, intent: Intent, later: readonly TicketStep[]): boolean {
  if (
    /\b(?:before|initial\w*|at first|at the start|to begin|originally|starting)\b/i.test(look.lead) &&
    !/\bafter\b/i.test(look.lead)
  )
    return true;
  const [table] = tablesIn(look);
  const again = later.some((step) => tablesIn(step).some(({ noun }) => sameKind(noun, table?.noun)));
  if (!table || !again || /\b(?:after|later|then)\b/i.test(look.lead) || !table.rows.every(isQuiet)) return false;
  const cells = table.rows.map((row) => row.cells);
  if (intent.verb === 'set' && intent.fields.instanceType)
    return !cells.some(({ TYPE }) => TYPE === intent.fields.instanceType);
  if (intent.verb !== 'scale' || intent.to === undefined) return table.rows.length > 0;
  if (GROUP_KINDS.includes(table.noun?.kind ?? ''))
    return !cells.some((row) => Number(row.DESIRED ?? row['DESIRED NODES'] ?? row.REPLICAS ?? 0) === intent.to);
  const prefixes = table.rows.map(({ name }) => name.slice(0, -6));
  return !prefixes.some((prefix) => count(prefixes, (other) => other === prefix) === intent.to);
}

/** Output that stands apart from a list of prose steps shows their result, or else the state before one of them. */
function withLooksPlaced(given: readonly TicketStep[]): TicketStep[] {
  const steps = [...given];
  const firstChange = steps.findIndex(changes);
  if (steps[firstChange]?.type === 'told' && !steps.slice(firstChange).some(isLook)) {
    const early: TicketStep[] = steps
      .slice(0, firstChange)
      .filter((step) => step.type === 'typed' && step.section !== steps[firstChange]?.section);
    if (early.some(isLook)) steps.splice(0, steps.length, ...steps.filter((step) => !early.includes(step)), ...early);
  }
  for (let at = 0; at < steps.length; at++) {
    const look = steps[at];
    if (!look || !isLook(look)) continue;
    let to = at;
    for (let back = at - 1; back >= 0; back--) {
      const step = steps[back];
      if (step?.type !== 'told' || step.file) break;
      const makesGroup = step.intent.verb === 'create' && GROUP_KINDS.includes(step.intent.noun.kind);
      if (passesTime(step.intent)) continue;
      if (makesGroup || !step.listed || !isBefore(look, step.intent, untilNextWrite(steps.slice(at + 1)))) break;
      to = back;
    }
    steps.splice(to, 0, ...steps.splice(at, 1));
  }
  return steps;
}

function untilNextWrite(steps: readonly TicketStep[]): readonly TicketStep[] {
  const end = steps.findIndex((step) => changes(step) || (step.type === 'typed' && step.calls.some(writes)));
  return end < 0 ? steps : steps.slice(0, end);
}

export function inOrder(steps: readonly TicketStep[]): TicketStep[] {
  const named = steps.flatMap((step) => (step.type === 'typed' ? unseenCreations(step) : step));
  return withLooksPlaced(eachOnce(withCopiesEdited(withEditsJoined(named))));
}
