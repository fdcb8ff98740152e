import { expect, test } from 'vitest';
import { describeSpare, leaderAmong, quorumOf, type EtcdMember } from '../../../src/model/etcd';

/** `V` is a healthy voter, `v` one that is down, and `L` a healthy learner. */
const membersOf = (letters: string) =>
  [...letters].map((letter, index): EtcdMember => ({
    name: `m${index}`,
    role: letter === 'L' ? 'learner' : 'voter',
    healthy: letter !== 'v',
  }));

test.each([
  ['VVV', '1 more voter may fail', 'm1'],
  ['VVVV', '1 more voter may fail', 'm1'],
  ['VVVVV', '2 more voters may fail', 'm1'],
  ['VvVL', 'no more voters may fail', 'm0'],
  ['VVvv', 'quorum is lost', undefined],
  ['vVL', 'quorum is lost', undefined],
])('with %s, %s', (letters, words, leader) => {
  expect(describeSpare(quorumOf(membersOf(letters)))).toBe(words);
  expect(leaderAmong(membersOf(letters), 'm1')).toBe(leader);
});
