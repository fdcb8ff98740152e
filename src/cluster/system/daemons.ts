import type { Client } from '../../api/client';
import { MAIN_SERVER } from '../../api/key';
import { Namespaces } from '../../api/kinds/core';
import { DaemonSets } from '../../api/kinds/workloads';
import type { Write } from '../../api/object';
import { bound } from '../../engine/copy';
import type { Site } from '../starting-cluster';
import { install, manifestOf, type SystemWorkload } from './workload';

/**
 * Two pods carry the requests of a worker's fifteen, as a published `oc describe node` of OpenShift 4.15 on AWS
 * lists them: the first those of the network, and the second the rest, with `dns-default` and `ingress-canary`.
 */
export const OPENSHIFT_DAEMONS: readonly SystemWorkload[] = [
  {
    namespace: 'openshift-ovn-kubernetes',
    name: 'ovnkube-node',
    labels: { app: 'ovnkube-node' },
    cpu: '130m',
    memory: '1840Mi',
  },
  {
    namespace: 'openshift-monitoring',
    name: 'node-exporter',
    labels: { 'app.kubernetes.io/name': 'node-exporter' },
    cpu: '194m',
    memory: '558Mi',
  },
];

/** kubeadm's add-on, and the network of Cluster API's quick start. */
export const KUBEADM_DAEMONS: readonly SystemWorkload[] = [
  { namespace: 'kube-system', name: 'kube-proxy', labels: { 'k8s-app': 'kube-proxy' }, cpu: '0', memory: '0' },
  { namespace: 'kube-system', name: 'calico-node', labels: { 'k8s-app': 'calico-node' }, cpu: '250m', memory: '0' },
];

export function installDaemons(client: Client, daemons: readonly SystemWorkload[]): void {
  for (const daemon of daemons)
    install(
      client,
      DaemonSets,
      manifestOf(daemon, {
        priorityClassName: 'system-node-critical',
        tolerations: [{ operator: 'Exists' }],
        terminationGracePeriodSeconds: 1,
      }),
    );
}

function onHostedNamespace(this: Client, { server, kind, verb, object }: Write): void {
  if (kind !== Namespaces.id || verb !== 'create' || server === MAIN_SERVER) return;
  if (object.metadata.name === 'kube-system')
    this.api.engine.clock.after(0, () => installDaemons(this.on(server), OPENSHIFT_DAEMONS));
}

/** A hosted cluster gets its own, as soon as its API server has `kube-system`. */
export function installHostedDaemons({ api, installer }: Site): void {
  api.onWrite(bound(onHostedNamespace, installer));
}
