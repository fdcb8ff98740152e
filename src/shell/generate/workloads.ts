import type { StringMap } from '../../api/object';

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

export function jobManifest(spec: WorkloadSpec): object {
  const { name, namespace } = spec;
  const template = { spec: { containers: [containerOf(spec, name)], restartPolicy: 'Never' } };
  return { apiVersion: 'batch/v1', kind: 'Job', metadata: { name, namespace }, spec: { template } };
}
