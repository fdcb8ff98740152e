import { isActive, Jobs, Pods, type Pod } from '../../../api/kinds/workloads';
import { controllerOf, isDeleting } from '../../../api/object';
import type { Index } from '../../../api/table';
import { defineController } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
import { watchDependents } from '../workload/expectations';
import { chart } from './chart';
import type { Work } from './steps';
import { isTracked, listedIn, recordedEnd, tallyOf } from './tally';

/** By name and not by owner, so that the pods of a Job that is gone are found too. */
const byTrackingJob: Index<Pod> = (pod): string[] =>
  isTracked(pod) ? [`${pod.metadata.namespace}/${pod.metadata.generateName}`] : [];

const NONE = { counted: 0, listed: [], total: 0 };

export default defineController<Work>({
  name: 'job',
  title: 'Job controller',
  about: "Runs a Job's pods until enough have succeeded, or too many have failed.",
  chart,
  reconciles: Jobs,
  watches: [watchDependents(Pods, Jobs)],
  begin(pass: Pass): Work {
    const job = pass.own(Jobs);
    const tracked = pass.view.lookup(Pods, byTrackingJob, `${pass.namespace}/${pass.name}-`);
    const work = { job, pods: [], releasable: tracked, surplus: [], created: 0, succeeded: NONE, failed: NONE };
    if (!job || isDeleting(job)) return work;
    const owned = pass.view.ownedBy(Pods, job);
    const listed = listedIn(job.status);
    const isDone = (pod: Pod): boolean => listed.has(pod.metadata.uid) || controllerOf(pod)?.uid !== job.metadata.uid;
    const pods = owned.filter(isActive);
    return { ...work, ...tallyOf(job, owned), pods, releasable: tracked.filter(isDone), end: recordedEnd(job) };
  },
});
