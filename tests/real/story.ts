import { isTrue } from '../../src/api/conditions';
import type { Recorder } from './recorder';
import { idOf } from './recording';
import { BROKEN, kubeletAction } from './stand-in-kubelet';
import { containersOf, Dice, drawBudget, drawDaemonSet, drawNodes, drawWorkload } from './workloads';

const MOVES_PER_RUN = 4;

type Move = (real: Recorder, dice: Dice) => Promise<unknown>;

function workloadsOf(real: Recorder) {
  return [...real.all('Deployment'), ...real.all('StatefulSet')];
}

function activePods(real: Recorder) {
  return real.all('Pod').filter(({ metadata }) => !metadata.deletionTimestamp);
}

async function runKubelets(real: Recorder, dice: Dice, rounds: number) {
  for (let round = 0; round < rounds; round++) {
    const action = kubeletAction(dice, real.all('Node'), real.all('Pod'));
    if (action) await real.act(action);
  }
}

const addWorkload: Move = async (real, dice) => {
  const apps = Array.from({ length: workloadsOf(real).length + 1 }, (_, index) => `app${index}`);
  const budget = dice.maybe(60, () => drawBudget(dice, apps.at(-1)!));
  await real.act({ create: [...(budget ? [budget] : []), drawWorkload(dice, apps)] });
};

function scale(real: Recorder, workload: any, replicas: number) {
  return real.act({ patch: idOf(workload), with: { spec: { replicas } } });
}

const grow: Move = (real, dice) => {
  const workload = dice.pick(workloadsOf(real));
  return scale(real, workload, workload.spec.replicas + dice.between(1, 4));
};

const shrink: Move = async (real, dice) => {
  const workload = dice.pick(workloadsOf(real));
  const pods = activePods(real).filter(({ metadata }) => metadata.labels.app === workload.metadata.name);
  const annotations = { 'controller.kubernetes.io/pod-deletion-cost': dice.pick(['-5', '10']) };
  if (pods.length > 0)
    await dice.maybe(30, () => real.act({ patch: idOf(dice.pick(pods)), with: { metadata: { annotations } } }));
  await scale(real, workload, Math.max(0, workload.spec.replicas - dice.between(1, 3)));
};

/** A rollout that may get stuck, be scaled half-way, be paused, or miss its deadline. */
const rollOut: Move = async (real, dice) => {
  const workload = dice.pick(workloadsOf(real));
  const edit = (spec: object) => real.act({ patch: idOf(workload), with: { spec } });
  const image = dice.pick(['v0', 'v1', 'v2', BROKEN]);
  await edit({
    template: {
      spec: { containers: containersOf(image, workload.spec.template.spec.containers[0].resources.requests) },
    },
  });
  await runKubelets(real, dice, 1);
  if (workload.kind !== 'Deployment') return;
  const paused = dice.maybe(15, () => true);
  if (paused) await edit({ paused });
  await dice.maybe(50, () => scale(real, workload, dice.between(1, 10)));
  if (paused) await edit({ paused: false });
  await dice.maybe(image === BROKEN ? 40 : 0, async () => {
    await real.act({ waitMs: 2100 });
    await edit({ progressDeadlineSeconds: 1 });
    await edit({ progressDeadlineSeconds: workload.spec.progressDeadlineSeconds });
  });
};

const drain: Move = async (real, dice) => {
  const node = dice.pick(real.all('Node'));
  await real.act({ patch: idOf(node), with: { spec: { unschedulable: true } } });
  const leaving = () =>
    activePods(real).filter(
      ({ spec, metadata }) => spec.nodeName === node.metadata.name && metadata.labels.app !== 'agent',
    );
  for (const id of leaving().map(idOf).slice(0, 5)) if (leaving().map(idOf).includes(id)) await real.act({ evict: id });
  await dice.maybe(50, () => real.act({ patch: idOf(node), with: { spec: { unschedulable: null } } }));
};

const taint: Move = (real, dice) => {
  const node = dice.pick(real.all('Node'));
  const others = (node.spec.taints ?? []).filter(({ key }) => key !== 'team');
  const effect = dice.pick(['NoExecute', 'NoExecute', 'NoSchedule', 'PreferNoSchedule']);
  return real.act({ patch: idOf(node), with: { spec: { taints: [...others, { key: 'team', value: 'x', effect }] } } });
};

const press: Move = async (real, dice) => {
  const type = dice.pick(['MemoryPressure', 'DiskPressure', 'PIDPressure']);
  const node = dice.pick(real.all('Node').filter(({ status }) => isTrue(status.conditions, 'Ready')));
  if (node) await real.act({ conditions: idOf(node), are: { [type]: 'True' } });
};

/** One Node fails, or several, or all. Then one may report otherwise. */
const fail: Move = async (real, dice) => {
  const nodes = real.all('Node').map(idOf).sort();
  const lost = dice.pick([[dice.pick(nodes)], [dice.pick(nodes)], nodes.slice(1), nodes]);
  for (const id of lost) {
    // As the last Node fails, tainting it races with the pause. Leaving it out of the count first starts the pause alone.
    const isLast = real.all('Node').every((node) => (idOf(node) === id) === isTrue(node.status.conditions, 'Ready'));
    const exclude = (value: string | null) =>
      real.act({ patch: id, with: { metadata: { labels: { 'node.kubernetes.io/exclude-disruption': value } } } });
    if (isLast) await exclude('');
    await real.act(
      dice.maybe(real.beating ? 30 : 0, () => ({ silence: id })) ?? { conditions: id, are: { Ready: 'False' } },
    );
    if (isLast) await exclude(null);
  }
  await dice.maybe(lost.length > 1 ? 90 : 40, async () => {
    const [id, Ready] = [dice.pick(lost), dice.pick(['True', 'True', 'True', 'False'])];
    // NoSchedule goes a moment before NoExecute, and a cordon keeps pods from landing in between.
    const cordon = (unschedulable: true | null) => real.act({ patch: id, with: { spec: { unschedulable } } });
    await cordon(true);
    await real.act({ conditions: id, are: { Ready } });
    await cordon(null);
  });
};

/** A pod is taken out of its ReplicaSet by its label, and put back. */
const relabel: Move = async (real, dice) => {
  const pod = dice.pick(
    activePods(real).filter(({ metadata, spec }) => metadata.labels['pod-template-hash'] && spec.nodeName),
  );
  if (!pod) return;
  for (const app of ['stray', pod.metadata.labels.app])
    if (real.objects.has(idOf(pod))) await real.act({ patch: idOf(pod), with: { metadata: { labels: { app } } } });
};

const MOVES = [
  addWorkload,
  grow,
  grow,
  shrink,
  shrink,
  shrink,
  rollOut,
  rollOut,
  drain,
  drain,
  drain,
  taint,
  press,
  fail,
  fail,
  relabel,
];

/** A few Nodes and workloads, and then some of what happens to a cluster, all drawn from the seed. */
export async function recordRun(real: Recorder, seed: number) {
  const dice = new Dice(seed);
  await real.begin(seed);
  await real.act({ create: drawNodes(dice) });
  await dice.maybe(25, () => real.act({ create: [drawDaemonSet(dice)] }));
  for (const move of [addWorkload, addWorkload, ...Array.from({ length: MOVES_PER_RUN }, () => dice.pick(MOVES))]) {
    await move(real, dice);
    await runKubelets(real, dice, dice.pick([1, 2, 3]));
  }
  return real.recording;
}
