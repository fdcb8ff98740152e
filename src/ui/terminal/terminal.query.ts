import { MAIN_SERVER } from '../../api/key';
import { complete } from '../../shell/complete';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';

/** Where the scenario's own commands last made or changed machines, if that is not where `oc` starts anyway. */
export function terminalProject({ run }: RunContext, { writeCount }: Moment): string | undefined {
  const own = run.trace.writes.filter(
    ({ actor, server, object }) =>
      actor === 'user' && server === MAIN_SERVER && /^Machine(Set|Deployment)$/.test(object.kind),
  );
  const namespace = (own.findLast(({ index }) => index < writeCount) ?? own[0])?.object.metadata.namespace;
  return namespace === run.world.cluster.namespace ? undefined : namespace;
}

/** What the last word of a command line could become. */
export function completions(context: RunContext, moment: Moment, line: string): string[] {
  return complete(line, { world: context.run.world, objects: context.objectsAt(moment) });
}
