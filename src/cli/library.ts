// What the package exports. Programs are written against these, so none may be removed or renamed.

export { charts } from '../controllers/registry';
export { bundledNames, bundledScenario } from '../scenario/bundled';
export { scenarioJsonSchema, type Scenario } from '../scenario/format';
export { importSources, type Comparison, type Imported, type ImportReport, type Source } from '../import/import';
export { linkFragment, openingMs, readLink, type Link } from '../scenario/link';
export { checkScenario, parseScenario, scenarioText } from '../scenario/parse';
export { BadInput, type Problem } from '../scenario/problem';
export { variantNames } from '../scenario/resolve';
export { simulate, type Run, type StepResult } from '../scenario/simulate';
