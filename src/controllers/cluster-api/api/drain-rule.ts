import { invalidValue } from '../../../api/errors';
import { AGE, defineKind, type Kind } from '../../../api/kind';
import type { KubeObject } from '../../../api/object';
import { arrayOf, integer, labelSelector, object, oneOf } from '../../../api/schema';
import type { LabelSelector } from '../../../api/selector';
import { servesV1beta2 } from './kinds';
import { CAPI_GROUP } from './names';

export interface DrainBehavior {
  behavior: 'Drain' | 'Skip' | 'WaitCompleted';
  order?: number;
}

export interface MachineDrainRule extends KubeObject {
  spec: {
    drain: DrainBehavior;
    machines?: { selector?: LabelSelector; clusterSelector?: LabelSelector }[];
    pods?: { selector?: LabelSelector; namespaceSelector?: LabelSelector }[];
  };
}

const spec = object(
  {
    drain: object({ behavior: oneOf('Drain', 'Skip', 'WaitCompleted'), order: integer }, ['behavior']),
    machines: arrayOf(object({ selector: labelSelector, clusterSelector: labelSelector })),
    pods: arrayOf(object({ selector: labelSelector, namespaceSelector: labelSelector })),
  },
  ['drain'],
);

const version = {
  schema: object({ spec }, ['spec']),
  columns: [{ header: 'BEHAVIOR', path: '.spec.drain.behavior' }, { header: 'ORDER', path: '.spec.drain.order' }, AGE],
};

/** Cluster API v1.11.3, api/core/v1beta2/machinedrainrules_types.go. */
export const MachineDrainRules: Kind<MachineDrainRule> = defineKind<MachineDrainRule>({
  group: CAPI_GROUP,
  kind: 'MachineDrainRule',
  versions: [
    { ...version, name: 'v1beta2', servedBy: servesV1beta2 },
    { ...version, name: 'v1beta1', servedBy: (profile) => profile.atLeast('capi', '1.9') },
  ],
  validate({ spec: rule }, { profile }) {
    const unknown = rule.drain.behavior === 'WaitCompleted' && !profile.atLeast('capi', '1.10');
    const repeated = (['machines', 'pods'] as const).filter((field) => {
      const entries = (rule[field] ?? []).map((entry) => JSON.stringify(entry));
      return new Set(entries).size < entries.length;
    });
    return [
      ...(unknown
        ? ['spec.drain.behavior: Unsupported value: "WaitCompleted": supported values: "Drain", "Skip"']
        : []),
      ...repeated.map((field) => invalidValue(`spec.${field}`, 'array', `entries in ${field} must be unique`)),
    ];
  },
});
