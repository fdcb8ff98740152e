import { parseAllDocuments } from 'yaml';
import { CapiMachines } from '../../../src/controllers/cluster-api/api/kinds';
import { KubeadmConfigTemplates } from '../../../src/controllers/cluster-api/api/bootstrap';
import { mergePatch } from '../../../src/api/merge-patch';
import { reportReadiness } from '../../../src/cloud/kubelet';
import { fixture } from '../../support/play';
import { makeWorld } from '../../support/world';

/** A cluster whose MachineDeployment has three running workers. `machineSpec` is merged into its template. */
export function withWorkers(machineSpec: Record<string, any> = {}, settings: Record<string, any> = {}) {
  const rig = makeWorld({ cluster: 'cluster-api', ...settings });
  const { user, view, world } = rig;
  const text = fixture('samples/06-machinedeployment-v1beta2.yaml').replaceAll('finch', 'demo');
  user.create(KubeadmConfigTemplates, { metadata: { name: 'demo-md-0', namespace: 'default' } });
  for (const document of parseAllDocuments(text)) {
    const manifest = mergePatch(document.toJS(), { metadata: { namespace: 'default' } });
    const spec = manifest.kind === 'MachineDeployment' ? { replicas: 3, template: { spec: machineSpec } } : {};
    user.create(world.api.catalog.of(manifest)!, mergePatch(manifest, { spec }));
  }
  rig.settle();
  const workers = view.list(CapiMachines);
  return {
    ...rig,
    workers,
    setReady: (index: number, status: any) =>
      reportReadiness(world.api, user.server, workers[index].status!.nodeRef!.name, status, user.origin),
  };
}
