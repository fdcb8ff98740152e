import { Deployments } from '../../../api/kinds/workloads';
import type { Write } from '../../../api/object';
import { revisionOf } from '../../../controllers/kubernetes';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import type { Arguments } from '../../flags';
import { LONGEST_WAIT_MS, type Invocation } from '../../invocation';
import { historyOf } from '../rollout/history';
import { ProgressDeadline, progressOf, rolledOut } from '../rollout/progress';
import { ROLLING_KINDS, ROLLOUT_FLAGS, ROLLOUT_USAGE, visitWorkloads } from '../rollout/workloads';
import type { Target } from '../targets';

function requireRevision(call: Invocation, target: Target, wanted: number | undefined): void {
  if (!wanted || target.kind.id !== Deployments.id) return;
  const running = revisionOf(historyOf(call, target, 'status viewer').history.at(-1));
  if (running !== wanted) fail(`desired revision (${wanted}) is different from the running revision (${running})`);
}

/** Prints a line for the workload as it is, and one for each change, until it has rolled out. */
async function follow(call: Invocation, args: Arguments, target: Target): Promise<void> {
  const { api, engine } = call.world;
  const { kind, server } = target;
  const { name, namespace, uid } = target.object.metadata;
  const concerns = (write: Write): boolean => write.object.metadata.uid === uid && write.server === server;
  const deadline = kind.id === Deployments.id ? new ProgressDeadline() : undefined;
  for (const write of deadline ? engine.trace.writes.filter(concerns) : []) deadline?.see(write);
  const endMs = engine.clock.nowMs + (args.milliseconds('timeout') || LONGEST_WAIT_MS);
  const requireProgress = (): void => {
    if (deadline && engine.clock.nowMs >= deadline.atMs) fail(`deployment "${name}" exceeded its progress deadline`);
  };
  const show = (object: Target['object'] | undefined): boolean => {
    if (!object) return fail('object has been deleted');
    requireRevision(call, { ...target, object }, args.integer('revision'));
    requireProgress();
    const { text, done } = progressOf(object);
    call.print(text);
    return done || !args.boolean('watch', true);
  };
  if (show(api.view(server).get(kind, namespace, name))) return;
  const writes: Write[] = [];
  let wakeUp = (): void => undefined;
  const stop = api.onWrite((write) => void (concerns(write) && writes.push(write) && wakeUp()));
  try {
    // An expectation is itself tested again and again, so there it looks once.
    while (engine.clock.nowMs < endMs && !call.script.readOnly) {
      const leftMs = Math.min(endMs, deadline?.atMs ?? Infinity) - engine.clock.nowMs;
      await call.waitFor((wake) => ((wakeUp = wake), () => undefined), leftMs);
      for (const write of writes.splice(0)) {
        deadline?.see(write);
        if (show(write.verb === 'delete' ? undefined : write.object)) return;
      }
      requireProgress();
    }
  } finally {
    stop();
  }
  fail('timed out waiting for the condition');
}

export default {
  name: 'rollout status',
  usage: ROLLOUT_USAGE,
  summary: 'Let time pass until a Deployment, a DaemonSet or a StatefulSet has rolled out.',
  completes: 'objects',
  flags: {
    ...ROLLOUT_FLAGS,
    watch: { type: 'boolean', short: 'w', help: 'Wait for the end; true by default.' },
    timeout: { type: 'duration', help: 'How long to wait; a simulated hour by default.' },
    revision: { type: 'integer', help: 'Fail if the Deployment is at another revision.' },
  },
  run(call, args): Promise<void> {
    const revision = args.integer('revision') ?? 0;
    if (revision < 0) fail(`revision must be a positive integer: ${revision}`);
    return visitWorkloads(call, args, {
      workload(target): Promise<void> {
        const { id, kind, group } = target.kind;
        if (ROLLING_KINDS.includes(id)) return follow(call, args, target);
        return fail(`no status viewer has been implemented for ${[kind, group].filter(Boolean).join('.')}`);
      },
      controllers: (name) => call.print(rolledOut(name).text),
    });
  },
} satisfies Verb;
