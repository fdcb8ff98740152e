import { CAPI_GROUP } from '../../controllers/cluster-api/api/names';
import { CAPI_NAMESPACE, MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { SECOND } from '../../engine/duration';
import { MIGRATION } from '../../versions/milestones';
import { installCluster } from '../cluster-api-install';
import { installOpenShift } from '../openshift-install';
import type { Site, StartingCluster } from '../starting-cluster';

/** Every run pays for the install. Mirrors of Machines that are already running take half the reconciles. */
const START_DELAYS_MS = {
  'machineset-sync': SECOND,
  'machine-sync': 2 * SECOND,
  'capi-machineset': 3 * SECOND,
  'capi-machine': 3 * SECOND,
  'capi-infrastructure': 3 * SECOND,
  'garbage-collector': 3 * SECOND,
};

function startInTurn({ runners, engine }: Site): void {
  for (const [name, delayMs] of Object.entries(START_DELAYS_MS)) {
    const runner = runners.get(name);
    runner?.hold();
    engine.clock.after(delayMs, () => runner?.resume());
  }
}

const techPreview: StartingCluster = {
  name: 'openshift-tech-preview',
  namespace: MAPI_NAMESPACE,
  machineGroup: CAPI_GROUP,
  features: ({ platform, profile }) => ({
    techPreview: true,
    admission: true,
    migration: platform === 'aws' && profile.includes(MIGRATION),
  }),
  build(site): void {
    startInTurn(site);
    installCluster(site, CAPI_NAMESPACE);
    installOpenShift(site);
  },
};

export default techPreview;
