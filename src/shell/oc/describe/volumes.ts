import { fail } from '../../failure';
import { amountOf, amountText } from './amounts';
import type { Reference, Volume } from './types';

// k8s.io/kubectl v0.34, pkg/describe/describe.go, describeVolumes.

function referenceLines(label: string, { name = '', optional }: Reference): string[] {
  return [`${label}:\t${name}`, `Optional:\t${!!optional}`];
}

function projectedLines({ sources = [] }: NonNullable<Volume['projected']>): string[] {
  return sources.flatMap(({ secret, downwardAPI, configMap, serviceAccountToken: token }) => {
    if (secret) return referenceLines('SecretName', secret);
    if (configMap) return referenceLines('ConfigMapName', configMap);
    if (downwardAPI) return 'DownwardAPI:\ttrue';
    return token ? `TokenExpirationSeconds:\t${token.expirationSeconds ?? 3600}` : [];
  });
}

/** What stands under a volume's name. */
export function volumeLines({ name, ...source }: Volume): string[] {
  const { hostPath, secret, configMap, persistentVolumeClaim: claim, nfs, downwardAPI, projected } = source;
  const typed = (type: string, ...lines: string[]): string[] => [`Type:\t${type}`, ...lines];
  if (hostPath)
    return typed(
      'HostPath (bare host directory volume)',
      `Path:\t${hostPath.path}`,
      `HostPathType:\t${hostPath.type ?? ''}`,
    );
  if (secret)
    return typed(
      'Secret (a volume populated by a Secret)',
      ...referenceLines('SecretName', { ...secret, name: secret.secretName }),
    );
  if (configMap) return typed('ConfigMap (a volume populated by a ConfigMap)', ...referenceLines('Name', configMap));
  if (claim)
    return typed(
      'PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)',
      `ClaimName:\t${claim.claimName}`,
      `ReadOnly:\t${!!claim.readOnly}`,
    );
  if (nfs)
    return typed(
      'NFS (an NFS mount that lasts the lifetime of a pod)',
      ...[`Server:\t${nfs.server}`, `Path:\t${nfs.path}`, `ReadOnly:\t${!!nfs.readOnly}`],
    );
  if (projected)
    return typed(
      'Projected (a volume that contains injected data from multiple sources)',
      ...projectedLines(projected),
    );
  if (downwardAPI)
    return typed(
      'DownwardAPI (a volume populated by information about the pod)',
      'Items:',
      ...(downwardAPI.items ?? []).map(
        ({ fieldRef, resourceFieldRef, path }) => `  ${fieldRef?.fieldPath ?? resourceFieldRef?.resource} -> ${path}`,
      ),
    );
  const [other] = Object.keys(source).filter((type) => type !== 'emptyDir');
  if (other) fail(`the volume "${name}" is of type ${other}, which cannot be described here. Use "oc get -o yaml".`);
  const limit = amountOf(source.emptyDir?.sizeLimit);
  return typed(
    "EmptyDir (a temporary directory that shares a pod's lifetime)",
    `Medium:\t${source.emptyDir?.medium ?? ''}`,
    `SizeLimit:\t${limit.thousandths > 0n ? amountText(limit) : '<unset>'}`,
  );
}
