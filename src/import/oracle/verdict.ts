import { MINUTE } from '../../engine/duration';
import type { Run } from '../../scenario/simulate';
import type { Inventory } from '../inventory/inventory';
import type { OldMachine } from '../inventory/history';
import { placeOf } from '../report';
import { isQuiet } from '../shown/states';
import { changes, type TicketStep } from '../steps/step';
import { LOG } from '../text/output';
import { gapAt, type Gap } from './gap';
import type { Observation, Trial } from './trial';

export type Verdict = 'reproduced' | 'not-reproduced' | 'incomplete';

const MOST_CAUSES = 4;
const ABOUT_VERSIONS = /version|login|whoami|infrastructure|featuregate|must-gather|^(?!oc|kubectl|$)/;
const PICTURES = /screenshot|\.(?:png|jpe?g|gif)\b|!\[/i;

export const NO_STEPS: Gap = { text: 'The input has no steps, and no output to compare with.' };

export function noOutput(ticketText: string): Gap {
  const paste = PICTURES.test(ticketText) ? 'A screenshot cannot be read: paste' : 'Paste';
  return {
    text: `The ticket shows no output to compare with. ${paste} the output of \`oc get machines\` as text, from when the problem shows.`,
  };
}

export function isSymptom({ operation }: Observation, all: readonly Observation[]): boolean {
  // A refusal is the symptom of a ticket that ends with it.
  return operation.type === 'look'
    ? operation.symptom
    : operation === all.at(-1)?.operation && operation.step.section !== 'workaround';
}

/** On one line. A file can fail for several objects, and an object for several fields, each after a `*`. */
function causesIn(stderr: string): string {
  const lines = stderr.replaceAll(': \n* ', ': ').split(/\n(?:\* )?/);
  const causes = lines.filter((line) => line !== '' && !line.startsWith('Warning'));
  return (
    causes.slice(0, MOST_CAUSES).join('; ') +
    (causes.length > MOST_CAUSES ? `; and ${causes.length - MOST_CAUSES} more` : '')
  );
}

/** The steps of the finished scenario that fail, though they did not in the ticket. */
export function failuresIn(
  { steps, plan, limit }: Run,
  origin: (index: number) => TicketStep | undefined,
  inventory: Inventory,
): Gap[] {
  const failed = steps.filter(
    ({ exitCode, held, todo, index }) =>
      exitCode !== 0 && held === undefined && todo === undefined && !plan.steps[index]?.mayFail,
  );
  if (limit) return [{ text: limit }];
  return failed.map(({ index, command, stderr, exitCode }) => {
    const step = origin(index);
    const typed = step?.type === 'typed' ? step.text : command;
    const what = step ? `\`${typed.split('\n')[0]}\` (${placeOf(step)})` : 'The set-up';
    const text = `${what} fails here: ${causesIn(stderr) || `exit code ${exitCode}`}`;
    return step ? gapAt(step, text, inventory) : { text };
  });
}

/** `trial` is absent where the input has no steps. `showsSymptom`: the symptom's expectation broke. */
export function judge(
  trial: Trial | undefined,
  stepGaps: Gap[],
  showsSymptom: boolean,
): { verdict: Verdict; gaps: Gap[]; differences: string[] } {
  const differences = (trial?.observations ?? []).flatMap(({ differences: own, operation }) =>
    own.map(({ text }) => `The output at ${placeOf(operation.step)} differs: ${text}.`),
  );
  const gaps = [...stepGaps, ...(trial ? doubtsAbout(trial) : [])];
  if (differences.length + gaps.length === 0 && !showsSymptom)
    gaps.push({
      text: 'The outputs agree, but none of them shows what the steps did. Add the output that shows the problem.',
    });
  const verdict = gaps.length > 0 ? 'incomplete' : differences.length > 0 ? 'not-reproduced' : 'reproduced';
  return { verdict, gaps, differences };
}

/** Why agreement would prove nothing, or a difference would be the importer's own. */
function doubtsAbout({ observations, tracker, finished }: Trial): Gap[] {
  if (!finished)
    return [{ text: 'The steps go on past the limits of a run. Import the part that leads to the problem.' }];
  const { inventory, history, ticketText, startMs } = tracker;
  const { steps } = inventory;
  const compared = observations.filter((observation) => observation.compared > 0);
  const [first] = compared;
  if (!first) return [noOutput(ticketText)];
  const at = ({ operation }: Observation): number => steps.indexOf(operation.step);
  const firstChange = steps.findIndex(changes) >>> 0;
  const symptoms = observations.filter((observation) => isSymptom(observation, observations));
  const last = symptoms.at(-1) ?? compared.at(-1) ?? first;
  if (
    at(last) < firstChange &&
    last.atMs - first.atMs < MINUTE &&
    !symptoms.some(({ operation }) => operation.type === 'write')
  )
    return [
      {
        text: 'The output shows one state, which became the starting state, and nothing after it. Add the steps that led there, or an output from before or after.',
      },
    ];
  const gaps: string[] = [];
  const atStart = compared.find(
    (observation) =>
      at(observation) < firstChange &&
      observation.differences.length > 0 &&
      observation.atMs - Math.max(startMs, first.atMs) < MINUTE,
  );
  if (atStart && !inventory.resources.some(({ origin }) => origin === 'given'))
    gaps.push(
      `The state at ${placeOf(atStart.operation.step)} could not be set up, since the ticket does not say how it came about: ${atStart.differences[0]?.text}.`,
    );
  // A state that is first shown after the steps, and only set up to match, would agree whatever they do.
  const isExplained = ({ group, at: shownAt = 0 }: OldMachine): boolean =>
    !!group &&
    tracker.isTouched(group) &&
    (shownAt < firstChange || steps.slice(0, shownAt).some(({ text }) => /fail|invalid/i.test(text)));
  const supplied = history.oldMachines.find(
    (machine) =>
      machine.phase &&
      machine.phase !== 'Running' &&
      symptoms.some((observation) => at(observation) === machine.at) &&
      !isExplained(machine),
  );
  if (supplied)
    gaps.push(
      `${supplied.name} is shown as ${supplied.phase}, and no step brings that about. Add how it came to be so.`,
    );
  const unmodelled = [
    ...new Set(
      symptoms.flatMap((observation) =>
        observation.compared === 0 || observation.unmodelled.length * 2 >= observation.compared
          ? observation.unmodelled
          : [],
      ),
    ),
  ];
  if (unmodelled.length > 0)
    gaps.push(`The symptom is in ${unmodelled.slice(0, 4).join(', ')}, which the playground does not model.`);
  const unseen = steps
    .slice(at(last) + 1)
    .find((step) => changes(step) && step.section === last.operation.step.section);
  if (unseen && unseen.section !== 'actual' && !showsTrouble(symptoms))
    gaps.push(
      `No output shows what came of the step at ${placeOf(unseen)}. Add the output of \`oc get machines\` from after it.`,
    );
  const unread = unreadSymptom(steps, at(last), symptoms);
  if (unread)
    gaps.push(
      `The symptom seems to be in the output at ${placeOf(unread)}, which cannot be compared. Add the output of \`oc get machines\` from that moment.`,
    );
  return gaps.map((text) => ({ text }));
}

function showsTrouble(symptoms: readonly Observation[]): boolean {
  return symptoms.some(
    ({ operation }) =>
      operation.type !== 'look' ||
      operation.shown.form !== 'tables' ||
      operation.shown.tables.some(({ rows }) => rows.length === 0 || !rows.every(isQuiet)),
  );
}

/** An output that cannot be compared, where the symptom would stand. Logs beside a table that shows trouble are only clues. */
function unreadSymptom(
  steps: readonly TicketStep[],
  lastAt: number,
  symptoms: readonly Observation[],
): TicketStep | undefined {
  const shownInActual = symptoms.some(({ operation }) => operation.step.section === 'actual');
  return steps.find((step, at) => {
    if (
      step.type !== 'typed' ||
      step.role !== 'aside' ||
      !step.output.trim() ||
      ABOUT_VERSIONS.test(step.text) ||
      at < lastAt
    )
      return false;
    const isLog = LOG.test(step.output) || /\b(?:logs|events?)\b/.test(step.text);
    const afterChange = steps.slice(lastAt, at).some(changes) && step.section !== 'workaround';
    return afterChange || (step.section === 'actual' && !shownInActual && !(isLog && showsTrouble(symptoms)));
  });
}
