import { Events } from '../../../api/kinds/core';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { splitAt } from '../../flags';
import { eventsIn, seenText } from '../events';
import { resolveKind } from '../kinds';
import { OUTPUT_FLAGS, printerFor } from '../output';
import { alignColumns } from '../table';

export default {
  name: 'events',
  usage: '[--for TYPE/NAME]',
  summary: 'List Events, oldest first.',
  flags: {
    ...OUTPUT_FLAGS,
    'all-namespaces': { type: 'boolean', short: 'A', help: 'Those of every namespace.' },
    for: { type: 'string', help: 'Only those about this object.' },
    types: { type: 'list', help: 'Only Normal, or only Warning.' },
    'no-headers': { type: 'boolean', help: 'Leave out the header.' },
  },
  run(call, args): void {
    args.limited(0);
    const place = call.place(args);
    const everywhere = args.boolean('all-namespaces');
    const [word, name] = splitAt(args.string('for') ?? '', '/');
    if (word && !name) fail('--for must be in resource/name form');
    const about = word ? resolveKind(call, word, place).kind : undefined;
    const types = args.list('types').map((type) => type.toLowerCase());
    const events = eventsIn(call, place.server, everywhere || about?.clusterScoped ? undefined : place.namespace)
      .filter(({ involvedObject }) => !about || (involvedObject.kind === about.kind && involvedObject.name === name))
      .filter(({ type }) => types.length === 0 || types.includes(String(type).toLowerCase()));
    const printer = printerFor(args);
    if (printer)
      return void (call.stdout += printer(
        events.map((object) => ({ kind: Events, object })),
        false,
      ));
    if (events.length === 0)
      return call.warn(`No events found${everywhere ? '' : ` in ${place.namespace} namespace`}.`);
    const rows = events.map((event) => {
      const { metadata, type, reason, involvedObject, message } = event;
      const seen = seenText(event, call.world.engine.clock);
      return [metadata.namespace, seen, type, reason, `${involvedObject.kind}/${involvedObject.name}`, message].map(
        String,
      );
    });
    const table = [['NAMESPACE', 'LAST SEEN', 'TYPE', 'REASON', 'OBJECT', 'MESSAGE'], ...rows];
    call.stdout += alignColumns(
      table.slice(args.boolean('no-headers') ? 1 : 0).map((row) => row.slice(everywhere ? 0 : 1)),
    );
  },
} satisfies Verb;
