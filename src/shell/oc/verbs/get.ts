import { subresourceOf } from '../../../api/rest/endpoint';
import type { Verb } from '../../command';
import { FILE_FLAGS } from '../files';
import { sortTargets, tablesText } from '../listing';
import { OUTPUT_FLAGS, printerFor } from '../output';
import { fetchTargets, noResourcesText, readQueries, SELECTOR_FLAGS, showContent, type Target } from '../targets';
import { watch } from '../watch';
import { SUBRESOURCE_FLAGS, subresourceFlag } from '../writer';

const SCALE_COLUMNS = [
  { header: 'DESIRED', path: '.spec.replicas' },
  { header: 'AVAILABLE', path: '.status.replicas' },
];

export default {
  name: 'get',
  usage: 'TYPE[,TYPE] [NAME…] | TYPE/NAME… | -f FILE',
  summary: 'Print objects.',
  completes: 'objects',
  flags: {
    ...OUTPUT_FLAGS,
    ...FILE_FLAGS,
    ...SELECTOR_FLAGS,
    ...SUBRESOURCE_FLAGS,
    'no-headers': { type: 'boolean', help: 'Leave out the header.' },
    'show-labels': { type: 'boolean', help: 'Add a column with all labels.' },
    'show-kind': { type: 'boolean', help: 'Put the kind before each name.' },
    'label-columns': { type: 'list', short: 'L', help: 'Add a column for each of these labels.' },
    'sort-by': { type: 'string', help: 'Sort by a JSONPath, such as .metadata.creationTimestamp.' },
    'ignore-not-found': { type: 'boolean', help: 'Print nothing for an object that does not exist.' },
    watch: {
      type: 'boolean',
      short: 'w',
      help: 'Print changes too, until the run has settled or --timeout has passed.',
    },
    'watch-only': { type: 'boolean', help: 'Print only the changes.' },
    'output-watch-events': { type: 'boolean', help: 'Say in a table what each change was.' },
    timeout: { type: 'duration', help: 'How long to watch.' },
    'request-timeout': { type: 'duration', help: 'How long to watch.' },
    'chunk-size': { type: 'integer', inert: true, help: 'How many objects to fetch at a time.' },
  },
  async run(call, args): Promise<void> {
    const printer = printerFor(args);
    const queries = await readQueries(call, args, { lists: true });
    const subresource = subresourceFlag(args);
    const shown = (target: Target): Target => ({
      ...target,
      object: subresourceOf(target, target.object, subresource),
      version: subresource === 'scale' ? { name: 'v1', columns: SCALE_COLUMNS } : target.version,
    });
    const found = queries.flatMap((query) => call.attempt(() => fetchTargets(call, args, query).map(shown)) ?? []);
    const targets = sortTargets(found, args.string('sort-by'), !printer);
    if (printer && args.string('output') !== 'name') showContent(call, targets);
    if ((args.boolean('watch') || args.boolean('watch-only')) && call.exitCode === 0)
      return watch(call, args, queries, targets, printer);
    if (targets.length === 0 && (call.exitCode !== 0 || args.boolean('ignore-not-found'))) return;
    if (printer) call.stdout += printer(targets, queries.length === 1 && queries[0]?.name !== undefined);
    else if (targets.length > 0) call.stdout += tablesText(call, args, queries, targets);
    else call.warn(noResourcesText(queries));
  },
} satisfies Verb;
