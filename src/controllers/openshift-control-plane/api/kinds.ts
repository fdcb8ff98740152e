import { invalidValue } from '../../../api/errors';
import { keyFor, type Key } from '../../../api/key';
import { AGE, defineKind, type Kind, type WriteContext } from '../../../api/kind';
import { sameJson, withDefaults } from '../../../api/merge-patch';
import {
  conditions,
  integer,
  labelSelector,
  object,
  oneOf,
  openObject,
  string,
  templateMeta,
} from '../../../api/schema';
import { ALL_PLATFORMS } from '../../../platforms';
import { MACHINE_SPEC_SCHEMA } from '../../machine-api/api/kinds';
import {
  MAPI_CLUSTER_LABEL,
  MAPI_GROUP,
  MAPI_NAMESPACE,
  MAPI_ROLE_LABEL,
  MAPI_TYPE_LABEL,
} from '../../machine-api/api/names';
import { DEFAULT_REPLICAS, MACHINE_TYPE, SET_NAME, TEMPLATE_PATH } from './names';
import type { ControlPlaneSet, Etcd, MasterTemplate } from './types';

// openshift/api, machine/v1/types_controlplanemachineset.go, as cluster-control-plane-machine-set-operator 85f92f79 has it.

const SCHEMA = object({
  spec: object(
    {
      state: oneOf('Active', 'Inactive'),
      replicas: integer,
      machineNamePrefix: string,
      selector: labelSelector,
      strategy: object({ type: oneOf('RollingUpdate', 'OnDelete') }),
      template: object(
        {
          machineType: oneOf(MACHINE_TYPE),
          [MACHINE_TYPE]: object(
            { failureDomains: openObject({ platform: string }), metadata: templateMeta, spec: MACHINE_SPEC_SCHEMA },
            ['metadata', 'spec'],
          ),
        },
        ['machineType'],
      ),
    },
    ['selector', 'template'],
  ),
  status: openObject({ conditions }),
});

const NAME_PREFIX = /^(?=.{1,245}$)[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)*$/;
const BAD_PREFIX =
  "a lowercase RFC 1123 subdomain must consist of lowercase alphanumeric characters, hyphens ('-'), and periods ('.')";

function templateProblems({ metadata, failureDomains }: MasterTemplate): string[] {
  const labels = metadata?.labels ?? {};
  const ofLabels = [
    ...[MAPI_ROLE_LABEL, MAPI_TYPE_LABEL]
      .filter((key) => labels[key] !== 'master')
      .map((key) => `label '${key}' is required, and must have value 'master'`),
    ...(MAPI_CLUSTER_LABEL in labels ? [] : [`label '${MAPI_CLUSTER_LABEL}' is required`]),
  ];
  const ofDomains = ALL_PLATFORMS.filter(
    ({ name, title }) => (failureDomains?.platform === title) !== (failureDomains?.[name] !== undefined),
  ).map(({ name, title }) => `${name} configuration is required when platform is ${title}, and forbidden otherwise`);
  return [
    ...ofLabels.map((problem) => invalidValue(`${TEMPLATE_PATH}.metadata.labels`, 'object', problem)),
    ...ofDomains.map((problem) => invalidValue(`${TEMPLATE_PATH}.failureDomains`, 'object', problem)),
  ];
}

function validate({ spec }: ControlPlaneSet, { previous }: WriteContext<ControlPlaneSet>): string[] {
  if (previous?.spec === spec) return [];
  if (spec.replicas !== 3 && spec.replicas !== 5)
    return [`spec.replicas: Unsupported value: ${spec.replicas}: supported values: "3", "5"`];
  const before = previous?.spec ?? spec;
  const template = spec.template?.machines_v1beta1_machine_openshift_io;
  const missing = `${MACHINE_TYPE} configuration is required when machineType is ${MACHINE_TYPE}, and forbidden otherwise`;
  return [
    before.state === 'Active' &&
      spec.state !== 'Active' &&
      invalidValue('spec.state', 'string', 'state cannot be changed once Active'),
    before.replicas !== spec.replicas && invalidValue('spec.replicas', 'integer', 'replicas is immutable'),
    !sameJson(before.selector, spec.selector) && invalidValue('spec.selector', 'object', 'selector is immutable'),
    !NAME_PREFIX.test(spec.machineNamePrefix ?? 'a') && invalidValue('spec.machineNamePrefix', 'string', BAD_PREFIX),
    ...(template ? templateProblems(template) : [invalidValue('spec.template', 'object', missing)]),
  ].filter((problem) => problem !== false);
}

export const ControlPlaneSets: Kind<ControlPlaneSet> = defineKind<ControlPlaneSet>({
  group: MAPI_GROUP,
  kind: 'ControlPlaneMachineSet',
  status: 'subresource',
  scalable: true,
  celRules: true,
  defaults: (set) =>
    withDefaults(set, { spec: { state: 'Inactive', replicas: DEFAULT_REPLICAS, strategy: { type: 'RollingUpdate' } } }),
  validate,
  versions: [
    {
      name: 'v1',
      schema: SCHEMA,
      columns: [
        { header: 'DESIRED', path: '.spec.replicas' },
        { header: 'CURRENT', path: '.status.replicas' },
        { header: 'READY', path: '.status.readyReplicas' },
        { header: 'UPDATED', path: '.status.updatedReplicas' },
        { header: 'UNAVAILABLE', path: '.status.unavailableReplicas' },
        { header: 'STATE', path: '.spec.state' },
        AGE,
      ],
    },
  ],
});

/** The one set that the operator obeys. */
export const SET_KEY: Key = keyFor(ControlPlaneSets, MAPI_NAMESPACE, SET_NAME);

export const Etcds: Kind<Etcd> = defineKind<Etcd>({
  group: 'operator.openshift.io',
  kind: 'Etcd',
  clusterScoped: true,
  status: 'subresource',
  partial: true,
  versions: [{ name: 'v1' }],
});
