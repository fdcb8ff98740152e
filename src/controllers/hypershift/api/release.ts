import { compareTags } from '../../../versions/version';
import type { Switches } from '../../../versions/profile';
import { oldestHostedRelease, ordersVersion5, releaseErrorNamesMinor } from '../switches';
import type { HostedCluster } from './types';
import type { Reconcile } from '../../../runtime/reconcile';

// openshift/hypershift 3ee9615567, support/supportedversion/version.go.

const SKIP_VALIDATION = 'hypershift.openshift.io/skip-release-image-validation';
const PUBLISHED_TAG = /^quay\.io\/openshift-release-dev\/ocp-release(?::[^@]*)?$/;
const PAYLOAD_ARCHES: Partial<Record<string, string>> = {
  x86_64: 'AMD64',
  aarch64: 'ARM64',
  ppc64le: 'PPC64LE',
  s390x: 'S390X',
};
/** 5.0 is another name for 4.23. */
const FIRST_OF_5 = 23;
const MAX_SKEW = 3;

/** The real operator reads the version inside the image. Here the tag must say it. */
export function versionInTag(image: string): string | undefined {
  return /:v?(\d+\.\d+(?:\.[\w.-]+?)?)(?:-(?:multi|x86_64|aarch64|ppc64le|s390x))?(?:@.*)?$/.exec(image)?.[1];
}

/** An image whose tag names no architecture is taken to serve all. */
export function payloadArch(image: string): string {
  return PAYLOAD_ARCHES[/-(\w+)(?:@.*)?$/.exec(image)?.[1] ?? ''] ?? 'Multi';
}

/** normalizeToV4: the minor that a version would have in the 4 series. */
export function minorIn4(version: string): number {
  const [major, minor = 0] = version.split('.').map(Number);
  return major === 5 ? minor + FIRST_OF_5 : minor;
}

function majorMinor(version: string): string {
  return version.split('.', 2).join('.');
}

/** getHostedClusterVersion: the last that the control plane reached, or else the one that it is to start with. */
export function controlPlaneVersion({ spec, status }: HostedCluster): string | undefined {
  const reached = status?.version?.history?.find(
    ({ state, completionTime }) => completionTime ?? state === 'Completed',
  );
  return reached?.version || versionInTag(spec.release.image);
}

export interface Bounds {
  /** What the pool or the cluster has now. */
  current?: string;
  latest?: string;
  minimum?: string;
}

export function skipsValidation({ metadata }: HostedCluster): boolean {
  return metadata.annotations?.[SKIP_VALIDATION] !== undefined;
}

/** An operator of 4.22 or before supports no 5.0, so there it is taken to have been upgraded first. */
function isDowngrade(current: string, version: string, operator: Reconcile): boolean {
  const leaves4 = current.startsWith('4.') && version.startsWith('5.');
  if (!leaves4 || !operator.installation.hostedProfile.atLeast('openshift', '5.0'))
    return minorIn4(current) > minorIn4(version);
  return !operator.switchValue(ordersVersion5);
}

/** Why an image cannot be used: it cannot be pulled, or fails IsValidReleaseVersion. Only minors are compared, and without bounds nothing. */
export function releaseProblem(
  image: string,
  cluster: HostedCluster,
  bounds: Bounds | undefined,
  operator: Reconcile,
): string | undefined {
  const version = versionInTag(image);
  if (!/^\S+$/.test(image) || (!version && PUBLISHED_TAG.test(image)))
    return `failed to look up release image metadata: image "${image}" not found`;
  if (!version || !bounds) return undefined;
  const { current, latest, minimum } = bounds;
  const shown = (bound: string): string => (operator.switchValue(releaseErrorNamesMinor) ? majorMinor(bound) : bound);
  const [minor, attempt] = [minorIn4(version), `Attempting to use: "${version}"`];
  if (!/^[45]\./.test(version))
    return `unsupported major version ${version.split('.')[0]}; only 4.x and 5.x are supported`;
  if (minor < 8) return `releases before 4.8 are not supported. ${attempt}`;
  if (current && isDowngrade(current, version, operator))
    return `y-stream downgrade from "${current}" to "${version}" is not supported`;
  if (latest && minor > minorIn4(latest)) return `the latest version supported is: "${shown(latest)}". ${attempt}`;
  if (minimum && minor < minorIn4(minimum))
    return `the minimum version supported for platform ${cluster.spec.platform.type} is: "${shown(minimum)}". ${attempt}`;
  return undefined;
}

/** MinSupportedVersion. */
export function oldestSupported(operator: Switches): string {
  return `${operator.switchValue(oldestHostedRelease)}.0`;
}

/** ValidateVersionSkew. */
export function skewProblem(pool: string, controlPlane: string): string | undefined {
  const behind = minorIn4(controlPlane) - minorIn4(pool);
  const in4 = (version: string): string => version.replace(/^\d+\.\d+/, `4.${minorIn4(version)}`);
  if (behind < 0 || (behind === 0 && compareTags(in4(pool), in4(controlPlane)) > 0))
    return `NodePool version ${pool} cannot be higher than the HostedCluster version ${controlPlane}`;
  if (behind <= MAX_SKEW) return undefined;
  const least = minorIn4(controlPlane) - MAX_SKEW;
  const oldest = least >= FIRST_OF_5 ? `5.${least - FIRST_OF_5}` : `4.${least}`;
  return `NodePool minor version ${majorMinor(pool)} is less than ${oldest}, which is the minimum NodePool version compatible with the ${majorMinor(controlPlane)} HostedCluster`;
}
