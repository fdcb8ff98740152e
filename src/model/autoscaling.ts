import type { Taint } from '../api/kinds/node';
import { annotationOf, type KubeObject, type StringMap } from '../api/object';

// What a user tells the autoscaler about a group, in annotations that are the same for every kind.

/** The sizes between which a user has asked the autoscaler to keep a group, as they were written. */
export interface Bounds {
  min: string;
  max: string;
}

const MAX_SIZE = '/cluster-api-autoscaler-node-group-max-size';

/** Under the keys of any API group, whether or not an autoscaler reads those. A maximum of 0 stands for none. */
export function boundsOf({ metadata: { annotations = {} } }: KubeObject): Bounds | undefined {
  const key = Object.keys(annotations).find((name) => name.endsWith(MAX_SIZE) && annotations[name] !== '0');
  if (!key) return undefined;
  return { min: annotations[key.replace(/max-size$/, 'min-size')] ?? '0', max: annotations[key] ?? '' };
}

/** The entries of a list of `key=value` or `key=value:effect`. */
function entriesOf(object: KubeObject, name: 'labels' | 'taints'): Taint[] {
  const entries = annotationOf(object, `capacity.cluster-autoscaler.kubernetes.io/${name}`)?.split(',') ?? [];
  return entries.map((entry) => {
    const [pair = '', effect = ''] = entry.split(':');
    const [key = '', value] = pair.split('=');
    return { key, value, effect };
  });
}

/** What a group's Nodes are said to have. */
export function declaredOn(object: KubeObject): { labels: StringMap; taints: Taint[] } {
  const labels = Object.fromEntries(entriesOf(object, 'labels').map(({ key, value = '' }) => [key, value]));
  return { labels, taints: entriesOf(object, 'taints') };
}
