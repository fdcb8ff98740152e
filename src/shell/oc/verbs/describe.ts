import type { Verb } from '../../command';
import { describe } from '../describe/description';
import { FILE_FLAGS } from '../files';
import {
  fetchTargets,
  lookUp,
  noResourcesText,
  readQueries,
  SELECTOR_FLAGS,
  showContent,
  type Target,
} from '../targets';

export default {
  name: 'describe',
  usage: 'TYPE [NAME-PREFIX…] | TYPE/NAME… | -f FILE',
  summary: 'Print the details of objects, and their Events.',
  completes: 'objects',
  flags: {
    ...FILE_FLAGS,
    ...SELECTOR_FLAGS,
    'show-events': { type: 'boolean', help: 'Print Events; true by default.' },
  },
  async run(call, args): Promise<void> {
    const queries = await readQueries(call, args, { lists: true });
    const targets = queries.flatMap((query): Target[] => {
      const exact = lookUp(call, args, query);
      if (exact.length > 0) return exact;
      const all = lookUp(call, args, { ...query, name: undefined });
      const begun = all.filter(({ object }) => object.metadata.name.startsWith(query.name ?? ''));
      return begun.length > 0 ? begun : (call.attempt(() => fetchTargets(call, args, query)) ?? []);
    });
    if (targets.length === 0 && call.exitCode === 0) call.warn(noResourcesText(queries));
    showContent(call, targets);
    call.stdout += targets.map((target) => describe(call, target, args.boolean('show-events', true))).join('\n\n');
  },
} satisfies Verb;
