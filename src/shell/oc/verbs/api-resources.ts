import { preferredVersion } from '../../../api/kind';
import { apiVersionOfResource } from '../../../api/rest/resource';
import { compareText } from '../../../engine/order';
import type { Verb } from '../../command';
import { alignColumns } from '../table';

export default {
  name: 'api-resources',
  usage: '',
  summary: 'List the kinds that the cluster serves.',
  flags: {
    'api-group': { type: 'string', help: 'Only those of this group.' },
    namespaced: { type: 'boolean', help: 'Only those that are in a namespace, or are not.' },
    'no-headers': { type: 'boolean', help: 'Leave out the header.' },
    output: { type: 'string', short: 'o', choices: ['name'], help: 'Print only the names.' },
  },
  run(call, args): void {
    const { api } = call.world;
    const { server, namespace } = call.place(args);
    call.reads('*');
    const kinds = api.catalog
      .all()
      .filter(({ group }) => group === (args.string('api-group') ?? group))
      .filter(({ clusterScoped }) => args.boolean('namespaced', !clusterScoped) === !clusterScoped)
      .sort((a, b) => compareText(a.group, b.group) || compareText(a.plural, b.plural));
    if (args.has('output')) return kinds.forEach(({ id }) => call.print(id));
    const rows = kinds.map((kind) => {
      const apiVersion = apiVersionOfResource({
        kind,
        version: preferredVersion(kind, api.profileOf(server, namespace)),
      });
      return [kind.plural, kind.shortNames?.join() ?? '', apiVersion, String(!kind.clusterScoped), kind.kind];
    });
    const header = ['NAME', 'SHORTNAMES', 'APIVERSION', 'NAMESPACED', 'KIND'];
    call.stdout += alignColumns(args.boolean('no-headers') ? rows : [header, ...rows]);
  },
} satisfies Verb;
