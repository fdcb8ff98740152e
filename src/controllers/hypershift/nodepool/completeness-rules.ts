import type { Key } from '../../../api/key';
import { plural, type Rule } from '../../../engine/rule';
import { OPERATOR, ruleReader } from '../source';
import type { Reading } from './completeness';

const rule = ruleReader('nodepool', `${OPERATOR}/nodepool`);

const MAIN = 'nodepool_controller.go';
const CAPI = 'capi.go';

function sayCounts({ desired, replicas, updated, available }: Reading): string {
  return `${plural(replicas, 'replica')}, ${updated} updated and ${available} available, of ${desired} wanted`;
}

function sayObjection({ objection, crossCheck }: Reading): string {
  if (!crossCheck) return objection ? ', but those counts are for an earlier spec' : '';
  const counts = `${crossCheck.upToDate} up to date and ${crossCheck.available} available`;
  if (objection === 'v1beta2') return `, but status.v1beta2 says ${counts}`;
  return `, but its conversion-data annotation, which no status write refreshes, holds an earlier status (${counts})`;
}

type ReadingFacts = Reading & { child: string; because: Key[] };

export const READ: Rule<ReadingFacts> = rule(
  'completeness-read',
  'reports',
  [MAIN, 'MachineDeploymentComplete'],
  (reading) =>
    `${reading.child} reports ${sayCounts(reading)}${sayObjection(reading)}: ${reading.complete ? 'complete' : 'not complete'}.`,
);

export const AWAITS_ROLLOUT: Rule<ReadingFacts> = rule(
  'awaits-rollout',
  'waits',
  [MAIN, 'MachineDeploymentComplete'],
  (reading) => `The pool is still updating: ${reading.child} reports ${sayCounts(reading)}${sayObjection(reading)}.`,
  ({ objection }) =>
    objection === 'conversionData'
      ? 'Any v1beta2 write to the MachineDeployment itself, such as an annotation, refreshes the copy.'
      : 'It is complete when every count equals the number wanted.',
);

export const AWAITS_UPGRADER: Rule<{ child: string; because: Key[] }> = rule(
  'awaits-upgrader',
  'waits',
  [CAPI, 'machineSetInPlaceRolloutIsComplete'],
  ({ child }) => `The pool is still updating: the in-place upgrader has not finished with the Nodes of ${child}.`,
  () => 'It is complete when every Node has the target config.',
);

/** `machines` is how many the pool has. The test itself never counts them. */
export type Completion = {
  pool: string;
  child: string;
  reading?: Reading;
  machines: number;
  because: Key[];
};

export const COMPLETED: Rule<Completion> = rule(
  'completed',
  'acts',
  [CAPI, 'reconcileMachineDeploymentStatus'],
  ({ pool, child, reading, machines }) => {
    const seen = reading ? `reports ${sayCounts(reading)}` : 'has its target config';
    const caveat =
      machines > (reading?.replicas ?? Infinity)
        ? `, though ${machines} Machines exist; no later reading undoes that`
        : '';
    return `${child} ${seen}, so it records the rollout of NodePool ${pool} as finished${caveat}.`;
  },
);
