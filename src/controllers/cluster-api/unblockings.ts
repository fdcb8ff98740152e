import { annotationOf, isDeleting, type KubeObject } from '../../api/object';
import type { Unblocking } from '../../model/resource';
import {
  EXCLUDE_DRAIN_ANNOTATION,
  PAUSED_ANNOTATION,
  PRE_DRAIN_HOOK_PREFIX,
  PRE_TERMINATE_HOOK_PREFIX,
} from './api/names';

function annotating(deed: string, keys: string[], value: string | null): Unblocking[] {
  const annotations = Object.fromEntries(keys.map((key) => [key, value]));
  return keys.length > 0 ? [{ deed, patch: { metadata: { annotations } } }] : [];
}

export function unpausing(object: KubeObject): Unblocking[] {
  return annotating('Unpause', annotationOf(object, PAUSED_ANNOTATION) === undefined ? [] : [PAUSED_ANNOTATION], null);
}

export function hurryingDeletion(machine: KubeObject): Unblocking[] {
  if (!isDeleting(machine)) return [];
  const hooks = Object.keys(machine.metadata.annotations ?? {}).filter((key) =>
    [PRE_DRAIN_HOOK_PREFIX, PRE_TERMINATE_HOOK_PREFIX].some((prefix) => key.startsWith(prefix)),
  );
  return [
    ...annotating('Take the hooks off', hooks, null),
    ...annotating('Skip the drain of', [EXCLUDE_DRAIN_ANNOTATION], 'true'),
  ];
}
