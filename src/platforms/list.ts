// Every simulated cloud. Its name here is the scenario's `platform`, and the key of its block in a NodePool.

export { aws } from './aws';
export { azure } from './azure';
export { gcp } from './gcp';
