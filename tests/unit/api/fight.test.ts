import { expect, test } from 'vitest';
import { fightIn } from '../../../src/api/fight';

const write = (name, replicas, atMs, actor = 'one'): any => ({
  actor,
  atMs,
  verb: 'update',
  key: name,
  object: { kind: 'MachineSet', metadata: { name, resourceVersion: String(atMs) }, spec: { replicas } },
});

const flip = (index, gapMs = 1) => write('web', index % 2, index * gapMs, index % 2 ? 'one' : 'other');
const logOf = (each) => Array.from({ length: 5000 }, (_, index) => each(index));

test('two writers that undo each other are a fight', () => {
  expect(fightIn(logOf(flip))?.message).toContain('one and other change MachineSet web back and forth');
});

test.each([
  ['it is slow', (index) => flip(index, 1000)],
  ['a user wrote', (index) => (index === 9 ? write('web', 3, index, 'user') : flip(index))],
  ['the object gets somewhere', (index) => write('web', index, index)],
  ['most writes are to others', (index) => (index % 10 < 2 ? flip(index) : write(`m${index}`, 1, index))],
])('it is no fight if %s', (_, each) => {
  expect(fightIn(logOf(each))).toBeUndefined();
});
