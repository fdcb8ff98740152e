import { CAPI_GROUP } from '../cluster-api/api/names';
import { HOUR, MINUTE, SECOND } from '../../engine/duration';
import type { Switches } from '../../versions/profile';
import { cordonsByDefault, frequentLoopsByDefault, leastWasteByDefault } from './switches';
import { knowsTaintPrefixes } from './scan/switches';

/** A reconcile, which records what it reads, or a release. */
export const DEFAULT_ARCH = 'amd64';
export const DEFAULT_MAX_DELETIONS = 10;

export const EXPANDERS = ['least-waste', 'priority', 'random', 'most-pods', 'least-nodes'] as const;
export type Expander = (typeof EXPANDERS)[number];

/** What a group's annotations may override. */
export interface GroupOptions {
  provisionMs: number;
  startupMs: number;
  unneededMs: number;
  unreadyMs: number;
  threshold: number;
  gpuThreshold: number;
}

/** A bound on the whole cluster. `resource` is `cpu` (cores), `memory` (GiB) or a GPU type. */
export interface ResourceLimit {
  resource: string;
  min: number;
  max: number;
}

export interface DiscoverySpec {
  namespace?: string;
  clusterName?: string;
  labels: Record<string, string>;
}

/** One autoscaler's settings. */
export interface Options extends GroupOptions {
  apiGroup: string;
  provider: 'clusterapi' | 'openshift';
  defaultArch: string;
  /** CAPI_VERSION. If it is empty, the provider reads the version that the server prefers. */
  apiVersion: string;
  discovery: DiscoverySpec[];
  namespace: string;
  statusName: string;
  writeStatus: boolean;
  verbosity: number;
  scanMs: number;
  frequentLoops: boolean;

  initialBackoffMs: number;
  maxBackoffMs: number;
  backoffResetMs: number;
  okUnready: number;
  maxUnreadyPercent: number;
  startupTaints: string[];
  statusTaints: string[];
  startupPrefixes: string[];
  statusPrefixes: string[];
  scaleFromUnschedulable: boolean;

  newPodDelayMs: number;
  priorityCutoff: number;
  forceDaemonSets: boolean;
  expanders: Expander[];
  balance: boolean;
  ignoredLabels: string[];
  balancingLabels: string[];
  memoryRatio: number;
  allocatableRatio: number;
  freeRatio: number;
  maxNodes: number;
  maxNodesPerScaleUp: number;
  limits: ResourceLimit[];
  enforceMin: boolean;

  scaleDown: boolean;
  scaleDownUnready: boolean;
  afterAddMs: number;
  afterDeleteMs: number;
  afterFailureMs: number;
  recheckMs: number;
  maxDeletions: number;
  /** What each of the two flags for that limit was given. */
  deletionLimits: { parallel?: number; emptyBulk?: number };
  maxDrains: number;
  maxSoftTaints: number;
  ignoreDaemonSets: boolean;
  ignoreMirrorPods: boolean;
  localStorageBlocks: boolean;
  systemPodsBlock: boolean;
  systemPodBlockMs: number;
  customControllersBlock: boolean;
  cordon: boolean;
  afterTaintMs: number;
  deletionDelayMs: number;
  maxEvictionMs: number;
  maxGraceSeconds: number;
}

/** Autoscaler 1.35, config/flags/flags.go and config/const.go. */
const CONSTANT_DEFAULTS = {
  apiGroup: CAPI_GROUP,
  provider: 'clusterapi',
  defaultArch: DEFAULT_ARCH,
  apiVersion: '',
  discovery: [],
  namespace: 'kube-system',
  statusName: 'cluster-autoscaler-status',
  writeStatus: true,
  verbosity: 1,
  scanMs: 10 * SECOND,
  provisionMs: 15 * MINUTE,
  startupMs: 15 * MINUTE,
  unneededMs: 10 * MINUTE,
  unreadyMs: 20 * MINUTE,
  threshold: 0.5,
  gpuThreshold: 0.5,
  initialBackoffMs: 5 * MINUTE,
  maxBackoffMs: 30 * MINUTE,
  backoffResetMs: 3 * HOUR,
  okUnready: 3,
  maxUnreadyPercent: 45,
  startupTaints: [],
  statusTaints: [],
  scaleFromUnschedulable: false,
  newPodDelayMs: 0,
  priorityCutoff: -10,
  forceDaemonSets: false,
  balance: false,
  ignoredLabels: [],
  balancingLabels: [],
  memoryRatio: 0.015,
  allocatableRatio: 0.05,
  freeRatio: 0.05,
  maxNodes: 0,
  maxNodesPerScaleUp: 1000,
  limits: [],
  enforceMin: false,
  scaleDown: true,
  scaleDownUnready: true,
  afterAddMs: 10 * MINUTE,
  afterDeleteMs: 0,
  afterFailureMs: 3 * MINUTE,
  recheckMs: 5 * MINUTE,
  maxDeletions: DEFAULT_MAX_DELETIONS,
  deletionLimits: {},
  maxDrains: 1,
  maxSoftTaints: 10,
  ignoreDaemonSets: false,
  ignoreMirrorPods: false,
  localStorageBlocks: true,
  systemPodsBlock: true,
  systemPodBlockMs: HOUR,
  customControllersBlock: true,
  afterTaintMs: 5 * SECOND,
  deletionDelayMs: 2 * MINUTE,
  maxEvictionMs: 2 * MINUTE,
  maxGraceSeconds: 600,
} satisfies Partial<Options>;

export function defaultOptions(switches: Switches): Options {
  const prefixes = (...names: string[]): string[] =>
    names.map((name) => `${name}-taint.cluster-autoscaler.kubernetes.io/`);
  const known = switches.switchValue(knowsTaintPrefixes);
  return {
    ...CONSTANT_DEFAULTS,
    startupPrefixes: known ? prefixes('ignore', 'startup') : prefixes('ignore'),
    statusPrefixes: known ? prefixes('status') : [],
    expanders: [switches.switchValue(leastWasteByDefault) ? 'least-waste' : 'random'],
    cordon: switches.switchValue(cordonsByDefault),
    frequentLoops: switches.switchValue(frequentLoopsByDefault),
  };
}
