import { buildOf } from './build';
import { HOSTED_CAPI_UNPINNED } from './milestones';
import { releaseOf, type Versions } from './releases';
import { forkedVersion, inclusionOf } from './timeline';

/** Every component's version, on the day of OpenShift's build. Hosted clusters trail OpenShift's own Cluster API. */
export function resolveVersions(versions: Versions, hosted: boolean = false): Required<Versions> {
  const openshift = versions.openshift ?? 'main';
  const build = buildOf('openshift', openshift);
  const release = releaseOf(openshift);
  const minor = Number(release.split('.')[1]);
  const newestCapi = !hosted ? 12 : inclusionOf(HOSTED_CAPI_UNPINNED, 'openshift', build)?.has ? 11 : 10;
  const capi = `1.${release === 'main' ? newestCapi : Math.min(minor - 10, newestCapi)}`;
  const autoscaler = release === 'main' ? 'main' : `1.${minor + 13}`;
  return {
    openshift,
    capi: versions.capi ?? forkedVersion('capi', build, capi),
    autoscaler: versions.autoscaler ?? forkedVersion('autoscaler', build, autoscaler),
  };
}
