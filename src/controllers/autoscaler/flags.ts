import type { AutoscalerContainer } from './api/deployment';
import { CAPI_GROUP } from '../cluster-api/api/names';
import { MAPI_GROUP } from '../machine-api/api/names';
import { formatDuration, SECOND } from '../../engine/duration';
import { required } from '../../engine/required';
import type { Profile, Switches } from '../../versions/profile';
import * as read from './flag-values';
import { INERT_TOGGLES, INERT_VALUES } from './inert-flags';
import { defaultOptions, type Options, type ResourceLimit } from './options';

interface Flag {
  /** It takes no separate value. */
  toggle?: boolean;
  apply(options: Options, text: string): void;
}

type Field<T> = { [K in keyof Options]: Options[K] extends T ? K : never }[keyof Options];

function sets<T>(parse: (text: string) => T): (field: Field<T>) => Flag {
  return (field): Flag => ({
    toggle: parse === read.toggle,
    apply: (options, text) => void Object.assign(options, { [field]: parse(text) }),
  });
}

function adds<F extends Field<unknown[]>>(field: F, parse: (text: string) => Options[F][number]): Flag {
  return {
    apply: (options, text) => void Object.assign(options, { [field]: [...options[field], parse(text)] }),
  };
}

function limits(parse: (text: string) => ResourceLimit): Flag {
  return {
    apply(options, text): void {
      const limit = parse(text);
      options.limits = [...options.limits.filter(({ resource }) => resource !== limit.resource), limit];
    },
  };
}

function limitsDeletions(which: keyof Options['deletionLimits']): Flag {
  return {
    apply(options, text): void {
      const limit = read.integer(text);
      options.deletionLimits = { ...options.deletionLimits, [which]: limit };
      options.maxDeletions = options.deletionLimits.parallel ?? limit;
    },
  };
}

const duration = sets(read.duration);
const integer = sets(read.integer);
const decimal = sets(read.decimal);
const toggle = sets(read.toggle);
const text = sets(String);

const FLAGS = new Map<string, Flag>(
  Object.entries({
    'cloud-provider': sets(read.provider)('provider'),
    'node-group-auto-discovery': adds('discovery', read.discoverySpec),
    'scale-up-from-zero-default-arch': text('defaultArch'),
    namespace: text('namespace'),
    'status-config-map-name': text('statusName'),
    'write-status-configmap': toggle('writeStatus'),
    v: integer('verbosity'),
    'scan-interval': duration('scanMs'),
    'frequent-loops-enabled': toggle('frequentLoops'),
    'max-node-provision-time': duration('provisionMs'),
    'max-node-startup-time': duration('startupMs'),
    'initial-node-group-backoff-duration': duration('initialBackoffMs'),
    'max-node-group-backoff-duration': duration('maxBackoffMs'),
    'node-group-backoff-reset-timeout': duration('backoffResetMs'),
    'ok-total-unready-count': integer('okUnready'),
    'max-total-unready-percentage': decimal('maxUnreadyPercent'),
    'startup-taint': adds('startupTaints', String),
    'ignore-taint': adds('startupTaints', String),
    'startup-taint-prefix': adds('startupPrefixes', String),
    'status-taint': adds('statusTaints', String),
    'scale-from-unschedulable': toggle('scaleFromUnschedulable'),
    'new-pod-scale-up-delay': duration('newPodDelayMs'),
    'expendable-pods-priority-cutoff': integer('priorityCutoff'),
    'force-ds': toggle('forceDaemonSets'),
    expander: sets(read.expanders)('expanders'),
    'balance-similar-node-groups': toggle('balance'),
    'balancing-ignore-label': adds('ignoredLabels', String),
    'balancing-label': adds('balancingLabels', String),
    'memory-difference-ratio': decimal('memoryRatio'),
    'max-allocatable-difference-ratio': decimal('allocatableRatio'),
    'max-free-difference-ratio': decimal('freeRatio'),
    'max-nodes-total': integer('maxNodes'),
    'max-nodes-per-scaleup': integer('maxNodesPerScaleUp'),
    'cores-total': limits((value) => read.range('cpu', value)),
    'memory-total': limits((value) => read.range('memory', value)),
    'gpu-total': limits(read.gpuRange),
    'enforce-node-group-min-size': toggle('enforceMin'),
    'scale-down-enabled': toggle('scaleDown'),
    'scale-down-unready-enabled': toggle('scaleDownUnready'),
    'scale-down-delay-after-add': duration('afterAddMs'),
    'scale-down-delay-after-delete': duration('afterDeleteMs'),
    'scale-down-delay-after-failure': duration('afterFailureMs'),
    'scale-down-unneeded-time': duration('unneededMs'),
    'scale-down-unready-time': duration('unreadyMs'),
    'scale-down-utilization-threshold': decimal('threshold'),
    'scale-down-gpu-utilization-threshold': decimal('gpuThreshold'),
    'unremovable-node-recheck-timeout': duration('recheckMs'),
    'max-scale-down-parallelism': limitsDeletions('parallel'),
    'max-empty-bulk-delete': limitsDeletions('emptyBulk'),
    'max-drain-parallelism': integer('maxDrains'),
    'max-bulk-soft-taint-count': integer('maxSoftTaints'),
    'ignore-daemonsets-utilization': toggle('ignoreDaemonSets'),
    'ignore-mirror-pods-utilization': toggle('ignoreMirrorPods'),
    'skip-nodes-with-local-storage': toggle('localStorageBlocks'),
    'skip-nodes-with-system-pods': toggle('systemPodsBlock'),
    'blocking-system-pod-distruption-timeout': duration('systemPodBlockMs'),
    'skip-nodes-with-custom-controller-pods': toggle('customControllersBlock'),
    'cordon-node-before-terminating': toggle('cordon'),
    'node-delete-delay-after-taint': duration('afterTaintMs'),
    'node-deletion-delay-timeout': duration('deletionDelayMs'),
    'max-pod-eviction-time': duration('maxEvictionMs'),
    'max-graceful-termination-sec': integer('maxGraceSeconds'),
  }),
);

/** `error` is why the real program would not start. */
export type Settings = { options: Options; notices: string[]; error?: undefined } | { error: string };

/** Reads a container's flags and environment as the real program does. */
export function readSettings({ command = [], args = [], env = [] }: AutoscalerContainer, switches: Switches): Settings {
  const options = defaultOptions(switches);
  const variable = (wanted: string): string | undefined => env.find(({ name }) => name === wanted)?.value;
  options.apiGroup = variable('CAPI_GROUP') || CAPI_GROUP;
  options.apiVersion = variable('CAPI_VERSION') ?? '';
  options.defaultArch = variable('CAPI_SCALE_ZERO_DEFAULT_ARCH') || options.defaultArch;
  if (options.apiGroup === MAPI_GROUP) options.provider = 'openshift';
  else if (options.apiGroup !== CAPI_GROUP)
    return { error: `CAPI_GROUP must be ${CAPI_GROUP} or ${MAPI_GROUP}, not "${options.apiGroup}"` };
  const notices: string[] = [];
  const words = [...command.slice(1), ...args].map(String);
  while (words.length > 0) {
    const error = applyNextFlag(words, options, notices);
    if (error) return { error };
  }
  if (options.provider === 'openshift') options.apiGroup = MAPI_GROUP;
  const scanMs = Math.max(1, Math.ceil(options.scanMs / SECOND)) * SECOND;
  if (scanMs !== options.scanMs)
    notices.push(
      `The autoscaler scans on whole seconds here, so --scan-interval is taken as ${formatDuration(scanMs)}.`,
    );
  return { options: { ...options, scanMs }, notices };
}

export function isSimulatedFlag(name: string): boolean {
  return FLAGS.has(name);
}

/** A sentence for each of a container's flags that its release does not have. */
export function lackingFlags({ command = [], args = [] }: AutoscalerContainer, profile: Profile): string[] {
  const given = [...command, ...args].map((word) => String(word).split('=')[0]);
  return profile
    .lacking('autoscaler', (flag) => given.includes(flag))
    .map((flag) => `This release's autoscaler has no ${flag}. The real one would not start; here the flag works.`);
}

/** Takes one flag, with its value, off `words`. Returns what is wrong with it, if anything. */
function applyNextFlag(words: string[], options: Options, notices: string[]): string | undefined {
  const word = required(words.shift());
  const [, name, attached] = /^(?:--|-(?=v(?:=|$)))([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
  if (name === undefined) return `unexpected argument "${word}": flags are written as --name=value`;
  const flag = FLAGS.get(name);
  if (!flag && !INERT_TOGGLES.has(name) && !INERT_VALUES.has(name)) return `unknown flag: --${name}`;
  const value = attached ?? (flag?.toggle || INERT_TOGGLES.has(name) ? 'true' : words.shift());
  if (value === undefined) return `flag needs an argument: --${name}`;
  if (!flag) notices.push(`The autoscaler's flag --${name} is accepted, but has no effect here.`);
  try {
    flag?.apply(options, value);
  } catch (error) {
    if (!(error instanceof read.BadValue)) throw error;
    return `invalid argument "${value}" for "--${name}" flag: ${error.message}`;
  }
  return undefined;
}
