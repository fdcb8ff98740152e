import { buildOf } from './build';
import { HOSTED_CAPI_UNPINNED } from './milestones';
import { kubernetesMinor, type Versions } from './releases';
import { forkedVersion, inclusionOf } from './timeline';

const KUBERNETES_AHEAD_OF_CAPI = 23;
/** HyperShift, GetBackwardCompatibleCAPIImage (4.21 and 4.22). */
const PINNED_CAPI = 10;

/** Every component's version, on the day of OpenShift's build. */
export function resolveVersions(versions: Versions, hosted: boolean = false): Required<Versions> {
  const openshift = versions.openshift ?? 'main';
  const build = buildOf('openshift', openshift);
  const kubernetes = kubernetesMinor(openshift);
  const pinned = hosted && !inclusionOf(HOSTED_CAPI_UNPINNED, 'openshift', build)?.has;
  const capi = `1.${Math.min(kubernetes - KUBERNETES_AHEAD_OF_CAPI, pinned ? PINNED_CAPI : Infinity)}`;
  return {
    openshift,
    capi: versions.capi ?? forkedVersion('capi', build, capi),
    autoscaler: versions.autoscaler ?? forkedVersion('autoscaler', build, `1.${kubernetes}`),
  };
}
