// The build puts the same type in this file's place, written out from the JSON Schema, so that users need no zod.
export type { Scenario } from '../../scenario/format';
