import { conditionOf, isTrue } from '../../../api/conditions';
import { humanDuration } from '../../../api/human-duration';
import type { Node } from '../../../api/kinds/node';
import { isFinished, type PodTemplate, type Toleration } from '../../../api/kinds/workloads';
import { controllerOf } from '../../../api/object';
import { selectorText } from '../../../api/selector';
import type { Clock } from '../../../engine/clock';
import { compareText } from '../../../engine/order';
import { amountOf } from './amounts';
import { containerLines, resourceLines, seccompLines } from './containers';
import { annotationLines, indented, labelLines, listLines, optional, section, sectionOrNone, timeText } from './lines';
import type { Container, ContainerStatus, Pod, PodSpec } from './types';
import { volumeLines } from './volumes';

// k8s.io/kubectl v0.34, pkg/describe/describe.go, describePod and DescribePodTemplate.

/** In a pod, but not in a template, the API server lets a limit stand in for a missing request. */
export function withRequests(container: Container): Container {
  const { limits, requests } = container.resources ?? {};
  return { ...container, resources: { limits, requests: { ...limits, ...requests } } };
}

function qosClass({ containers, initContainers = [], resources }: PodSpec): string {
  const pairs = (resources ? [{ name: '', resources }] : [...containers, ...initContainers])
    .map(withRequests)
    .flatMap(({ resources: { requests, limits } = {} }) =>
      ['cpu', 'memory'].map((name) => [requests, limits].map((side) => amountOf(side?.[name]).thousandths)),
    );
  if (!pairs.flat().some(Boolean)) return 'BestEffort';
  return pairs.every(([request, limit]) => limit && request === limit) ? 'Guaranteed' : 'Burstable';
}

function tolerationLines(title: string, tolerations: Toleration[] = []): string[] {
  const texts = tolerations
    .toSorted((a, b) => compareText(a.key ?? '', b.key ?? ''))
    .map(({ key = '', value, effect, operator, tolerationSeconds: seconds }) => {
      const taint = `${key}${value ? `=${value}` : ''}${effect ? `:${effect}` : ''}`;
      const exists = operator === 'Exists' && !value ? `${taint && ' '}op=Exists` : '';
      return `${taint}${exists}${seconds === undefined ? '' : ` for ${seconds}s`}`;
    });
  return listLines(title, texts);
}

function spreadLines({ topologySpreadConstraints: constraints = [] }: PodSpec): string[] {
  const texts = constraints
    .toSorted((a, b) => compareText(a.topologyKey, b.topologyKey))
    .map(({ topologyKey, whenUnsatisfiable, maxSkew, labelSelector }) => {
      const selector = labelSelector ? ` for selector ${selectorText(labelSelector) || '<none>'}` : '';
      return `${topologyKey}:${whenUnsatisfiable} when max skew ${maxSkew} is exceeded${selector}`;
    });
  return texts.length > 0 ? listLines('Topology Spread Constraints', texts) : [];
}

/** The simulated kubelet reports on whole pods, so that is what each container shows. */
function impliedStatus({ status: { phase, startTime: startedAt, conditions } = {} }: Pod): ContainerStatus | undefined {
  if (phase === 'Running') return { state: { running: { startedAt } }, ready: isTrue(conditions, 'ContainersReady') };
  const finishedAt = conditionOf(conditions, 'Ready')?.lastTransitionTime;
  return phase === 'Succeeded' ? { state: { terminated: { reason: 'Completed', startedAt, finishedAt } } } : undefined;
}

function containersLines(pod: Pod): string[] {
  const { metadata, spec, status } = pod;
  const listed = (title: string, containers: Container[] = [], statuses?: ContainerStatus[]): string[] =>
    section(
      title,
      containers.flatMap((container) => {
        const implied = containers === spec.containers ? impliedStatus(pod) : undefined;
        const own = statuses ? statuses.find(({ name }) => name === container.name) : implied;
        return section(container.name, containerLines(withRequests(container), own, metadata));
      }),
    );
  return [
    ...listed('Init Containers', spec.initContainers, status?.initContainerStatuses),
    ...listed('Containers', spec.containers, status?.containerStatuses),
    ...listed('Ephemeral Containers', spec.ephemeralContainers, status?.ephemeralContainerStatuses),
  ];
}

function conditionLines(title: string, conditions: { type: string; status: string }[] = []): string[] {
  const rows = conditions.map(({ type, status }) => `${type} \t${status} `);
  return rows.length > 0 ? section(title, ['Type\tStatus', ...rows]) : [];
}

function phaseLines(pod: Pod, clock: Clock): string[] {
  const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = pod.metadata;
  if (!deletionTimestamp || isFinished(pod)) return [`Status:\t${pod.status?.phase ?? ''}`];
  return [
    `Status:\tTerminating (lasts ${humanDuration(clock.ageMs(deletionTimestamp))})`,
    `Termination Grace Period:\t${deletionGracePeriodSeconds}s`,
  ];
}

export function podLines(pod: Pod, node: Node | undefined, clock: Clock): string[] {
  const { metadata, spec, status = {} } = pod;
  const owner = controllerOf(pod);
  const nodeAddress = status.startTime && node?.status?.addresses?.find(({ type }) => type === 'InternalIP')?.address;
  const gates = spec.readinessGates?.map(({ conditionType: type }) => ({
    type,
    status: conditionOf(status.conditions, type)?.status ?? '<none>',
  }));
  const addresses = (status.podIPs ?? []).map(({ ip }) => `IP:\t${ip}`);
  const volumes = (spec.volumes ?? []).flatMap((volume) => section(volume.name, volumeLines(volume)));
  return [
    `Name:\t${metadata.name}`,
    `Namespace:\t${metadata.namespace}`,
    ...optional('Priority', spec.priority),
    ...optional('Priority Class Name', spec.priorityClassName),
    ...optional('Runtime Class Name', spec.runtimeClassName),
    `Service Account:\t${spec.serviceAccountName ?? spec.serviceAccount ?? 'default'}`,
    `Node:\t${spec.nodeName ? `${spec.nodeName}/${status.hostIP ?? nodeAddress ?? ''}` : '<none>'}`,
    ...optional('Start Time', status.startTime && timeText(status.startTime)),
    ...labelLines('Labels', metadata.labels),
    ...annotationLines(metadata.annotations),
    ...phaseLines(pod, clock),
    ...optional('Reason', status.reason),
    ...optional('Message', status.message),
    ...seccompLines(spec),
    `IP:\t${status.podIP ?? ''}`,
    ...sectionOrNone('IPs', addresses),
    ...optional('Controlled By', owner && `${owner.kind}/${owner.name}`),
    ...optional('NominatedNodeName', status.nominatedNodeName),
    ...section('Resources', resourceLines(spec.resources)),
    ...containersLines(pod),
    ...conditionLines('Readiness Gates', gates),
    ...conditionLines('Conditions', status.conditions),
    ...sectionOrNone('Volumes', volumes),
    `QoS Class:\t${status.qosClass ?? qosClass(spec)}`,
    ...labelLines('Node-Selectors', spec.nodeSelector),
    ...tolerationLines('Tolerations', spec.tolerations),
    ...spreadLines(spec),
  ];
}

export function podTemplateLines(template: PodTemplate): string[] {
  const { labels, annotations = {} } = template.metadata ?? {};
  const spec: PodSpec = template.spec;
  const listed = <T extends { name: string }>(
    title: string,
    items: T[] = [],
    lines: (item: T) => string[],
  ): string[] =>
    items.length === 0
      ? []
      : [`  ${title}:`, ...items.flatMap((item) => [`   ${item.name}:`, ...indented(lines(item), '    ')])];
  return [
    'Pod Template:',
    ...labelLines('  Labels', labels),
    ...(Object.keys(annotations).length > 0 ? annotationLines(annotations, '  Annotations') : []),
    ...optional('  Service Account', spec.serviceAccountName ?? spec.serviceAccount),
    ...listed('Init Containers', spec.initContainers, containerLines),
    ...listed('Containers', spec.containers, containerLines),
    ...(spec.volumes?.length ? listed('Volumes', spec.volumes, volumeLines) : ['  Volumes:\t<none>']),
    ...indented(spreadLines(spec)),
    ...optional('  Priority Class Name', spec.priorityClassName),
    ...labelLines('  Node-Selectors', spec.nodeSelector),
    ...tolerationLines('  Tolerations', spec.tolerations),
  ];
}
