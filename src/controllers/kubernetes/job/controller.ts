import { isActive, Jobs, Pods, type Pod } from '../../../api/kinds/workloads';
import { controllerOf, isDeleting } from '../../../api/object';
import type { Index } from '../../../api/table';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { watchDependents } from '../workload/expectations';
import { countMembers } from '../workload/members';
import { chart } from './chart';
import type { Work } from './steps';
import { isTracked, listedIn, recordedEnd, tallyOf } from './tally';

/** By name and not by owner, so that the pods of a Job that is gone are found too. */
const byTrackingJob: Index<Pod> = (pod): string[] => {
  const job = `${pod.metadata.namespace}/${pod.metadata.generateName}`;
  if (!isTracked(pod)) return [];
  return isActive(pod) && controllerOf(pod) ? [job] : [job, `${job} ended`];
};

const NONE = { counted: 0, listed: [], total: 0 };

export default defineController<Work>({
  name: 'job',
  title: 'Job controller',
  about: "Runs a Job's pods until enough have succeeded, or too many have failed.",
  chart,
  reconciles: Jobs,
  watches: [watchDependents(Pods, Jobs)],
  begin(reconcile: Reconcile): Work {
    const job = reconcile.own(Jobs);
    const name = `${reconcile.namespace}/${reconcile.name}-`;
    const work = { job, active: 0, ready: 0, surplus: [], created: 0, succeeded: NONE, failed: NONE };
    if (!job || isDeleting(job)) return { ...work, releasable: reconcile.view.lookup(Pods, byTrackingJob, name) };
    const ended = reconcile.view.lookup(Pods, byTrackingJob, `${name} ended`);
    const listed = listedIn(job.status);
    const isOwn = (pod: Pod): boolean => controllerOf(pod)?.uid === job.metadata.uid;
    const releasable = ended.filter((pod) => listed.has(pod.metadata.uid) || !isOwn(pod));
    const counts = { ...countMembers(reconcile.view, job), ...tallyOf(job, ended.filter(isOwn)) };
    return { ...work, ...counts, releasable, end: recordedEnd(job) };
  },
});
