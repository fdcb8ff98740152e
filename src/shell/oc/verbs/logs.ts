import { parseKey } from '../../../api/key';
import { Pods } from '../../../api/kinds/workloads';
import type { KubeObject, Trace } from '../../../api/object';
import type { LogLine } from '../../../engine/trace';
import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import type { Invocation } from '../../invocation';
import { bareName } from '../../sim/machines';
import { KEEP_REAL_LOGS, WORKLOADS } from '../log-sources';

/** Fails if a pod has that name, or belongs to a workload or an app of that name. */
function refuseWorkload({ api }: Invocation['world'], name: string): undefined {
  const isNamed = ({ metadata }: KubeObject): boolean =>
    metadata.name === name ||
    metadata.name.startsWith(`${name}-`) ||
    Object.values(metadata.labels ?? {}).includes(name);
  if (api.servers.some((server) => api.view(server).list(Pods).some(isNamed)))
    fail(
      `"${name}" is a workload, and its pods have no logs here, since no container runs. Try oc describe or oc events.`,
    );
}

function controllersOf(
  { world }: Invocation,
  word: string,
  container: string | undefined,
  all: boolean,
): readonly string[] {
  const name = bareName(word);
  if (world.runners.has(name)) return [name];
  const [, containers] =
    Object.entries(WORKLOADS).find(([workload]) => name === workload || name.startsWith(`${workload}-`)) ??
    refuseWorkload(world, name) ??
    failUnknown('controller', name, [...[...world.runners.keys()].sort(), ...Object.keys(WORKLOADS)]);
  if (all) return Object.values(containers).flat();
  const names = Object.keys(containers);
  const chosen = container ?? names[0] ?? '';
  return names.includes(chosen) ? (containers[chosen] ?? []) : failUnknown('container', chosen, names);
}

/** Under a real workload's name, lines that follow the real log stand alone. */
function narrated({ world }: Invocation, word: string, controllers: readonly string[]): readonly string[] {
  const byOwnName = world.runners.has(bareName(word)) && !controllers.includes('autoscaler');
  return byOwnName || !controllers.some((name) => KEEP_REAL_LOGS.includes(name)) ? controllers : [];
}

/** The decisions of a controller, in the playground's words. */
function decisions({ reconciles }: Trace, controllers: readonly string[]): LogLine[] {
  return reconciles
    .filter(({ controller }) => controllers.includes(controller))
    .flatMap(({ controller, key, path }) =>
      path.flatMap(({ atMs, notes = [] }) =>
        notes.map(({ rule, facts }): LogLine => ({
          atMs,
          controller,
          key,
          level: 'info',
          text: `${parseKey(key).name}: ${rule.say(facts)}`,
        })),
      ),
    );
}

export default {
  name: 'logs',
  usage: 'CONTROLLER | deploy/NAME [-c CONTAINER] | POD [CONTAINER]',
  summary: 'Print the log of a simulated controller, by its own name or that of its real Deployment or pod.',
  completes: 'controllers',
  flags: {
    container: { type: 'string', short: 'c', help: 'The container, such as machine-controller.' },
    'all-containers': { type: 'boolean', help: 'Every container.' },
    selector: {
      type: 'string',
      short: 'l',
      help: 'A label whose value is the name, such as k8s-app=cluster-autoscaler.',
    },
    tail: { type: 'integer', help: 'Only the last lines.' },
    since: { type: 'duration', help: 'Only lines newer than this.' },
    timestamps: { type: 'boolean', help: 'Begin each line with its full time.' },
    follow: { type: 'boolean', short: 'f', help: 'First let the run settle.' },
  },
  async run(call, args): Promise<void> {
    const [word = args.string('selector')?.split('=').at(-1), container = args.string('container')] = args.limited(2);
    const named = word ?? fail('name a controller, such as: oc logs capi-machineset');
    const controllers = controllersOf(call, named, container, args.boolean('all-containers'));
    const { clock, trace } = call.world.engine;
    call.reads('*');
    for (const controller of controllers) call.shown.push({ what: 'log', controller });
    const fromMs = clock.nowMs - (args.milliseconds('since') || Infinity);
    if (args.boolean('follow')) await call.settle(call.world.settings.settleMs);
    const lines = [
      ...trace.logs.filter(({ controller }) => controllers.includes(controller)),
      ...decisions(trace, narrated(call, named, controllers)),
    ]
      .filter(({ atMs }) => atMs >= fromMs)
      .sort((a, b) => a.atMs - b.atMs);
    const tail = args.integer('tail') ?? -1;
    for (const { atMs, level, controller, text } of tail < 0 ? lines : lines.slice(Math.max(0, lines.length - tail))) {
      const time = new Date(clock.epochMs + atMs).toISOString();
      const header = `${level.charAt(0).toUpperCase()}${time.slice(5, 7)}${time.slice(8, 10)} ${time.slice(11, 23)}000`;
      call.print(`${args.boolean('timestamps') ? `${time} ` : ''}${header}       1 ${controller}] ${text}`);
    }
  },
} satisfies Verb;
