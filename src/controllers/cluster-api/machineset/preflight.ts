import { keyOf } from '../../../api/key';
import { annotationOf, nameOf } from '../../../api/object';
import { SECOND } from '../../../engine/duration';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { KubeadmConfigTemplates } from '../api/bootstrap';
import { asClusterPart, findReferred, isSimulated, type Found } from '../api/contract';
import type { ClusterPart } from '../api/types';
import { compareVersions, minorOf } from '../api/version';
import { PREFLIGHT_FAILED } from './rules';
import { bootstrapTemplateSkipsPreflight, setsRunPreflightChecks } from './switches';
import { SKIP_PREFLIGHT_ANNOTATION } from '../api/names';
import type { Work } from './work';

// Cluster API v1.12.11, machineset_preflight.go, runPreflightChecks.

const RETRY_MS = 15 * SECOND;
const MOST_MINORS_BEHIND = 3;

interface Failure {
  check: string;
  /** As upstream words it, and as "why" does. */
  message: string;
  ground: string;
}

function controlPlaneOf({ cluster }: Work, reconcile: Reconcile): Found<ClusterPart> | undefined {
  return asClusterPart(findReferred(reconcile, reconcile.namespace, cluster?.spec?.controlPlaneRef));
}

function instability(plane: Found<ClusterPart>, wanted: string): Failure[] {
  const { kind, object } = plane;
  // One that no controller simulates is at its version, unless it says otherwise.
  const { version = isSimulated(plane) ? undefined : wanted } = object.status ?? {};
  if (version && compareVersions(version, wanted) >= 0) return [];
  const state = version ? 'upgrading' : 'provisioning';
  const message = `${kind.kind} ${object.metadata.namespace}/${nameOf(object)} is ${state}`;
  return [{ check: 'ControlPlaneIsStable', message, ground: `its control plane is still ${state}` }];
}

function skew({ object: set }: Work, theirs: string): Failure[] {
  const { version: ours, bootstrap } = set.spec.template.spec;
  if (!ours) return [];
  const behind = minorOf(theirs) - minorOf(ours);
  const failure = (check: string, policy: string, ground: string): Failure => ({
    check,
    message: `MachineSet version (${ours.slice(1)}) and ControlPlane version (${theirs.replace(/^v/, '')}) do not conform to ${policy}`,
    ground: `${ground} (${ours}, against ${theirs})`,
  });
  const kubernetes = 'the kubernetes version skew policy as MachineSet version is';
  return [
    behind < 0 &&
      failure(
        'KubernetesVersionSkew',
        `${kubernetes} higher than ControlPlane version`,
        'it is ahead of its control plane',
      ),
    behind > MOST_MINORS_BEHIND &&
      failure(
        'KubernetesVersionSkew',
        `${kubernetes} more than ${MOST_MINORS_BEHIND} minor versions older than the ControlPlane version`,
        'it is too far behind its control plane',
      ),
    Math.abs(behind) > 0 &&
      bootstrap.configRef?.kind === KubeadmConfigTemplates.kind &&
      failure(
        'KubeadmVersionSkew',
        'kubeadm version skew policy as kubeadm only supports joining with the same major+minor version as the control plane',
        "kubeadm joins only at the control plane's minor version",
      ),
  ].filter((found) => found !== false);
}

function skippedBy({ object: set }: Work, reconcile: Reconcile): string[] {
  const template = findReferred(reconcile, reconcile.namespace, set.spec.template.spec.bootstrap.configRef);
  const inherited = annotationOf(template?.object, SKIP_PREFLIGHT_ANNOTATION);
  const skipped =
    annotationOf(set, SKIP_PREFLIGHT_ANNOTATION) ||
    (inherited && reconcile.switchValue(bootstrapTemplateSkipsPreflight) ? inherited : '');
  return skipped.split(',').map((name) => name.trim());
}

function failuresOf(work: Work, reconcile: Reconcile): Failure[] {
  const plane = controlPlaneOf(work, reconcile);
  const version = plane?.object.spec?.version;
  if (!plane || typeof version !== 'string') return [];
  const failures = [...instability(plane, version), ...skew(work, version)];
  if (failures.length === 0 || !reconcile.switchValue(setsRunPreflightChecks)) return [];
  const skipped = skippedBy(work, reconcile);
  return failures.filter(({ check }) => !skipped.includes(check) && !skipped.includes('All'));
}

export function preflightFails(work: Work, reconcile: Reconcile): boolean {
  return failuresOf(work, reconcile).length > 0;
}

/** Notes the wait, and gives upstream's messages. */
export function awaitPreflight(work: Work, reconcile: Reconcile, about: string[] = []): string[] {
  const failures = failuresOf(work, reconcile);
  const { kind, object } = required(controlPlaneOf(work, reconcile));
  const { check, ground } = required(failures[0]);
  const facts = { set: reconcile.name, remediating: about.length > 0, check, ground, because: [keyOf(kind, object)] };
  reconcile.note(PREFLIGHT_FAILED, facts, about.length > 0 ? { about } : {});
  reconcile.pollAfter(RETRY_MS);
  return failures.map((failure) => `${failure.message} ("${failure.check}" preflight check failed)`);
}
