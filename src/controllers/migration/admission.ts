import {
  LOCKS_CAPI_MACHINE_MIRROR,
  LOCKS_MAPI_MACHINE_MIRROR,
  LOCKS_SET_MIRRORS,
  REFUSES_ACTIVE_NAMESAKE,
  REFUSES_BUSY_MACHINE,
  REFUSES_CAPI_ONLY_FIELDS,
  REFUSES_MAPI_NAMESAKE,
  REFUSES_UNSUPPORTED_AWS_FIELDS,
  TAKES_PRIVATE_DNS_NAME,
} from './switches';
import type { Switch } from '../../versions/switch';
import { PAUSED_ANNOTATION } from '../cluster-api/api/names';
import { AWSMachines, AWSMachineTemplates } from '../cluster-api/api/infrastructure';
import type { Kind } from '../../api/kind';
import { valueAt } from '../../api/merge-patch';
import { isTrue } from '../../api/conditions';
import { CAPI_NAMESPACE, MAPI_NAMESPACE } from '../machine-api/api/names';
import { migrationPolicy, mirrorObjection } from './policy';
import { MACHINE_KINDS, SET_KINDS, type CapiObject, type MirroredKinds } from './api/mirrors';
import type { MapiMachine, MapiObject } from '../machine-api/api/types';
import { annotationOf, isDeleting, nameOf, type KubeObject } from '../../api/object';
import type { AdmissionRequest, Policy } from '../../api/policy';

// openshift/cluster-capi-operator 409c6b44c8, admission-policies/default. None of them restricts deletion.

function mapiMirrorLock(name: string, kinds: MirroredKinds, when: Switch<boolean>): Policy<MapiObject> {
  return migrationPolicy({
    name,
    kind: kinds.mapi,
    when,
    exemptsTrusted: true,
    objection({ object, previous, view }): string | undefined {
      const original = view.get(kinds.capi, CAPI_NAMESPACE, nameOf(object));
      const locked = original && previous?.status?.authoritativeAPI === 'ClusterAPI';
      return locked ? mirrorObjection(object, previous, original) : undefined;
    },
  });
}

function capiMirrorLock(name: string, kinds: MirroredKinds, when: Switch<boolean>): Policy<CapiObject> {
  return migrationPolicy({
    name,
    kind: kinds.capi,
    when,
    exemptsTrusted: true,
    objection({ object, previous, view }): string | undefined {
      const original = view.get(kinds.mapi, MAPI_NAMESPACE, nameOf(object));
      const locked = previous && original?.status?.authoritativeAPI === 'MachineAPI';
      return locked ? mirrorObjection(object, previous, original) : undefined;
    },
  });
}

function mapiNamesake(name: string, kinds: MirroredKinds, field: string): Policy<MapiObject> {
  return migrationPolicy({
    name,
    kind: kinds.mapi,
    when: REFUSES_MAPI_NAMESAKE,
    objection({ object, previous, view }): string | undefined {
      const { authoritativeAPI } = object.spec;
      if (previous || authoritativeAPI === 'ClusterAPI') return undefined;
      if (!view.get(kinds.capi, CAPI_NAMESPACE, nameOf(object))) return undefined;
      return `Can't create Machine API ${object.kind} ${nameOf(object)} with ${field}${authoritativeAPI} because a Cluster API ${object.kind} with the same name already exists.`;
    },
  });
}

function capiNamesake(name: string, kinds: MirroredKinds, noun: string): Policy<CapiObject> {
  return migrationPolicy({
    name,
    kind: kinds.capi,
    when: REFUSES_ACTIVE_NAMESAKE,
    exemptsTrusted: true,
    objection({ object, previous, view }): string | undefined {
      const status = previous ? undefined : view.get(kinds.mapi, MAPI_NAMESPACE, nameOf(object))?.status;
      const refusal = `Can't create Cluster API ${noun} ${nameOf(object)}`;
      if (status?.authoritativeAPI === 'MachineAPI' && annotationOf(object, PAUSED_ANNOTATION) === undefined) {
        const lower = noun.toLowerCase();
        return `${refusal} in an un-paused state. Either pause the ${lower}, or change the authoritative API of the MAPI ${lower}: ${nameOf(object)}.`;
      }
      if (status?.authoritativeAPI !== 'ClusterAPI' || isTrue(status.conditions, 'Paused')) return undefined;
      return `${refusal} as a Machine API ${noun} with status.authoritativeAPI: ClusterAPI already exists and is not paused.`;
    },
  });
}

function capiOnlyFields(kinds: MirroredKinds): Policy<CapiObject> {
  return migrationPolicy({
    name: 'openshift-cluster-api-prevent-setting-of-capi-fields-unsupported-by-mapi',
    kind: kinds.capi,
    when: REFUSES_CAPI_ONLY_FIELDS,
    objection({ object: { spec } }): string | undefined {
      const [path, machineSpec] = 'template' in spec ? ['spec.template.spec', spec.template.spec] : ['spec', spec];
      const field = (['version', 'readinessGates'] as const).find((name) => machineSpec[name] !== undefined);
      return field && `${path}.${field} is a forbidden field`;
    },
  });
}

const UNSUPPORTED_AWS_FIELDS = `ami.eksLookupType imageLookupFormat imageLookupOrg imageLookupBaseOS networkInterfaces
  uncompressedUserData privateDnsName ignition.proxy ignition.tls securityGroupOverrides cloudInit.secretCount
  cloudInit.secretPrefix cloudInit.insecureSkipSecretsManager cloudInit.secureSecretsBackend`.split(/\s+/);

/** admission-policies/aws. `path` leads to the machine's spec. */
function unsupportedAwsFields<T extends KubeObject>(kind: Kind<T>, path: string): Policy<T> {
  return migrationPolicy({
    name: 'openshift-cluster-api-unsupported-aws-spec-fields',
    kind,
    when: REFUSES_UNSUPPORTED_AWS_FIELDS,
    objection({ object, installation: { profile } }): string | undefined {
      const field = UNSUPPORTED_AWS_FIELDS.find(
        (name) =>
          valueAt(object, `${path}.${name}`) !== undefined &&
          !(name === 'privateDnsName' && profile.switchValue(TAKES_PRIVATE_DNS_NAME)),
      );
      return field && `${path}.${field.replace(/^cloudInit.*/, 'cloudInit')} is a forbidden field`;
    },
  });
}

function changesAuthority({ object, previous }: AdmissionRequest<MapiMachine>): boolean {
  return previous !== undefined && previous.spec.authoritativeAPI !== object.spec.authoritativeAPI;
}

const MAPI_MACHINE_LOCK = mapiMirrorLock('machine-api-machine-vap', MACHINE_KINDS, LOCKS_MAPI_MACHINE_MIRROR);
const CAPI_MACHINE_LOCK = capiMirrorLock('cluster-api-machine-vap', MACHINE_KINDS, LOCKS_CAPI_MACHINE_MIRROR);
const MAPI_SET_LOCK = mapiMirrorLock('machine-api-machine-set-vap', SET_KINDS, LOCKS_SET_MIRRORS);
const CAPI_SET_LOCK = capiMirrorLock('cluster-api-machine-set-vap', SET_KINDS, LOCKS_SET_MIRRORS);

const MAPI_MACHINE_NAMESAKE = mapiNamesake(
  'openshift-only-create-mapi-machine-if-authoritative-api-capi',
  MACHINE_KINDS,
  'authoritativeAPI=',
);
const MAPI_SET_NAMESAKE = mapiNamesake(
  'openshift-prevent-authoritative-mapi-machineset-create-when-capi-exists',
  SET_KINDS,
  'spec.authoritativeAPI: ',
);
const CAPI_MACHINE_NAMESAKE = capiNamesake('openshift-validate-capi-machine-creation', MACHINE_KINDS, 'Machine');
const CAPI_SET_NAMESAKE = capiNamesake('openshift-validate-capi-machine-set-creation', SET_KINDS, 'machine set');

const CAPI_MACHINE_FIELDS = capiOnlyFields(MACHINE_KINDS);
const CAPI_SET_FIELDS = capiOnlyFields(SET_KINDS);

const BUSY_MACHINE = migrationPolicy({
  name: 'openshift-prevent-migration-when-machine-updating',
  kind: MACHINE_KINDS.mapi,
  when: REFUSES_BUSY_MACHINE,
  objection(request): string | undefined {
    if (!changesAuthority(request)) return undefined;
    const { object } = request;
    const refusal = 'Cannot update .spec.authoritativeAPI when machine';
    if (object.status?.phase === 'Provisioning') return `${refusal} is in Provisioning phase`;
    if (isDeleting(object)) return `${refusal} has a non-zero deletion timestamp`;
    if (!isTrue(object.status?.conditions, 'Synchronized')) {
      request.warn(
        'Updating .spec.authoritativeAPI when the Synchronized condition is not true means changes may not take effect',
      );
    }
    return undefined;
  },
});

const BUSY_COUNTERPART = migrationPolicy({
  name: 'openshift-mapi-authoritative-api-transition-requires-capi-infrastructure-ready-and-not-deleting',
  kind: MACHINE_KINDS.mapi,
  when: REFUSES_BUSY_MACHINE,
  exemptsTrusted: true,
  objection(request): string | undefined {
    const counterpart = request.view.get(MACHINE_KINDS.capi, CAPI_NAMESPACE, nameOf(request.object));
    if (!counterpart || !changesAuthority(request)) return undefined;
    if (!counterpart.status?.initialization?.infrastructureProvisioned) {
      return "spec.authoritativeAPI may only be updated when the Cluster API Machine's status.initialization.infrastructureProvisioned is true.";
    }
    return isDeleting(counterpart)
      ? 'spec.authoritativeAPI cannot be modified while the corresponding CAPI Machine is being deleted (metadata.deletionTimestamp is set).'
      : undefined;
  },
});

export const admission: readonly Policy[] = [
  MAPI_MACHINE_LOCK,
  CAPI_MACHINE_LOCK,
  MAPI_SET_LOCK,
  CAPI_SET_LOCK,
  MAPI_MACHINE_NAMESAKE,
  MAPI_SET_NAMESAKE,
  CAPI_MACHINE_NAMESAKE,
  CAPI_SET_NAMESAKE,
  CAPI_MACHINE_FIELDS,
  CAPI_SET_FIELDS,
  unsupportedAwsFields(AWSMachines, 'spec'),
  unsupportedAwsFields(AWSMachineTemplates, 'spec.template.spec'),
  BUSY_MACHINE,
  BUSY_COUNTERPART,
];
