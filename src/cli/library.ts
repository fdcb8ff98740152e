// What the package exports. Programs are written against these, so none may be removed or renamed.
// The build publishes every type that they lead to, but for the members that are marked as internal.

import type { AnyStateMachine } from 'xstate';
import { charts as typedCharts } from '../controllers/registry';

export type { Write } from '../api/object';
export type { Finding } from '../engine/trace';
export { importSources, type Comparison, type Imported, type ImportReport, type Source } from '../import/import';
export type { ChartArguments } from '../runtime/provide';
export { bundledNames, bundledScenario } from '../scenario/bundled';
export { scenarioJsonSchema, type Scenario } from '../scenario/format';
export { linkFragment, openingMs, readLink, type Link } from '../scenario/link';
export { checkScenario, parseScenario, scenarioText } from '../scenario/parse';
export { BadInput, type Problem } from '../scenario/problem';
export { variantNames } from '../scenario/resolve';
export { simulate, type Run, type SimulateOptions, type StepResult } from '../scenario/simulate';

/** Each controller's XState machine by its name, and each companion chart by its id. */
export const charts: Readonly<Record<string, AnyStateMachine>> = typedCharts;
