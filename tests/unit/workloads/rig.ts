import { Nodes } from '../../../src/api/kinds/node';
import { Deployments, isPodReady, Jobs, Pods } from '../../../src/api/kinds/workloads';
import { reportReadiness } from '../../../src/cloud/kubelet';
import { makeWorld } from '../../support/world';

export function template(app: string, spec: Record<string, any> = {}, container: Record<string, any> = {}) {
  const containers = [{ name: 'main', image: 'app:1', resources: { requests: { cpu: '1' } }, ...container }];
  return { metadata: { labels: { app } }, spec: { containers, ...spec } };
}

/** A cluster that has only these Ready Nodes of 4 cores, created in the order given. */
export function withNodes(...names: string[]) {
  const rig = makeWorld();
  const { user, view, world, clock } = rig;
  const addNode = (name: string, allocatable: Record<string, string> = {}) =>
    user.create(Nodes, {
      metadata: { name, labels: { 'kubernetes.io/hostname': name } },
      spec: { providerID: `test:///${name}` },
      status: {
        allocatable: { cpu: '4', memory: '16Gi', pods: '250', ...allocatable },
        conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: clock.timestamp() }],
      },
    });
  for (const name of names) addNode(name);
  rig.settle();
  const pods = () => view.table(Pods).inCreationOrder();
  return {
    ...rig,
    addNode,
    pods,
    hosts: () => pods().map((pod) => pod.spec.nodeName ?? 'pending'),
    readyCount: () => pods().filter(isPodReady).length,
    setReady: (name: string, status: any) => reportReadiness(world.api, user.server, name, status, user.origin),
    deploy: (name: string, replicas: number, podTemplate: any = template(name), more: Record<string, any> = {}) =>
      user.create(Deployments, {
        metadata: { name },
        spec: { replicas, selector: { matchLabels: { app: name } }, template: podTemplate, ...more },
      }),
    runJob: (script: string, spec: Record<string, any> = {}) =>
      user.create(Jobs, {
        metadata: { name: 'work' },
        spec: { template: template('work', { restartPolicy: 'Never' }, { command: ['sh', '-c', script] }), ...spec },
      }),
  };
}
