import { HYPERSHIFT_GROUP } from './names';
import { defaultNodePool, validateHostedCluster, validateNodePool } from './node-pool-rules';
import { HOSTED_CLUSTER_SCHEMA, NODE_POOL_SCHEMA } from './schemas';
import type { HostedCluster, NodePool } from './types';
import { conditionColumn, defineKind, type Column, type Kind } from '../../../api/kind';

function messageColumn(type: string): Column {
  return { header: 'MESSAGE', path: `.status.conditions[?(@.type=="${type}")].message` };
}

export const HostedClusters: Kind<HostedCluster> = defineKind<HostedCluster>({
  group: HYPERSHIFT_GROUP,
  kind: 'HostedCluster',
  shortNames: ['hc', 'hcs'],
  status: 'subresource',
  celRules: true,
  validate: validateHostedCluster,
  versions: [
    {
      name: 'v1beta1',
      schema: HOSTED_CLUSTER_SCHEMA,
      columns: [
        { header: 'VERSION', path: '.status.version.history[?(@.state=="Completed")].version' },
        { header: 'KUBECONFIG', path: '.status.kubeconfig.name' },
        { header: 'PROGRESS', path: '.status.version.history[0].state' },
        conditionColumn('AVAILABLE', 'Available'),
        conditionColumn('PROGRESSING', 'Progressing'),
        messageColumn('Available'),
      ],
    },
  ],
});

export const NodePools: Kind<NodePool> = defineKind<NodePool>({
  group: HYPERSHIFT_GROUP,
  kind: 'NodePool',
  shortNames: ['np', 'nps'],
  status: 'subresource',
  scalable: true,
  celRules: true,
  defaults: defaultNodePool,
  validate: validateNodePool,
  versions: [
    {
      name: 'v1beta1',
      schema: NODE_POOL_SCHEMA,
      columns: [
        { header: 'CLUSTER', path: '.spec.clusterName' },
        { header: 'DESIRED NODES', path: '.spec.replicas' },
        { header: 'CURRENT NODES', path: '.status.replicas' },
        conditionColumn('AUTOSCALING', 'AutoscalingEnabled'),
        conditionColumn('AUTOREPAIR', 'AutorepairEnabled'),
        { header: 'VERSION', path: '.status.version' },
        conditionColumn('UPDATINGVERSION', 'UpdatingVersion'),
        conditionColumn('UPDATINGCONFIG', 'UpdatingConfig'),
        messageColumn('Ready'),
      ],
    },
  ],
});
