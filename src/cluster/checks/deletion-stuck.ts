import type { Key } from '../../api/key';
import { isDeleting } from '../../api/object';
import type { Timer } from '../../engine/clock';
import { formatDuration, MINUTE } from '../../engine/duration';
import type { Check } from '../check';

/** Longer than a drain that gets anywhere takes, on top of the scenario's time to terminate. */
const PATIENCE_MS = 15 * MINUTE;

const check: Check = {
  name: 'deletion-stuck',
  about: 'A finalizer still holds an object 15 minutes after it was deleted and its instance could have gone.',
  watch({ api, engine, cloud }, report): void {
    const timers = new Map<Key, Timer>();
    const limitMs = PATIENCE_MS + cloud.timing.terminateMs;
    api.onWrite(({ verb, key, kind, server, object }) => {
      if (verb === 'delete') {
        timers.get(key)?.cancel();
        timers.delete(key);
      }
      if (verb === 'delete' || !isDeleting(object) || timers.has(key)) return;
      const { name, namespace } = object.metadata;
      const judge = (): void => {
        const { finalizers } = api.truth.table(server, kind).get(namespace, name)?.metadata ?? {};
        if (finalizers)
          report(
            `${object.kind} ${name} has been deleting for ${formatDuration(limitMs)}, held by ${finalizers.join(', ')}.`,
            key,
          );
      };
      timers.set(key, engine.clock.after(limitMs, judge, 'background'));
    });
  },
};

export default check;
