import type { Scenario } from '../../scenario/format';
import type { Problem } from '../../scenario/problem';
import type { Result, ScenarioDocument } from '../document/document.svelte';
import type { Draft } from '../document/revision';
import type { Queries, Simulator, Tasks } from '../worker/simulator';
import type { RunSummary } from '../worker/summary';
import type { Moment } from './moment';

/** Something that went wrong, for the page to show. */
export interface Failure {
  title: string;
  problems: readonly Problem[];
}

/** What the parts of a `Session` share. It describes each field. A part names any other part that it needs. */
export interface SessionState {
  readonly slot: number;
  readonly simulator: Simulator;
  readonly draft: Draft;
  readonly wanted: Draft;
  readonly behind: boolean;
  document: ScenarioDocument;
  result: Result | undefined;
  scenario: Scenario;
  variant: string | undefined;
  run: RunSummary | undefined;
  moment: Moment;
  failure: Failure | undefined;
  queries<Module>(): Queries<Module>;
  tasks<Module>(): Tasks<Module>;
  seek(moment: Moment): void;
  fail(title: string, error: unknown): void;
}
