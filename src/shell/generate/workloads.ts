import type { StringMap } from '../../api/object';
import type { LabelSelector } from '../../api/selector';
import { fail } from '../failure';
import type { Arguments, Flags } from '../flags';

export interface WorkloadSpec {
  name: string;
  namespace?: string;
  image: string;
  command?: string[];
  /** Such as `{ cpu: '500m' }`. */
  requests?: StringMap;
}

function containerOf({ image, command, requests }: WorkloadSpec, name: string): object {
  return { name, image, command: command?.length ? command : undefined, resources: { requests } };
}

/** As `oc create deployment` makes it: the container is named after its image. */
export function deploymentManifest(spec: WorkloadSpec & { replicas: number }): object {
  const { name, namespace, replicas, image } = spec;
  const labels = { app: name };
  const container = image
    .slice(image.lastIndexOf('/') + 1)
    .replace(/[:@].*/, '')
    .replace(/[_.]/g, '-');
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, namespace, labels },
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [containerOf(spec, container)] } },
    },
  };
}

/** With `replicas`, that many pods run at once. */
export function jobManifest(spec: WorkloadSpec & { replicas?: number }): object {
  const { name, namespace, replicas } = spec;
  const template = { spec: { containers: [containerOf(spec, name)], restartPolicy: 'Never' } };
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name, namespace },
    spec: { completions: replicas, parallelism: replicas, template },
  };
}

export function cronJobManifest(spec: WorkloadSpec, schedule: string, restartPolicy: string): object {
  const { name } = spec;
  const template = { spec: { containers: [containerOf(spec, name)], restartPolicy } };
  return {
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    metadata: { name },
    spec: { schedule, jobTemplate: { metadata: { name }, spec: { template } } },
  };
}

export const BUDGET_FLAGS: Flags = {
  'min-available': { type: 'string', help: 'How many pods must stay: a count or a percentage.' },
  'max-unavailable': { type: 'string', help: 'How many pods may go: a count or a percentage.' },
};

export function countOrPercent(text: string | undefined): number | string | undefined {
  if (text !== undefined && !/^\d+%?$/.test(text)) fail(`"${text}" is neither a count nor a percentage`);
  return text === undefined || text.endsWith('%') ? text : Number(text);
}

/** With neither of `BUDGET_FLAGS`, one pod may go at a time. */
export function budgetManifest(args: Arguments, metadata: object, selector: LabelSelector): object {
  const [minAvailable, maxUnavailable] = Object.keys(BUDGET_FLAGS).map((flag) => countOrPercent(args.string(flag)));
  if (minAvailable !== undefined && maxUnavailable !== undefined)
    fail('min-available and max-unavailable cannot be both specified');
  const limit = minAvailable === undefined ? { maxUnavailable: maxUnavailable ?? 1 } : { minAvailable };
  return { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata, spec: { ...limit, selector } };
}
