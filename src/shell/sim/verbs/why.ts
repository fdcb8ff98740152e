import { notFound } from '../../../api/errors';
import { keyFor, keyOf, parseKey, type Key } from '../../../api/key';
import { explain } from '../../../cluster/why/explain';
import { Records } from '../../../cluster/why/records';
import { explanationText } from '../../../cluster/why/text';
import type { Verb } from '../../command';
import { Failure, refusalText } from '../../failure';
import { PLACE_FLAGS } from '../../invocation';
import { lookUp, noResourcesText, readQueries, SELECTOR_FLAGS, type Query } from '../../oc/targets';

/** The same name in the other machine API, or in another namespace or cluster, is the usual slip. */
function missing(records: Records, { kind, name = '' }: Query): Failure {
  const hints = records
    .keysNamed(name)
    .map(parseKey)
    .filter((other) => other.kind.split('.')[0] === kind.plural)
    .map(({ kind: id, namespace, server }) => {
      return `\nDid you mean: sim why ${id}/${name}${namespace && ` -n ${namespace}`} --context ${server}`;
    });
  return new Failure(refusalText(notFound(kind, name)) + hints.join(''));
}

export default {
  name: 'why',
  usage: 'KIND/NAME',
  summary: 'Say why an object is as it is, or what it is waiting for. It may be gone.',
  completes: 'objects',
  flags: {
    ...PLACE_FLAGS,
    ...SELECTOR_FLAGS,
    brief: { type: 'boolean', help: 'Only the short answer, of at most three sentences.' },
  },
  async run(call, args): Promise<void> {
    call.reads('*');
    const queries = await readQueries(call, args, { lists: true });
    const { trace, clock } = call.world.engine;
    const records = new Records(call.world.model);
    const asked = queries.flatMap((query): [Key, Query][] =>
      query.name === undefined
        ? lookUp(call, args, query).map(({ object }) => [keyOf(query.kind, object, query.server), query])
        : [[keyFor(query.kind, query.namespace, query.name, query.server), query]],
    );
    if (asked.length === 0) call.warn(noResourcesText(queries));
    for (const [key, query] of asked) {
      const explanation = explain(records, key, { atMs: clock.nowMs, writeCount: trace.writes.length });
      if (!explanation) throw missing(records, query);
      call.shown.push({ what: 'reasons', key });
      if (asked.length > 1) call.print(`${call.stdout && '\n'}== ${explanation.kind} ${explanation.name} ==`);
      call.print(explanationText(explanation, args.boolean('brief')));
    }
  },
} satisfies Verb;
