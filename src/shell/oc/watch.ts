import { served } from '../../api/kind';
import type { Write } from '../../api/object';
import { matches } from '../../api/selector';
import { fail } from '../failure';
import type { Arguments } from '../flags';
import { LONGEST_WAIT_MS, type Invocation } from '../invocation';
import { tableOptions } from './listing';
import type { Printer } from './output';
import { fieldFilter, parseLabelSelector } from './selectors';
import { alignColumns, tableRows } from './table';
import type { Query, Target } from './targets';

const EVENT_TYPES = { create: 'ADDED', update: 'MODIFIED', delete: 'DELETED' } as const;

/** Prints `initial`, then each change. A pipeline does not stream, so it ends when its time is up or the run has settled. */
export async function watch(
  call: Invocation,
  args: Arguments,
  queries: Query[],
  initial: Target[],
  printer: Printer | undefined,
): Promise<void> {
  const [query] = queries;
  if (!query || queries.length > 1) return fail('you may only specify a single resource type or name to watch');
  const { api, engine } = call.world;
  const { kind, version, server, namespace, name } = query;
  const [selector, hasFields] = [parseLabelSelector(args.string('selector') ?? ''), fieldFilter(query, args)];
  const rows: string[][] = [];
  const texts: string[] = [];
  const show = (target: Target, type: string): void => {
    if (printer) return void texts.push(printer([target], true));
    const [header = [], row = []] = tableRows([target], engine.clock, tableOptions(args, queries));
    const typed = args.boolean('output-watch-events');
    if (rows.length === 0 && !args.boolean('no-headers')) rows.push(typed ? ['EVENT', ...header] : header);
    rows.push(typed ? [type, ...row] : row);
  };
  const writes: Write[] = [];
  const concerns = ({ object, ...write }: Write): boolean =>
    write.server === server &&
    write.kind === kind.id &&
    (namespace ?? object.metadata.namespace) === object.metadata.namespace &&
    (name ?? object.metadata.name) === object.metadata.name &&
    matches(selector, object.metadata.labels) &&
    hasFields(object);
  if (!args.boolean('watch-only')) for (const target of initial) show(target, EVENT_TYPES.create);
  const timeoutMs = args.milliseconds('timeout') ?? args.milliseconds('request-timeout');
  const endMs = engine.clock.nowMs + (timeoutMs || LONGEST_WAIT_MS);
  const untilSettled = !timeoutMs && !call.script.deadline;
  let wakeUp = (): void => undefined;
  const stop = api.onWrite((write) => void (concerns(write) && writes.push(write) && wakeUp()));
  if (untilSettled) engine.clock.onceSettled(() => wakeUp());
  try {
    while (engine.clock.nowMs < endMs && !(untilSettled && engine.clock.settled)) {
      await call.waitFor((wake) => ((wakeUp = wake), () => undefined), endMs - engine.clock.nowMs);
      for (const { object, verb } of writes.splice(0))
        show({ kind, version, server, object: served(kind, version, object) }, EVENT_TYPES[verb]);
      if (untilSettled && !engine.clock.settled) engine.clock.onceSettled(() => wakeUp());
    }
  } finally {
    stop();
    call.stdout += alignColumns(rows) + joined(texts, args);
  }
}

function joined(texts: string[], args: Arguments): string {
  const format = args.string('output') ?? '';
  const headed = format.startsWith('custom-columns') && !args.boolean('no-headers');
  const parts = texts.map((text, at) => (headed && at > 0 ? text.slice(text.indexOf('\n') + 1) : text));
  return parts.join(format === 'yaml' ? '---\n' : '');
}
