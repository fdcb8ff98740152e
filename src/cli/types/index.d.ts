import type { AnyStateMachine } from 'xstate';
import type { Scenario } from './scenario.js';

export type { Scenario };

/** What one step or action did. */
export interface StepResult {
  /** Its place in the scenario's `steps` or `actions`. */
  index: number;
  command: string;
  name?: string;
  atMs: number;
  endMs: number;
  stdout: string;
  stderr: string;
  exitCode: number;
  /** For an expectation: whether it held, and when that was decided. */
  held?: boolean;
  decidedAtMs?: number;
  /** For a step that is still to be written: its text. */
  todo?: string;
}

export interface Finding {
  check: string;
  atMs: number;
  message: string;
}

export interface Write {
  atMs: number;
  actor: string;
  server: string;
  verb: 'create' | 'update' | 'delete';
  object: { apiVersion: string; kind: string; metadata: { name: string; namespace?: string } };
}

export interface Run {
  /** No step failed, no limit was passed, and exactly the expectations in `breaks` broke. */
  ok: boolean;
  endMs: number;
  steps: StepResult[];
  actions: StepResult[];
  /** The names of the expectations that broke. */
  broken: string[];
  /** The message of the limit that cut the run short. */
  limit?: string;
  trace: { writes: readonly Write[]; findings: readonly Finding[]; notices: ReadonlySet<string>; hash(): string };
}

/** What a guard or an action is given. The context holds the model's own data, which can change in any release. */
export interface ChartArguments {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  context: { work: any; reconcile: any };
  event: { type: string };
}

export interface SimulateOptions {
  /** By a name in `charts`: replacements for its named guards and actions, as XState's `provide` takes them. */
  provide?: Record<
    string,
    {
      guards?: Record<string, (args: ChartArguments) => boolean>;
      actions?: Record<string, (args: ChartArguments) => void>;
    }
  >;
}

export interface Link {
  scenario: Scenario;
  /** Set on reading, if the link names a bundled scenario. */
  bundled?: string;
  variant?: string;
  playheadMs?: number;
  traceHash?: string;
  /** The page's own parameters, such as `view`. */
  extra?: Record<string, string>;
}

/** Lines and columns count from 1. */
export interface Problem {
  message: string;
  line?: number;
  column?: number;
}

export interface Source {
  name: string;
  text: string;
}

export interface ImportReport {
  used: string[];
  assumed: string[];
  skipped: string[];
}

/** One of a ticket's outputs beside the simulated one. */
export interface Comparison {
  command: string;
  atMs: number;
  ticket: string;
  simulated: string;
  differences: string[];
  symptom: boolean;
}

export interface Imported {
  scenario: Scenario;
  report: ImportReport;
  verdict: 'reproduced' | 'not-reproduced' | 'incomplete';
  versions: NonNullable<Scenario['versions']>;
  cluster: NonNullable<Scenario['cluster']>;
  /** The closest bundled scenarios, the best first. */
  similar: { name: string; title: string; why: string }[];
  gaps: { text: string; step?: { key: string; text: string } }[];
  /** The differences, the first one first, and then what the run has to say. */
  notices: string[];
  comparisons: Comparison[];
  /** When the symptom is looked for, if the ticket shows one. */
  symptomMs?: number;
}

/** What every function here throws for input that it cannot use. */
export class BadInput extends Error {
  readonly problems: readonly Problem[];
  constructor(problems: string | readonly Problem[]);
}

/** Each controller's XState machine by its name, and each companion chart by its id. */
export const charts: Readonly<Record<string, AnyStateMachine>>;

export function bundledNames(): string[];
export function bundledScenario(name: string): Scenario | undefined;
export function scenarioJsonSchema(): object;
export function parseScenario(text: string): Scenario;
export function checkScenario(value: unknown): Scenario;
export function scenarioText(scenario: Scenario): string;
export function variantNames(scenario: Scenario): string[];
export function simulate(scenario: Scenario, variant?: string, options?: SimulateOptions): Promise<Run>;
/** `answers` holds, by the key of a gap's step, the commands that stand for it. */
export function importSources(sources: readonly Source[], answers?: Record<string, string>): Promise<Imported>;
/** The URL fragment, with its `#`. */
export function linkFragment(link: Link): Promise<string>;
export function readLink(url: string): Promise<Link>;
/** Where the first broken expectation began, or else the end. */
export function openingMs(run: Pick<Run, 'steps' | 'endMs'>): number;
