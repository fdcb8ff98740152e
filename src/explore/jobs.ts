// What a thread does for a matrix or a search. Each job takes and gives plain data, and none changes what another gives.

export { outcomeOf } from './matrix/outcome';
export { exhibit } from './search/exhibit';
export { survey } from './search/survey';
export { symptomsUnder } from './search/trial';
