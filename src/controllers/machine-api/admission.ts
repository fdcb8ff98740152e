import { PLATFORMS } from '../../platforms';
import type { Installation } from '../../api/installation';
import { aggregate, ApiError } from '../../api/errors';
import { MapiMachines, MapiMachineSets } from './api/kinds';
import { MAPI_CLUSTER_LABEL } from './api/names';
import { readProviderSpec } from './api/provider-spec';
import type { MapiMachine, MapiMachineSet, MapiMachineSpec } from './api/types';
import { hooksText, selectorMismatch } from './api/validation';
import { mergePatch, sameJson, type JsonObject } from '../../api/merge-patch';
import { isDeleting, labelOf } from '../../api/object';
import type { Policy } from '../../api/policy';
import type { View } from '../../api/view';

// openshift/machine-api-operator 951196122, pkg/webhooks: machine_webhook.go and machineset_webhook.go.

const HOOK_STAGES = [
  ['preDrain', 'pre-drain'],
  ['preTerminate', 'pre-terminate'],
] as const;

function refuse(webhook: 'machine' | 'machineset', found: readonly (string | undefined)[]): void {
  const problems = found.filter((problem): problem is string => problem !== undefined);
  if (problems.length === 0) return;

  throw new ApiError(
    'Forbidden',
    `admission webhook "validation.${webhook}.machine.openshift.io" denied the request: ${aggregate(problems)}`,
  );
}

function missingValue(spec: MapiMachineSpec | undefined): string | undefined {
  return spec?.providerSpec?.value ? undefined : 'providerSpec.value: Required value: a value must be provided';
}

function defaultType(spec: MapiMachineSpec | undefined, installation: Installation): JsonObject | undefined {
  const { platform, type } = readProviderSpec(spec, installation.platform);
  if (!platform || type) return undefined;
  const { typeField, machineApi } = PLATFORMS[platform];
  return { providerSpec: { value: { [typeField]: machineApi.defaultType } } };
}

function hooksAddedWhileDeleting(machine: MapiMachine, previous: MapiMachine | undefined): string[] {
  if (!previous || !isDeleting(machine)) return [];
  return HOOK_STAGES.flatMap(([field, stage]) => {
    const before = previous.spec.lifecycleHooks?.[field] ?? [];
    const added = (machine.spec.lifecycleHooks?.[field] ?? []).filter(
      (hook) => !before.some((old) => sameJson(old, hook)),
    );
    if (added.length === 0) return [];
    return [
      `spec.lifecycleHooks.${field}: Forbidden: ${stage} hooks are immutable when machine is marked for deletion: the following hooks are new or changed: ${hooksText(added)}`,
    ];
  });
}

/** The real webhook reads the cluster's name from the Infrastructure object. Here its Machines carry it. */
function clusterName(view: View): string | undefined {
  return labelOf(view.table(MapiMachines).inCreationOrder()[0], MAPI_CLUSTER_LABEL);
}

const MACHINE_WEBHOOKS: Policy<MapiMachine> = {
  kind: MapiMachines,
  admit({ object, previous, installation, view }): MapiMachine {
    if (previous?.spec === object.spec) return object;
    refuse('machine', [missingValue(object.spec), ...hooksAddedWhileDeleting(object, previous)]);
    if (previous) return object;
    const cluster = labelOf(object, MAPI_CLUSTER_LABEL) ?? clusterName(view);
    return mergePatch(object, {
      metadata: { labels: { [MAPI_CLUSTER_LABEL]: cluster } },
      spec: defaultType(object.spec, installation),
    });
  },
};

const MACHINE_SET_WEBHOOKS: Policy<MapiMachineSet> = {
  kind: MapiMachineSets,
  admit({ object, previous, subresource, installation }): MapiMachineSet {
    if (subresource || previous?.spec === object.spec) return object;
    const { selector, template } = object.spec;
    const selectorChanged = previous && !sameJson(previous.spec.selector, selector);
    refuse('machineset', [
      selectorChanged ? 'spec.selector: Forbidden: selector is immutable' : undefined,
      selectorMismatch(object),
      missingValue(template?.spec),
    ]);
    return previous
      ? object
      : mergePatch(object, { spec: { template: { spec: defaultType(template?.spec, installation) } } });
  },
};

export const admission: readonly Policy[] = [MACHINE_WEBHOOKS, MACHINE_SET_WEBHOOKS];
