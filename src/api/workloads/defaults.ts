import { memoized } from '../../engine/memo';
import type { WriteContext } from '../kind';
import { NOT_READY_TAINT } from '../kinds/node';
import { mergePatch, withDefaults, withField } from '../merge-patch';
import { DEFAULT_GRACE_SECONDS, tolerates, UNREACHABLE_TAINT } from './pod';
import type {
  CronJob,
  Container,
  DaemonSet,
  Deployment,
  Job,
  Pod,
  PodSpec,
  ReplicaSet,
  StatefulSet,
  Toleration,
} from './types';

const DEFAULT_TOLERATION_SECONDS = 300;
const DEFAULT_TOLERATIONS: Toleration[] = [NOT_READY_TAINT, UNREACHABLE_TAINT].map((key): Toleration => ({
  key,
  operator: 'Exists',
  effect: 'NoExecute',
  tolerationSeconds: DEFAULT_TOLERATION_SECONDS,
}));
const POD_SPEC: PodSpec = {
  containers: [],
  restartPolicy: 'Always',
  terminationGracePeriodSeconds: DEFAULT_GRACE_SECONDS,
};

const JOB_NAME_LABEL = 'batch.kubernetes.io/job-name';

/** Kubernetes v1.34, pkg/apis/core/v1/defaults.go, defaultHostNetworkPorts. */
function withHostPorts(container: Container): Container {
  const ports = container.ports?.map((port) => (port.hostPort ? port : { ...port, hostPort: port.containerPort }));
  return ports ? { ...container, ports } : container;
}

/** With Kubernetes' DefaultTolerationSeconds admission: a pod sits out five minutes of trouble on its Node. */
const defaultPodSpec = memoized((spec: PodSpec): PodSpec => {
  const own = spec.tolerations ?? [];
  const missing = DEFAULT_TOLERATIONS.filter(
    ({ key = '' }) => !own.some((toleration) => tolerates(toleration, { key, effect: 'NoExecute' })),
  );
  const [containers, initContainers] = spec.hostNetwork
    ? [spec.containers?.map(withHostPorts), spec.initContainers?.map(withHostPorts)]
    : [];
  return withDefaults(mergePatch(spec, { tolerations: [...own, ...missing], containers, initContainers }), POD_SPEC);
});

const PENDING: Pod['status'] = { phase: 'Pending' };
const GATED: Pod['status'] = {
  phase: 'Pending',
  conditions: [
    {
      type: 'PodScheduled',
      status: 'False',
      reason: 'SchedulingGated',
      message: 'Scheduling is blocked due to non-empty scheduling gates',
    },
  ],
};

export function defaultPod(pod: Pod, { previous, profile }: WriteContext<Pod>): Pod {
  if (previous && previous !== pod) return pod;
  const status = pod.spec?.schedulingGates?.length ? GATED : PENDING;
  const spec = defaultPodSpec(pod.spec ?? {});
  // The gate PodLevelResources is on from Kubernetes 1.34. Until then the server drops the field.
  const dropped = spec.resources && !profile.atLeast('openshift', '4.21');
  return withDefaults(withField(pod, 'spec', dropped ? { ...spec, resources: undefined } : spec), { status });
}

export function defaultReplicated<T extends ReplicaSet | StatefulSet>(set: T): T {
  return withDefaults<ReplicaSet | StatefulSet>(set, { spec: { replicas: 1, template: { spec: POD_SPEC } } }) as T;
}

export function defaultDeployment(deployment: Deployment): Deployment {
  const rolling = deployment.spec?.strategy?.type !== 'Recreate';
  return withDefaults(deployment, {
    spec: {
      replicas: 1,
      revisionHistoryLimit: 10,
      progressDeadlineSeconds: 600,
      strategy: rolling ? { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } } : {},
      template: { spec: POD_SPEC },
    },
  });
}

export function defaultDaemonSet(set: DaemonSet): DaemonSet {
  const rolling = set.spec?.updateStrategy?.type !== 'OnDelete';
  return withDefaults(set, {
    spec: {
      updateStrategy: rolling ? { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: 1 } } : {},
      template: { spec: POD_SPEC },
    },
  });
}

export function defaultCronJob(cronJob: CronJob): CronJob {
  const spec = {
    concurrencyPolicy: 'Allow',
    suspend: false,
    successfulJobsHistoryLimit: 3,
    failedJobsHistoryLimit: 1,
  } as const;
  return withDefaults(cronJob, { spec });
}

/** A Job finds its pods by owner, so the generated selector uses its name where Kubernetes uses its uid. */
export function defaultJob(job: Job): Job {
  const { name } = job.metadata;
  const defaulted = withDefaults(job, {
    spec: {
      parallelism: 1,
      completions: job.spec?.parallelism === undefined ? 1 : undefined,
      backoffLimit: 6,
      suspend: false,
      template: { spec: POD_SPEC },
    },
  });
  if (defaulted.spec.manualSelector) return defaulted;
  return mergePatch(defaulted, {
    spec: {
      selector: { matchLabels: { [JOB_NAME_LABEL]: name } },
      template: { metadata: { labels: { [JOB_NAME_LABEL]: name, 'job-name': name } } },
    },
  });
}
