import { expect, test } from 'vitest';
import { deletePolicyOf, rankForDeletion } from '../../../src/controllers/machine-api/machineset/delete-order';
import { fixture, jsonLines } from '../../support/play';

const rows = jsonLines(fixture('vectors/mapi-delete-order.jsonl'));

function machineOf({ name, annotations, deleting, hasNode, phase, errorReason, errorMessage }) {
  const metadata = { name, annotations, deletionTimestamp: deleting ? '2026-01-01T00:00:00Z' : undefined };
  return { metadata, status: { phase, errorReason, errorMessage, nodeRef: hasNode ? { name } : undefined } };
}

test('the recording has all its rows', () => expect(rows).toHaveLength(200));

test.each(rows)('$id', ({ policy: name, deleteCount, machines, expected }) => {
  const policy = deletePolicyOf(name);
  expect(policy === undefined).toBe(expected.error === true);
  if (!policy) return;
  const ranking = rankForDeletion(machines.map(machineOf), {
    policy,
    count: deleteCount,
    ageSeconds: ({ metadata }) => machines.find((machine) => machine.name === metadata.name).ageSeconds ?? 0,
    ageBelowMark: true,
  });
  machines.forEach((machine, index) => {
    expect(ranking.find((row) => row.name === machine.name)!.score).toBeCloseTo(expected.priorities[index], 9);
  });
  const chosen = ranking.filter((row) => row.chosen).map((row) => row.name);
  const fromTied = chosen.filter((machine) => !expected.mustDelete.includes(machine));
  expect(chosen).toEqual(expect.arrayContaining(expected.mustDelete));
  expect(fromTied).toHaveLength(expected.takeFromTied);
  expect(expected.tiedCandidates).toEqual(expect.arrayContaining(fromTied));
});
