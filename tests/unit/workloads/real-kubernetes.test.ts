import { expect, test } from 'vitest';
import { checkDecisions } from '../../real/decisions';
import { checkLockstep } from '../../real/lockstep';
import { readRecordings } from '../../real/recording';

// `npm run test:real` makes the recordings.
const recordings = readRecordings();

test('every placement, refusal, preemption and scale-down of 200 real runs is one that the model may make', () => {
  const tally = {};
  expect(recordings).toHaveLength(200);
  expect(recordings.flatMap((recording) => checkDecisions(recording, tally))).toEqual([]);
  expect(Object.keys(tally)).toEqual(
    expect.arrayContaining([
      'placements that scores decided',
      'refusals to place',
      'preemptions',
      'pods removed by a ReplicaSet',
    ]),
  );
});

test('after every action of those runs, the model has the same pods, taints, counts, conditions and refused evictions', () => {
  const tally = {};
  expect(recordings.flatMap((recording) => checkLockstep(recording, tally))).toEqual([]);
  expect(tally).toHaveProperty('evictions refused');
});

test.each([
  [
    'a Node that is not the best',
    checkDecisions,
    (text: string) => text.replace(/"node":"(n\d+)-0"/g, '"node":"$1-1"'),
  ],
  ['pods of the opposite cost', checkDecisions, (text: string) => text.replaceAll('"cost":"10"', '"cost":"-10"')],
  [
    'another condition',
    checkLockstep,
    (text: string) => text.replaceAll('NewReplicaSetAvailable', 'ReplicaSetUpdated'),
  ],
])('a recording that is falsified with %s is found out', (_, check, falsify) => {
  expect(recordings.some((recording) => check(JSON.parse(falsify(JSON.stringify(recording)))).length > 0)).toBe(true);
});
