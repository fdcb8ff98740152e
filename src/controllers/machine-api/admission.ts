import { PLATFORMS } from '../../platforms';
import type { Installation } from '../../api/installation';
import { aggregate, ApiError } from '../../api/errors';
import { MapiMachines, MapiMachineSets } from './api/kinds';
import { MAPI_CLUSTER_LABEL } from './api/names';
import { readProviderSpec } from './api/provider-spec';
import type { MapiMachine, MapiMachineSet, MapiMachineSpec, MapiObject } from './api/types';
import { hooksText, selectorMismatch } from './api/validation';
import { fieldsOf, mergePatch, sameJson, type JsonObject } from '../../api/merge-patch';
import { isDeleting, labelOf } from '../../api/object';
import type { AdmissionRequest, Policy } from '../../api/policy';
import type { View } from '../../api/view';
import { CLUSTER_NAME } from '../../platforms/platform';
import { changesIn } from './spec-changes/changes';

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

/** `cluster` names the networks that a spec leaves out. */
export function defaultedProvider(
  spec: MapiMachineSpec | undefined,
  cluster: string | undefined,
  { platform: fallback, profile }: Installation,
): JsonObject | undefined {
  const value = spec?.providerSpec?.value;
  const { platform, type } = readProviderSpec(spec, fallback);
  if (!value || !platform) return undefined;
  const { typeField, machineApi, region } = PLATFORMS[platform];
  const { namesUserData } = machineApi;
  const has = changesIn(profile);
  const unnamed = !fieldsOf(value.userDataSecret).name;
  const getsName =
    !value.userDataSecret || (unnamed && (namesUserData === 'always' || (namesUserData && has('namesUserData'))));
  const filled = {
    ...machineApi.defaults?.(value, { cluster: cluster ?? CLUSTER_NAME, region }, has),
    ...(!type && { [typeField]: machineApi.defaultType }),
    ...(getsName && { userDataSecret: { name: 'worker-user-data' } }),
  };
  return { providerSpec: { value: filled } };
}

/**
 * Sends the warnings, and gives the problems. Upstream also checks a `providerSpec` that a write leaves alone, which
 * on a real cluster has passed before. Here it may have been loaded in part.
 */
export function providerProblems(
  spec: MapiMachineSpec | undefined,
  before: MapiMachineSpec | undefined,
  { installation, warn }: Pick<AdmissionRequest<MapiObject>, 'installation' | 'warn'>,
): string[] {
  const value = spec?.providerSpec?.value;
  if (!value) return ['providerSpec.value: Required value: a value must be provided'];
  if (sameJson(value, before?.providerSpec?.value)) return [];
  const { platform } = readProviderSpec(spec, installation.platform);
  const findings = platform && PLATFORMS[platform].machineApi.validate?.(value, changesIn(installation.profile));
  for (const warning of findings?.warnings ?? []) warn(warning);
  return findings?.problems ?? [];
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
  admit(request): MapiMachine {
    const { object, previous, installation, view } = request;
    if (previous?.spec === object.spec) return object;
    const cluster = labelOf(object, MAPI_CLUSTER_LABEL) ?? clusterName(view);
    const machine = previous
      ? object
      : mergePatch(object, {
          metadata: { labels: { [MAPI_CLUSTER_LABEL]: cluster } },
          spec: defaultedProvider(object.spec, cluster, installation),
        });
    refuse('machine', [
      ...hooksAddedWhileDeleting(machine, previous),
      ...providerProblems(machine.spec, previous?.spec, request),
    ]);
    return machine;
  },
};

const MACHINE_SET_WEBHOOKS: Policy<MapiMachineSet> = {
  kind: MapiMachineSets,
  admit(request): MapiMachineSet {
    const { object, previous, subresource, installation } = request;
    if (subresource || previous?.spec === object.spec) return object;
    const { selector, template } = object.spec;
    const spec = previous
      ? undefined
      : defaultedProvider(template?.spec, template?.metadata?.labels?.[MAPI_CLUSTER_LABEL], installation);
    const set = spec ? mergePatch(object, { spec: { template: { spec } } }) : object;
    const selectorChanged = previous && !sameJson(previous.spec.selector, selector);
    refuse('machineset', [
      selectorChanged ? 'spec.selector: Forbidden: selector is immutable' : undefined,
      selectorMismatch(set),
      ...providerProblems(set.spec.template?.spec, previous?.spec.template?.spec, request),
    ]);
    return set;
  },
};

export const admission: readonly Policy[] = [MACHINE_WEBHOOKS, MACHINE_SET_WEBHOOKS];
