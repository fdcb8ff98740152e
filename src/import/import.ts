import { sum } from '../engine/order';
import type { Scenario } from '../scenario/format';
import { BadInput } from '../scenario/problem';
import { requireText, requireWithinLimit } from '../scenario/readable';
import { simulate } from '../scenario/simulate';
import type { Versions } from '../versions/releases';
import { draftOf, type Answers, type Draft } from './draft';
import { finish, type Finished } from './finish';
import { runTrials } from './oracle/calibrate';
import type { Gap } from './oracle/gap';
import { SYMPTOM } from './oracle/symptom';
import { comparisonsOf, type Comparison } from './oracle/side-by-side';
import { failuresIn, judge, NO_STEPS, noOutput, type Verdict } from './oracle/verdict';
import type { ImportReport, Source } from './report';
import type { Cluster } from './settings';
import { similarTo, type Similar } from './similar';

export type { Answers } from './draft';
export type { Gap, OpenStep } from './oracle/gap';
export type { Comparison } from './oracle/side-by-side';
export type { Verdict } from './oracle/verdict';
export type { ImportReport, Source } from './report';
export type { Similar } from './similar';

export interface Imported {
  scenario: Scenario;
  report: ImportReport;
  verdict: Verdict;
  versions: Versions;
  cluster: Cluster;
  /** The closest bundled scenarios, the best first. */
  similar: Similar[];
  gaps: Gap[];
  /** The differences, the first one first, and then what the run has to say. */
  notices: string[];
  comparisons: Comparison[];
  /** @internal The keys of the answers that fit a step. */
  answered: string[];
  /** @internal It was manifests or a dump, which claim nothing. */
  objectsOnly: boolean;
  /** When the symptom is looked for, if the ticket shows one. */
  symptomMs?: number;
}

/** A dump of more objects than this, with no steps, is handed over without a run. */
const MOST_TRIED_OBJECTS = 300;
const DESCRIBED = /^Name: +\S/m;
const SCENARIO = /^format: *1/m;

export function requireImportable(bytes: number): void {
  requireWithinLimit(bytes, 'The input is', 'Import only the machine objects and the Nodes.');
}

function nothingUsable({ ticketText }: Draft['ticket'], { skipped }: ImportReport): BadInput {
  const instead =
    'Paste the whole ticket, the output of `oc get KIND NAME -o yaml`, or the commands with their output.';
  if (DESCRIBED.test(ticketText))
    return new BadInput(
      `This is the output of \`oc describe\`, which leaves out too much to rebuild the object. ${instead}`,
    );
  if (SCENARIO.test(ticketText)) return new BadInput('This is already a scenario. Open or run it as it is.');
  return new BadInput(
    [
      `No manifest or command that the playground can use was found. ${instead}`,
      ...skipped.map((line) => `Skipped: ${line}`),
    ].join('\n'),
  );
}

/**
 * Makes a scenario from manifests, dumps, transcripts and tickets, and holds its run against the output that they show.
 * `answers` fill in gaps, by their keys. Throws `BadInput` if it can use none of the input.
 */
export async function importSources(sources: readonly Source[], answers: Answers = {}): Promise<Imported> {
  requireImportable(sum(sources, ({ text }) => text.length));
  for (const { name, text } of sources) requireText(text, name);
  const report: ImportReport = { used: [], assumed: [], skipped: [] };
  const draft = draftOf(sources, answers, report);
  const { cluster, versions } = draft.ticket.inventory.setting;
  const similar = draft.prose.trim() ? similarTo(draft.ticket.ticketText, cluster) : [];
  const isEmpty = draft.objects === 0 && draft.operations.length === 0;
  const isOtherInput = [DESCRIBED, SCENARIO].some((pattern) => pattern.test(draft.ticket.ticketText));
  if (isEmpty && !draft.isTicket && (similar.length === 0 || isOtherInput)) throw nothingUsable(draft.ticket, report);
  const trial = draft.operations.length > 0 ? await runTrials(draft) : undefined;
  const finished: Finished = finish(draft, trial, report);
  const { scenario } = finished;
  const run = trial || draft.objects <= MOST_TRIED_OBJECTS ? await simulate(scenario) : undefined;
  const symptom = run?.steps.find(({ name }) => name === SYMPTOM);
  const objectsOnly = draft.operations.length === 0 && !draft.isTicket && draft.objects > 0;
  const stepGaps = [
    ...finished.gaps,
    ...(run ? failuresIn(run, finished.origin, draft.ticket.inventory) : []),
    ...(trial ? [] : [objectsOnly ? NO_STEPS : noOutput(draft.ticket.ticketText)]),
  ];
  const { verdict, gaps, differences } = judge(trial, stepGaps, symptom?.held === false);
  // Once its gaps are filled, a scenario is meant to show the symptom.
  if (symptom && (!symptom.held || scenario.steps?.some(({ todo }) => todo))) scenario.breaks = [SYMPTOM];
  const notices = [
    ...new Set([
      ...differences,
      ...(trial?.observations ?? []).flatMap((one) => one.notices),
      ...(run?.trace.notices ?? []),
    ]),
  ];
  const comparisons = trial ? comparisonsOf(trial) : [];
  return {
    scenario,
    report,
    verdict,
    versions,
    cluster,
    similar,
    gaps,
    notices,
    comparisons,
    answered: draft.answered,
    objectsOnly,
    symptomMs: symptom?.atMs,
  };
}
