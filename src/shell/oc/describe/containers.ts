import type { ObjectMeta } from '../../../api/object';
import { compareText } from '../../../engine/order';
import { quoted } from '../../go-template/values';
import { amountLines, amountOf } from './amounts';
import { indented, optional, section, sectionOrNone, timeText } from './lines';
import type { Container, ContainerState, ContainerStatus, FieldSource, Probe, Secured, Variable } from './types';

// k8s.io/kubectl v0.34, pkg/describe/describe.go, describeContainers. The API server's defaults are filled in here.

export function seccompLines({ securityContext }: Secured, indent: string = ''): string[] {
  const { type, localhostProfile } = securityContext?.seccompProfile ?? {};
  return [...optional('SeccompProfile', type), ...optional(`${indent}LocalhostProfile`, localhostProfile)];
}

export function resourceLines({ limits, requests }: Container['resources'] = {}): string[] {
  return [...section('Limits', amountLines(limits)), ...section('Requests', amountLines(requests))];
}

function portLine(label: string, { ports = [] }: Container, field: 'containerPort' | 'hostPort'): string {
  const texts = ports.map(
    (port) => `${port[field] ?? 0}/${port.protocol ?? 'TCP'}${port.name ? ` (${port.name})` : ''}`,
  );
  return `${label}${ports.length > 1 ? 's' : ''}:\t${texts.join(', ') || '<none>'}`;
}

function stateLines(label: string, { running, waiting, terminated }: ContainerState = {}): string[] {
  if (running) return [`${label}:\tRunning`, `  Started:\t${timeText(running.startedAt)}`];
  if (!terminated) return [`${label}:\tWaiting`, ...optional('  Reason', waiting?.reason)];
  const details = [
    ...optional('Reason', terminated.reason),
    ...optional('Message', terminated.message),
    `Exit Code:\t${terminated.exitCode ?? 0}`,
    ...optional('Signal', terminated.signal || undefined),
    `Started:\t${timeText(terminated.startedAt)}`,
    `Finished:\t${timeText(terminated.finishedAt)}`,
  ];
  return [`${label}:\tTerminated`, ...indented(details)];
}

function statusLines({ state, lastState, ready, restartCount = 0 }: ContainerStatus): string[] {
  return [
    ...stateLines('State', state),
    ...(lastState?.terminated ? stateLines('Last State', lastState) : []),
    `Ready:\t${ready ? 'True' : 'False'}`,
    `Restart Count:\t${restartCount}`,
  ];
}

function probeAction({ exec, httpGet, tcpSocket, grpc }: Probe): string {
  if (exec) return `exec [${(exec.command ?? []).join(' ')}]`;
  if (tcpSocket) return `tcp-socket ${tcpSocket.host ?? ''}:${tcpSocket.port}`;
  if (grpc) return `grpc <pod>:${grpc.port} ${grpc.service ?? ''}`;
  if (!httpGet) return 'unknown';
  const { scheme = 'HTTP', host = '', port, path = '/' } = httpGet;
  const escaped = encodeURI(path).replace(/[?#!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  return `http-get ${scheme.toLowerCase()}://${host}:${port}${escaped.replace(/^\/?/, '/')}`;
}

function probeLines(label: string, probe: Probe | undefined): string[] {
  if (!probe) return [];
  const times = `delay=${probe.initialDelaySeconds ?? 0}s timeout=${probe.timeoutSeconds || 1}s period=${probe.periodSeconds || 10}s`;
  const counts = `#success=${probe.successThreshold || 1} #failure=${probe.failureThreshold || 3}`;
  return [`${label}:\t${probeAction(probe)} ${times} ${counts}`];
}

/** kubectl resolves a name and a namespace, and leaves any other field empty. */
function fieldValue(path: string, pod: ObjectMeta | undefined): string {
  return (path === 'metadata.name' ? pod?.name : path === 'metadata.namespace' ? pod?.namespace : '') ?? '';
}

function resourceValue({ resource, divisor }: NonNullable<FieldSource['resourceFieldRef']>, of: Container): string {
  const [side, name = ''] = resource.split('.');
  const { thousandths } = amountOf(side === 'limits' || side === 'requests' ? of.resources?.[side]?.[name] : undefined);
  if (thousandths === 0n && /^limits\.(?:cpu|memory)$/.test(resource)) return 'node allocatable';
  return String(Math.ceil(Number(thousandths) / Number(amountOf(divisor).thousandths || 1000n)));
}

function variableLines({ name, value = '', valueFrom }: Variable, of: Container, pod?: ObjectMeta): string[] {
  if (!valueFrom) return value.split('\n').map((line, at) => `${at === 0 ? `${name}:` : ''}\t${line}`);
  const { fieldRef: field, resourceFieldRef: resource, secretKeyRef, configMapKeyRef } = valueFrom;
  if (field) return [`${name}:\t${fieldValue(field.fieldPath, pod)} (${field.apiVersion ?? 'v1'}:${field.fieldPath})`];
  if (resource) return [`${name}:\t${resourceValue(resource, of)} (${resource.resource})`];
  const source = secretKeyRef ?? configMapKeyRef;
  if (!source) return [];
  const holder = `${secretKeyRef ? 'in secret' : 'of config map'} '${source.name}'`;
  return [`${name}:\t<set to the key '${source.key}' ${holder}>\tOptional: ${!!source.optional}`];
}

function environmentLines(container: Container, pod?: ObjectMeta): string[] {
  const sources = (container.envFrom ?? []).map(({ prefix, configMapRef, secretRef }) => {
    const { name, optional: isOptional } = configMapRef ?? secretRef ?? {};
    const kind = `${configMapRef ? 'ConfigMap' : 'Secret'}${prefix ? ` with prefix '${prefix}'` : ''}`;
    return `${name}\t${kind}\tOptional: ${!!isOptional}`;
  });
  const variables = (container.env ?? []).flatMap((variable) => variableLines(variable, container, pod));
  return [...section('Environment Variables from', sources), ...sectionOrNone('Environment', variables)];
}

function mountLines({ volumeMounts = [], volumeDevices = [] }: Container): string[] {
  const mounts = volumeMounts
    .toSorted((a, b) => compareText(a.mountPath, b.mountPath))
    .map(({ name, mountPath, readOnly, subPath }) => {
      const path = subPath ? `,path=${quoted(subPath)}` : '';
      return `${mountPath} from ${name} (${readOnly ? 'ro' : 'rw'}${path})`;
    });
  const devices = volumeDevices.map(({ name, devicePath }) => `${devicePath} from ${name}`).sort();
  return [...sectionOrNone('Mounts', mounts), ...section('Devices', devices)];
}

/** What stands under a container's name. One in a template has neither a status nor a pod. */
export function containerLines(container: Container, status?: ContainerStatus, pod?: ObjectMeta): string[] {
  const wordLines = (words: string[] = []): string[] => words.flatMap((word) => word.split('\n'));
  return [
    ...(status ? [`Container ID:\t${status.containerID ?? ''}`] : []),
    `Image:\t${container.image ?? ''}`,
    ...(status ? [`Image ID:\t${status.imageID ?? ''}`] : []),
    portLine('Port', container, 'containerPort'),
    portLine('Host Port', container, 'hostPort'),
    ...seccompLines(container, '  '),
    ...section('Command', wordLines(container.command)),
    ...section('Args', wordLines(container.args)),
    ...(status ? statusLines(status) : []),
    ...resourceLines(container.resources),
    ...probeLines('Liveness', container.livenessProbe),
    ...probeLines('Readiness', container.readinessProbe),
    ...probeLines('Startup', container.startupProbe),
    ...environmentLines(container, pod),
    ...mountLines(container),
  ];
}
