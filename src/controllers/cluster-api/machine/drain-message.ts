import type { Pod } from '../../../api/kinds/workloads';
import { listed } from '../common/conditions';
import type { Drain, Treated } from './drain-plan';

// Cluster API v1.11.3, machine/drain/drain.go, ConditionMessage.

const AFTERWARDS = 'After above Pods have been removed from the Node,';
const MOST_REFUSALS = 5;

function named(pods: readonly Pod[]): string {
  return listed(pods.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`).sort(), 3);
}

function line(pods: readonly Pod[], text: string): string[] {
  return pods.length > 0 ? [`* ${pods.length > 1 ? 'Pods' : 'Pod'} ${named(pods)}: ${text}`] : [];
}

function podsOf(treated: readonly Treated[]): Pod[] {
  return treated.map(({ pod }) => pod);
}

export function drainMessage({ stopping, refusals, toComplete, later }: Drain, startedAt: string | undefined): string {
  const texts = refusals.map(({ message, explanation }) =>
    explanation ? `${message.replace(/^Cannot/, 'cannot')} ${explanation}` : `failed to evict Pod, ${message}`,
  );
  const afterwards = (behavior: Treated['behavior'], text: string): string[] => {
    const pods = podsOf(later.filter((treated) => treated.behavior === behavior));
    return pods.length > 0 ? [`${AFTERWARDS} ${text}: ${named(pods)}`] : [];
  };
  return [
    `Drain not completed yet (started at ${startedAt}):`,
    ...line(stopping, 'deletionTimestamp set, but still not removed from the Node'),
    ...[...new Set(texts)]
      .sort()
      .slice(0, MOST_REFUSALS)
      .flatMap((text) =>
        line(
          refusals.filter((_, index) => texts[index] === text).map(({ pod }) => pod),
          text,
        ),
      ),
    ...line(podsOf(toComplete), 'waiting for completion'),
    ...afterwards('Drain', 'the following Pods will be evicted'),
    ...afterwards('WaitCompleted', 'waiting for the following Pods to complete without eviction'),
  ].join('\n');
}
