import type { Kind } from '../../../api/kind';
import { bound } from '../../../engine/copy';
import { formatDuration } from '../../../engine/duration';
import type { Runner } from '../../../runtime/runner';
import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import type { Invocation } from '../../invocation';
import { kindsNamed } from '../../oc/kinds';
import { FOR_FLAG, runnerNamed, subjectOf } from '../controllers';

/** A bare `Machine` slows that kind in both APIs, so it is right for whichever the controller reads. */
function kindsToSlow({ world }: Invocation, word: string): Kind[] {
  const kinds = kindsNamed(world, word);
  const choices = new Set(world.api.catalog.all().map(({ kind }) => kind));
  if (kinds.length === 0) failUnknown('kind', word, [...choices].sort());
  return kinds.filter(({ kind }) => kind === kinds[0]?.kind);
}

function slow(runners: readonly Runner[], kinds: readonly Kind[], byMs: number): void {
  for (const { id } of kinds) for (const { process } of runners) process.cache.lag(id, byMs);
}

export default {
  name: 'lag',
  usage: 'CONTROLLER --kind K --by D [--for D]',
  summary: "Make a controller's view of one kind run late.",
  completes: 'controllers',
  flags: {
    kind: { type: 'list', completes: 'kinds', help: 'The kind, such as Machine or machineset.m.' },
    by: { type: 'span', help: 'How late; 0 ends the lag.' },
    ...FOR_FLAG,
  },
  run(call, args): void {
    const runner = runnerNamed(call, args.limited(1)[0]);
    const byMs = args.milliseconds('by') ?? fail('--by is required, such as --by 5s');
    if (!args.has('kind')) fail('--kind is required, such as --kind Machine');
    const groups = args.list('kind').map((word) => kindsToSlow(call, word));
    const partner = call.world.runners.get(runner.controller.sharesCacheWith ?? '');
    const runners = partner ? [runner, partner] : [runner];
    call.willWrite();
    for (const kinds of groups) {
      const [subject, slot] = [subjectOf(runner), `lag ${kinds.map(({ id }) => id).join()}`];
      const label = `sees ${kinds[0]?.kind} ${formatDuration(byMs)} late`;
      if (byMs === 0) call.world.faults.end(subject, slot);
      else
        call.world.faults.add({ subject, slot, label, forMs: args.milliseconds('for') }, (): (() => void) => {
          slow(runners, kinds, byMs);
          return bound(slow, undefined, runners, kinds, 0);
        });
    }
  },
} satisfies Verb;
