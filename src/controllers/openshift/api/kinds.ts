import type { Condition } from '../../../api/conditions';
import { AGE, conditionColumn, defineKind, type Column, type Kind } from '../../../api/kind';
import type { KubeObject } from '../../../api/object';
import { boolean, conditions, intOrString, labelSelector, object, openObject } from '../../../api/schema';
import type { LabelSelector } from '../../../api/selector';

const CONFIG = { group: 'config.openshift.io', clusterScoped: true, status: 'subresource', partial: true } as const;

function since(type: string): Column {
  return { header: 'SINCE', path: `.status.conditions[?(@.type=="${type}")].lastTransitionTime`, age: true };
}

export const Infrastructures: Kind = defineKind({ ...CONFIG, kind: 'Infrastructure', versions: [{ name: 'v1' }] });

export const ClusterVersions: Kind = defineKind({
  ...CONFIG,
  kind: 'ClusterVersion',
  versions: [
    {
      name: 'v1',
      columns: [
        { header: 'VERSION', path: '.status.history[?(@.state=="Completed")].version' },
        conditionColumn('AVAILABLE', 'Available'),
        conditionColumn('PROGRESSING', 'Progressing'),
        since('Progressing'),
        { header: 'STATUS', path: '.status.conditions[?(@.type=="Progressing")].message' },
      ],
    },
  ],
});

export interface ClusterOperator extends KubeObject {
  status?: { conditions?: Condition[]; versions?: { name: string; version: string }[] };
}

function operatorMessage({ status }: ClusterOperator): string {
  const isNews = ({ type, status: holds }: Condition): boolean =>
    type === 'Available' ? holds !== 'True' : ['Progressing', 'Degraded'].includes(type) && holds === 'True';
  return status?.conditions?.find((condition) => condition.message && isNews(condition))?.message ?? '';
}

export const ClusterOperators: Kind<ClusterOperator> = defineKind<ClusterOperator>({
  ...CONFIG,
  kind: 'ClusterOperator',
  shortNames: ['co'],
  versions: [
    {
      name: 'v1',
      columns: [
        { header: 'VERSION', path: '.status.versions[?(@.name=="operator")].version' },
        conditionColumn('AVAILABLE', 'Available'),
        conditionColumn('PROGRESSING', 'Progressing'),
        conditionColumn('DEGRADED', 'Degraded'),
        since('Available'),
        { header: 'MESSAGE', cell: operatorMessage },
      ],
    },
  ],
});

export interface MachineConfigPool extends KubeObject {
  spec?: { nodeSelector?: LabelSelector; paused?: boolean; configuration?: { name: string } };
  status?: {
    observedGeneration?: number;
    configuration?: { name: string };
    machineCount?: number;
    readyMachineCount?: number;
    updatedMachineCount?: number;
    unavailableMachineCount?: number;
    degradedMachineCount?: number;
    conditions?: Condition[];
  };
}

export const MachineConfigPools: Kind<MachineConfigPool> = defineKind<MachineConfigPool>({
  ...CONFIG,
  group: 'machineconfiguration.openshift.io',
  kind: 'MachineConfigPool',
  shortNames: ['mcp'],
  versions: [
    {
      name: 'v1',
      schema: object({
        spec: openObject({ nodeSelector: labelSelector, paused: boolean, maxUnavailable: intOrString }),
        status: openObject({ conditions }),
      }),
      columns: [
        { header: 'CONFIG', path: '.status.configuration.name' },
        conditionColumn('UPDATED', 'Updated'),
        conditionColumn('UPDATING', 'Updating'),
        conditionColumn('DEGRADED', 'Degraded'),
        { header: 'MACHINECOUNT', path: '.status.machineCount' },
        { header: 'READYMACHINECOUNT', path: '.status.readyMachineCount' },
        { header: 'UPDATEDMACHINECOUNT', path: '.status.updatedMachineCount' },
        { header: 'DEGRADEDMACHINECOUNT', path: '.status.degradedMachineCount' },
        AGE,
      ],
    },
  ],
});
