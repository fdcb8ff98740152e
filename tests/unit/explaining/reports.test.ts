import { describe, expect, test } from 'vitest';
import { parseKey } from '../../../src/api/key';
import { explain } from '../../../src/cluster/why/explain';
import { Records } from '../../../src/cluster/why/records';
import { bundledText } from '../../../src/scenario/bundled';
import { parseScenario } from '../../../src/scenario/parse';
import { simulate } from '../../../src/scenario/simulate';

/** Runs a bundled bug with its text edited and its prose removed. `why` gives short answers at the end of the run. */
async function reproduce(name: string, check: string, edits: Record<string, string>) {
  let text = bundledText(name)!;
  for (const [from, to] of Object.entries(edits)) {
    expect(text).toContain(from);
    text = text.replaceAll(from, to);
  }
  const { steps, title, summary, about, ...rest } = parseScenario(text);
  const { trace, endMs, world } = await simulate({
    ...rest,
    steps: steps!.map((step) => ({ ...step, say: undefined })),
  });
  const records = new Records(world.model);
  const why = (key: string) => {
    const reasons = explain(records, key, { atMs: endMs, writeCount: trace.writes.length })!.summary;
    const answer = reasons.map((reason) => reason.text).join(' ');
    expect(answer.split(/[.!?](?:\s+|$)/).filter(Boolean).length, answer).toBeLessThanOrEqual(3);
    for (const prose of [title, summary, about]) expect(answer).not.toContain(prose);
    return answer;
  };
  const lastMade = (kind: string) =>
    trace.writes.findLast(({ verb, object }) => verb === 'create' && object.kind === kind)!.key;
  return { why, lastMade, subject: trace.findings.find((finding) => finding.check === check)!.subject! };
}

describe('the short answer names the true cause', () => {
  test.each([
    ['workers', 2],
    ['blue', 3],
  ])('a rollout of %s (%i) is complete too early', async (pool, size) => {
    const { why, lastMade } = await reproduce('rollout-complete-too-early', 'complete-too-early', {
      workers: pool,
      '--replicas 2': `--replicas ${size}`,
    });
    const answer = why(lastMade('NodePool'));
    expect(answer).toMatch(
      new RegExp(`two readings of ${pool}-\\w+: .* ${size - 1} in its cache, .* ${size} in the server's reply`),
    );
    expect(answer).toMatch(
      new RegExp(`${size} replicas, ${size} updated and ${size} available.*NodePool ${pool} as finished`),
    );
  });

  test.each([
    ['demo-worker3', 1],
    ['green', 2],
  ])('a machine of the deleted set %s (%i) comes back', async (set, size) => {
    const { why, subject } = await reproduce('deleted-set-machine-returns', 'machine-replaced-after-delete', {
      'demo-worker3': set,
      'replicas: 1': `replicas: ${size}`,
    });
    const answer = why(subject);
    expect(answer).toMatch(
      new RegExp(`mirror of the set ${set} was deleted.*keeps the Cluster API set.*garbage collector`),
    );
    expect(answer).toMatch(
      new RegExp(`mirror of ${set}-\\w+ is being deleted.*deletes the authoritative Cluster API Machine`),
    );
    expect(answer).toContain(`wants ${size}, so it creates ${parseKey(subject).name}`);
  });

  test.each([
    ['capi-ms1', 2],
    ['red', 4],
  ])('the marked machine of %s (%i) is spared', async (set, size) => {
    const { why, subject } = await reproduce('delete-annotation-ignored', 'marked-machine-spared', {
      'capi-ms1': set,
      '--replicas 2': `--replicas ${size}`,
      '--replicas 1': `--replicas ${size - 1}`,
    });
    const answer = why(subject);
    expect(answer).toMatch(new RegExp(`${set} has ${size} machines and wants ${size - 1}.*delete policy Oldest`));
    expect(answer).toMatch(
      new RegExp(`${parseKey(subject).name} carries machine.openshift.io/delete-machine.*never reads`),
    );
  });

  test.each([
    ['demo-badtype', 2],
    ['amber', 1],
  ])('the failed machines of %s (%i) stay', async (set, size) => {
    const { why, subject, lastMade } = await reproduce('failed-machines-never-scaled-down', 'failed-machines-held', {
      'demo-badtype': set,
      'maxReplicas: 2': `maxReplicas: ${size}`,
      'sleep 87m': 'sleep 5m',
    });
    const machine = lastMade('Machine');
    for (const answer of [why(subject), why(machine)]) {
      expect(answer).toMatch(
        new RegExp(`no instance status for .*${parseKey(machine).name}.*unregistered only if it has one`),
      );
      expect(answer).toContain('maxNodeProvisionTime');
    }
  });

  test.each([
    ['np-scale-zero', 3],
    ['violet', 5],
  ])('the pool %s stays empty while %i pods wait', async (pool, pods) => {
    const { why, lastMade } = await reproduce('inplace-pool-stuck-at-zero', 'group-invisible', {
      'np-scale-zero': pool,
      'replicas: 3': `replicas: ${pods}`,
    });
    for (const answer of ['NodePool', 'MachineSet', 'Pod'].map((kind) => why(lastMade(kind)))) {
      expect(answer).toMatch(new RegExp(`${pool} from 0: only MachineDeployments get capacity annotations.*InPlace`));
      expect(answer).toMatch(new RegExp(`leaves ${pool} out of its node groups.*0 replicas`));
    }
  });
});
