import { conditionOf, isTrue } from '../../src/api/conditions';
import { idOf, type Action } from './recording';
import type { Dice } from './workloads';

/** Pods of this image run, but never turn ready. */
export const BROKEN = 'broken';

export function startedStatus({ ready, sinceMs, restarts }: { ready: boolean; sinceMs: number; restarts: number }) {
  const since = new Date(sinceMs).toISOString().replace(/\.\d+/, '');
  return {
    phase: 'Running',
    startTime: since,
    conditions: [{ type: 'Ready', status: ready ? 'True' : 'False', lastTransitionTime: since }],
    containerStatuses: [{ name: 'main', image: '', imageID: '', ready, restartCount: restarts }],
  };
}

/**
 * What the kubelets would do next: report pods ready or not or, with nothing to report, remove those that are terminating. A pod is said
 * to have started a while ago, so that a run of seconds has pods of many ages.
 */
export function kubeletAction(dice: Dice, nodes: any[], pods: any[]): Action | undefined {
  const readiness = new Map(
    nodes.map(({ metadata, status }) => [metadata.name, conditionOf(status.conditions, 'Ready')?.status]),
  );
  const works = ({ spec }: any) => spec.containers[0].image !== BROKEN && readiness.get(spec.nodeName) === 'True';
  const starting = pods.filter(({ metadata, spec, status }) => {
    const node = readiness.get(spec.nodeName);
    if (!node || node === 'Unknown' || metadata.deletionTimestamp) return false;
    return status.phase === 'Pending' ? node === 'True' : works({ spec }) !== isTrue(status.conditions, 'Ready');
  });
  const start = (pod: any) => ({
    ready: works(pod),
    sinceMs: (Math.floor(Date.now() / 1000) - dice.pick([20, 100, 100, 110, 400, 3000])) * 1000,
    restarts: dice.pick([0, 0, 0, 1, 4]),
  });
  if (starting.length > 0) return { start: Object.fromEntries(starting.map((pod) => [idOf(pod), start(pod)])) };
  const stopping = pods.filter(
    (pod) => pod.metadata.deletionTimestamp && readiness.get(pod.spec.nodeName) !== 'Unknown',
  );
  return stopping.length > 0 ? { remove: stopping.map(idOf) } : undefined;
}
