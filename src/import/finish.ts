import { formatDuration, parseDuration } from '../engine/duration';
import type { Scenario, Step } from '../scenario/format';
import { withoutUnset } from '../shell/manifests';
import type { Draft } from './draft';
import type { Trial } from './oracle/trial';
import { SYMPTOM, symptomStep } from './oracle/symptom';
import { gapAt, type Gap } from './oracle/gap';
import { isSymptom } from './oracle/verdict';
import type { ImportReport } from './report';
import { scrub } from './scrub/scrub';
import type { TicketStep } from './steps/step';

export interface Finished {
  scenario: Scenario;
  gaps: Gap[];
  /** The ticket's step that one of the scenario's stands for. */
  origin(index: number): TicketStep | undefined;
}

function plainSleepMs({ run = '', setup }: Step): number | undefined {
  return setup ? undefined : parseDuration(/^sleep (\S+[smhd])$/.exec(run)?.[1] ?? '');
}

/** Adds the symptom's expectation after the output that shows it. A refusal, which no expectation can repeat, is kept in a variable. */
function withSymptom(trial: Trial): Step[] {
  const { observations, steps } = trial;
  const symptoms = observations.filter((observation) => isSymptom(observation, observations));
  const last = symptoms.at(-1);
  if (!last) return steps;
  const refusal = last.operation.type !== 'look' && !last.step.run?.includes('<<');
  if (refusal) Object.assign(last.step, { run: `REFUSED=no\n${last.step.run} || REFUSED=yes`, mayFail: undefined });
  const expectation = refusal
    ? { name: SYMPTOM, say: "The ticket's symptom: the command is refused.", expect: 'echo $REFUSED', equals: 'no' }
    : symptomStep(trial, symptoms);
  return steps.flatMap((step) => (step === last.step && expectation ? [step, expectation] : step));
}

/** Puts each variable's assignment before its step, and joins sleeps that follow each other. */
function tidied(steps: readonly Step[], { naming, operationOf }: Trial): Step[] {
  const kept: Step[] = [];
  for (const step of steps) {
    const assignments = naming.assignments.get(step);
    if (assignments) kept.push({ run: assignments.join('\n') });
    const last = kept.at(-1);
    const [beforeMs, ownMs] =
      last && !operationOf.has(last) && !operationOf.has(step) ? [plainSleepMs(last), plainSleepMs(step)] : [];
    if (last && beforeMs && ownMs) last.run = `sleep ${formatDuration(beforeMs + ownMs)}`;
    else if (step.run !== '') kept.push(step);
  }
  return kept;
}

/** The scenario as it is handed over: with the tried steps, and without what is private. */
export function finish(draft: Draft, trial: Trial | undefined, report: ImportReport): Finished {
  const opening = draft.gaps.map(({ text }): Step => ({ todo: text }));
  const steps = trial ? tidied(withSymptom(trial), trial) : draft.scenario.steps;
  const setupEnd = steps.filter(({ setup }) => setup).length;
  const all = [...steps.slice(0, setupEnd), ...opening, ...steps.slice(setupEnd)];
  const operations = all.map((step) => trial?.operationOf.get(step));
  const { format, title, ...rest } = draft.scenario;
  const { scenario, notes } = scrub(
    withoutUnset({
      format,
      title,
      summary: all.find(({ name }) => name === SYMPTOM)?.say,
      seed: trial?.hints.seed,
      ...rest,
      steps: all,
    }),
  );
  // What the user typed, and what the importer says itself, is never altered.
  scenario.steps = scenario.steps?.map((step, at) => {
    const { step: origin } = operations[at] ?? {};
    const own = all[at] ?? step;
    return (origin?.type === 'typed' && origin.answers) || opening.includes(own) ? own : step;
  });
  if (trial?.hints.seed)
    report.assumed.push(
      `Which machine goes is a matter of chance here, and seed ${trial.hints.seed} chooses as the ticket's cluster did.`,
    );
  report.assumed.push(...(trial?.naming.notes ?? []), ...notes);
  const todos = operations.flatMap((operation) =>
    operation?.type === 'todo' ? [gapAt(operation.step, operation.gap, draft.ticket.inventory)] : [],
  );
  return { scenario, gaps: [...draft.gaps, ...todos], origin: (index) => operations[index]?.step };
}
