import { playOk } from '../../support/play';

export const IMAGE = 'quay.io/openshift-release-dev/ocp-release';
export const INSTALL = 'touch creds; hypershift install --scale-from-zero-provider aws --scale-from-zero-creds creds';

/** Runs steps on the hypershift cluster, and throws unless the run is ok. */
export function hosted(steps: unknown[], more: Record<string, unknown> = {}) {
  return playOk({ cluster: 'hypershift', settle: '1s', steps, ...more });
}

export function createPool(flags = '', platform = 'aws') {
  return `hypershift create nodepool ${platform} --name a --cluster-name demo --release-image ${IMAGE}:4.22.1-multi ${flags}`;
}

export function patchPool(spec: object) {
  return `oc patch nodepool a --type=merge -p '${JSON.stringify({ spec })}'`;
}

export function upgradeTo(version: string) {
  return patchPool({ release: { image: `${IMAGE}:${version}-multi` } });
}

export function autoscale(min: number, max: number) {
  return patchPool({ replicas: null, autoScaling: { min, max } });
}

/** An expectation on a JSONPath of what `oc get` finds. */
export function shows(what: string, path: string, equals: string, more: object = {}) {
  return { expect: `oc get ${what} -o jsonpath='${path}'`, equals, ...more };
}

export function condition(type: string, field = 'status') {
  return `{.status.conditions[?(@.type=="${type}")].${field}}`;
}

export function annotation(key: string) {
  return `{.metadata.annotations.${key.replaceAll('.', '\\.')}}`;
}

/** Creates a Deployment in the hosted cluster. Each pod fills most of an m5.large. */
export function workload(replicas: number, podSpec: object = {}) {
  const containers = [{ name: 'work', image: 'busybox', resources: { requests: { cpu: '1' } } }];
  const labels = { app: 'work' };
  return applyHosted({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'work', namespace: 'default' },
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers, ...podSpec } },
    },
  });
}

export function applyHosted(manifest: object) {
  return `echo '${JSON.stringify(manifest)}' | oc --context hosted create -f -`;
}

/** The notes of one rule, in order. */
export function notesOf(run, id: string) {
  return run.trace.reconciles
    .flatMap(({ path }) => path.flatMap(({ notes = [] }) => notes))
    .filter(({ rule }) => rule.id === id);
}
