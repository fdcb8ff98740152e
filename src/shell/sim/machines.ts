import { CapiMachines } from '../../controllers/cluster-api/api/kinds';
import { MapiMachines } from '../../controllers/machine-api/api/kinds';
import type { KubeObject } from '../../api/object';
import type { Instance } from '../../cloud/instance';
import type { Invocation } from '../invocation';

type Machine = KubeObject & { spec?: { providerID?: string } };

/** So that the output of `oc get -o name` can be passed on. */
export function bareName(word: string): string {
  return word.slice(word.lastIndexOf('/') + 1);
}

export function allMachines({ world }: Invocation): Machine[] {
  const view = world.api.view();
  return [...view.list(MapiMachines), ...view.list(CapiMachines)];
}

/** The instance of a Machine in either API and any namespace, `namespace` first, or else of a Node. */
export function instanceNamed(call: Invocation, name: string, namespace: string): Instance | undefined {
  const { cloud } = call.world;
  const elsewhere = ({ metadata }: Machine): number => Number(metadata.namespace !== namespace);
  const named = allMachines(call)
    .filter(({ metadata }) => metadata.name === name)
    .sort((a, b) => elsewhere(a) - elsewhere(b));
  return (
    named.map(({ spec }) => cloud.withProviderId(spec?.providerID)).find(Boolean) ??
    cloud.instances().find(({ machine, nodeName }) => machine === name || nodeName === name)
  );
}
