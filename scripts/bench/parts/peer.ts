import { Cluster } from '@ngrok/webernetes';
import type { Scenario } from '../../../src/scenario/format';
import { complete, cpuMs, medianOf, type Row } from '../measure';

const REPLICAS = 300;
const WARM_UPS = 10;
const ROUNDS = 9;

const labels = { app: 'web' };
const containers = [{ name: 'web', image: 'registry.k8s.io/pause:3.10' }];
const DEPLOYMENT = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', namespace: 'default' },
  spec: {
    replicas: REPLICAS,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  },
} as const;

/** The default cluster has three workers. */
const OURS: Scenario = {
  format: 1,
  files: { 'web.json': JSON.stringify(DEPLOYMENT) },
  steps: [
    { run: 'oc apply -f web.json; sim settle' },
    { expect: 'oc get deployment web -n default -o jsonpath={.status.readyReplicas}', equals: String(REPLICAS) },
  ],
};

async function ours(): Promise<number> {
  let startMs = NaN;
  await complete(OURS, undefined, { observe: (): void => void (startMs = cpuMs()) });
  return cpuMs() - startMs;
}

async function theirs(): Promise<number> {
  const cluster = new Cluster({ nodes: 3 });
  await cluster.init();
  const ready = new Promise<void>((resolve): void => {
    cluster.informer('deployments', (_, { status }): void =>
      status?.readyReplicas === REPLICAS ? resolve() : undefined,
    );
  });
  const startMs = cpuMs();
  await cluster.apply([DEPLOYMENT]);
  await ready;
  const tookMs = cpuMs() - startMs;
  await cluster.close();
  return tookMs;
}

export default async function* (): AsyncIterable<Row> {
  const coldMs = await ours();
  for (let round = 0; round < WARM_UPS; round++) await ours();
  const warmMs = await medianOf(ROUNDS, ours);
  const peerMs = await theirs();
  const less = { unit: 'times less CPU', moreIsBetter: true };
  yield { work: `${REPLICAS} pods beside webernetes, warm`, amount: peerMs / warmMs, ...less, goal: '200' };
  yield { work: `${REPLICAS} pods beside webernetes, cold`, amount: peerMs / coldMs, ...less, goal: '40' };
}
