import type { Switch } from '../../versions/switch';
import { ApiError } from '../../api/errors';
import type { Kind } from '../../api/kind';
import { sameJson } from '../../api/merge-patch';
import type { KubeObject, StringMap } from '../../api/object';
import type { AdmissionRequest, Policy } from '../../api/policy';
import {
  CAPI_NAMESPACE,
  MAPI_GROUP,
  MAPI_NAMESPACE,
  MAPI_SERVICE_ACCOUNT,
  MIGRATION_SERVICE_ACCOUNT,
} from '../machine-api/api/names';

// openshift/cluster-capi-operator 409c6b44c8, admission-policies/default.

const TRUSTED = [MAPI_SERVICE_ACCOUNT, MIGRATION_SERVICE_ACCOUNT];

interface Validation<T extends KubeObject> {
  name: string;
  kind: Kind<T>;
  when: Switch<boolean>;
  /** It has the match condition that lets two service accounts through. Any other controller is bound like a user. */
  exemptsTrusted?: boolean;
  /** Why it refuses the request, if it does. */
  objection(request: AdmissionRequest<T>): string | undefined;
}

/** A ValidatingAdmissionPolicy of a cluster with migration. It does not cover the scale subresource. */
export function migrationPolicy<T extends KubeObject>({
  name,
  kind,
  when,
  exemptsTrusted,
  objection,
}: Validation<T>): Policy<T> {
  const namespace = kind.group === MAPI_GROUP ? MAPI_NAMESPACE : CAPI_NAMESPACE;
  return {
    kind,
    admit(request): undefined {
      const { installation, username = '', subresource, object } = request;
      const { migration, profile } = installation;
      if (!migration || subresource || object.metadata.namespace !== namespace) return;
      if (exemptsTrusted && TRUSTED.includes(username)) return;
      const message = profile.switchValue(when) ? objection(request) : undefined;
      if (!message) return;
      const denial = `ValidatingAdmissionPolicy '${name}' with binding '${name}' denied request: ${message}`;
      throw new ApiError('Invalid', `${kind.id} "${object.metadata.name}" is forbidden: ${denial}`, {
        kind: kind.plural,
        name: object.metadata.name,
        causes: [`: ${denial}`],
      });
    },
  };
}

function changedKeys(before: StringMap = {}, after: StringMap = {}): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
}

/** What the locks on mirrors have against an edit. `original` is the authoritative one. */
export function mirrorObjection(edited: KubeObject, mirror: KubeObject, original: KubeObject): string | undefined {
  const underMapi = original.apiVersion.startsWith(MAPI_GROUP);
  const authority = underMapi ? 'Machine API' : 'Cluster API';
  const because = `This is because status.authoritativeAPI is set to ${authority}.`;
  const free = { authoritativeAPI: undefined };
  if (!sameJson({ ...edited.spec, ...free }, { ...mirror.spec, ...free })) {
    return underMapi
      ? `Changing .spec is not allowed. ${because}`
      : `You may only modify spec.authoritativeAPI. Any other change inside .spec is not allowed. ${because}`;
  }
  const labels = changedKeys(mirror.metadata.labels, edited.metadata.labels);
  if (labels.some((key) => /^(machine\.openshift|kubernetes)\.io|cluster\.x-k8s\.io\//.test(key))) {
    return `Cannot add, modify or delete any machine.openshift.io/*, kubernetes.io/* or cluster.x-k8s.io/* label. ${because}`;
  }
  const annotations = changedKeys(mirror.metadata.annotations, edited.metadata.annotations);
  if (annotations.some((key) => /^machine\.openshift\.io|clusters?\.x-k8s\.io/.test(key))) {
    return `Cannot add, modify or delete any machine.openshift.io/* or cluster.x-k8s.io/* or clusters.x-k8s.io/* annotation. ${because}`;
  }
  const controlled = original.metadata.labels ?? {};
  if (labels.some((key) => key in controlled && edited.metadata.labels?.[key] !== controlled[key])) {
    const noun = original.kind === 'Machine' ? 'machine' : original.kind;
    return `Cannot modify a ${authority} controlled label except to match the ${authority} mirrored ${noun}. ${because}`;
  }
  return undefined;
}
