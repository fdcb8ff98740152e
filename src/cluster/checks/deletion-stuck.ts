import type { Key } from '../../api/key';
import { isDeleting, type Write } from '../../api/object';
import type { Timer } from '../../engine/clock';
import { formatDuration, MINUTE } from '../../engine/duration';
import type { Check, Watch } from '../check';

/** Longer than a drain that gets anywhere takes, on top of the scenario's time to terminate. */
const PATIENCE_MS = 15 * MINUTE;

function judge(watch: Watch, { key, kind, server, object }: Write, limitMs: number): void {
  const { name, namespace } = object.metadata;
  const { finalizers } = watch.api.truth.table(server, kind).get(namespace, name)?.metadata ?? {};
  if (!finalizers) return;
  watch.report(
    `${object.kind} ${name} has been deleting for ${formatDuration(limitMs)}, held by ${finalizers.join(', ')}.`,
    key,
  );
}

const check: Check<Map<Key, Timer>> = {
  name: 'deletion-stuck',
  about: 'A finalizer still holds an object 15 minutes after it was deleted and its instance could have gone.',
  newMemory: () => new Map(),
  onWrite(write, watch) {
    const { verb, key, object } = write;
    const { memory: timers, cloud } = watch;
    if (verb === 'delete') {
      timers.get(key)?.cancel();
      timers.delete(key);
    } else if (isDeleting(object) && !timers.has(key)) {
      const limitMs = PATIENCE_MS + cloud.timing.terminateMs;
      timers.set(key, watch.later(limitMs, judge, write, limitMs));
    }
  },
};

export default check;
