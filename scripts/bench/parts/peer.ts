import { Cluster } from '@ngrok/webernetes';
import type { Scenario } from '../../../src/scenario/format';
import { complete, cpuMs, medianOf, seconds, whole, type Row } from '../measure';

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

interface Cost {
  cpuMs: number;
  writes: number;
}

async function ours(): Promise<Cost> {
  let startMs = NaN;
  const { trace } = await complete(OURS, undefined, { observe: (): void => void (startMs = cpuMs()) });
  return { cpuMs: cpuMs() - startMs, writes: trace.writes.length - trace.firstWrite };
}

async function theirs(): Promise<Cost> {
  const cluster = new Cluster({ nodes: 3 });
  await cluster.init();
  const revision = async (): Promise<number> => Number((await cluster.etcd.get('none').exec()).header.revision);
  const ready = new Promise<void>((resolve): void => {
    cluster.informer('deployments', (_, { status }): void =>
      status?.readyReplicas === REPLICAS ? resolve() : undefined,
    );
  });
  const start = { writes: await revision(), cpuMs: cpuMs() };
  await cluster.apply([DEPLOYMENT]);
  await ready;
  const cost = { cpuMs: cpuMs() - start.cpuMs, writes: (await revision()) - start.writes };
  await cluster.close();
  return cost;
}

export default async function* (): AsyncIterable<Row> {
  const cold = await ours();
  for (let round = 0; round < WARM_UPS; round++) await ours();
  const warmMs = await medianOf(ROUNDS, async (): Promise<number> => (await ours()).cpuMs);
  const peer = await theirs();
  const ratio = (ms: number): string => `${whole(peer.cpuMs / ms)} times less`;
  yield {
    work: `CPU from apply to ${REPLICAS} ready pods on 3 Nodes, beside webernetes`,
    target: '100 times less',
    measured:
      `${ratio(warmMs)} warm (${whole(warmMs)} ms), ${ratio(cold.cpuMs)} cold (${whole(cold.cpuMs)} ms), for ${whole(cold.writes)} writes; ` +
      `webernetes takes ${seconds(peer.cpuMs)} for ${whole(peer.writes)}`,
  };
}
