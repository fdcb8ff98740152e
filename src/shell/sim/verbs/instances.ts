import type { Instance } from '../../../cloud/instance';
import { compareText } from '../../../engine/order';
import type { Verb } from '../../command';
import { alignColumns } from '../../oc/table';
import { allMachines } from '../machines';

/** The lone control-plane Node of a self-managed cluster never had a Machine, and so is not left over. */
function isScenery({ role, origin }: Instance): boolean {
  return role === 'control-plane' && origin.actor === 'installer';
}

export default {
  name: 'instances',
  usage: '',
  summary: "List the cloud's instances. One whose MACHINE is <none> is left over.",
  flags: { 'no-headers': { type: 'boolean', help: 'Leave out the header.' } },
  run(call, args): void {
    args.limited(0);
    call.reads('*');
    // A Machine learns its provider id a moment after the launch.
    const owners = new Map(
      allMachines(call).map(({ metadata, spec }) => [spec?.providerID ?? metadata.name, metadata.name]),
    );
    const rows = call.world.cloud
      .instances()
      .flatMap((instance) => {
        const { providerId, type, zone, state, machine } = instance;
        const owner = owners.get(providerId) ?? owners.get(machine);
        if (!owner && isScenery(instance)) return [];
        return [[providerId.slice(providerId.lastIndexOf('/') + 1), type, zone || '<none>', state, owner ?? '<none>']];
      })
      .sort((a, b) => compareText(a.at(-1) ?? '', b.at(-1) ?? ''));
    const header = ['ID', 'TYPE', 'ZONE', 'STATE', 'MACHINE'];
    call.stdout = alignColumns(args.boolean('no-headers') ? rows : [header, ...rows]);
  },
} satisfies Verb;
