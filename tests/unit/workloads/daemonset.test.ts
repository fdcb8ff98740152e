import { test } from 'vitest';
import { playOk } from '../../support/play';

test('a DaemonSet replaces its next pod only when the last has been ready for minReadySeconds', () => {
  const template = { metadata: { labels: { app: 'agent' } }, spec: { containers: [{ name: 'main', image: 'one' }] } };
  const spec = { minReadySeconds: 60, selector: { matchLabels: { app: 'agent' } }, template };
  const set = JSON.stringify({ apiVersion: 'apps/v1', kind: 'DaemonSet', metadata: { name: 'agent' }, spec });
  const counts = `oc get ds agent -o jsonpath='{.status.updatedNumberScheduled} {.status.numberReady} {.status.numberAvailable}'`;
  return playOk({
    cluster: 'cluster-api',
    settle: '1s',
    steps: [
      `sim new machineset web --replicas 2 | oc create -f -; echo '${set}' | oc create -f -; sleep 6m`,
      { expect: counts, equals: '2 2 2' },
      `oc patch ds agent --type merge -p '{"spec":{"template":{"metadata":{"labels":{"round":"two"}}}}}'; sleep 55s`,
      { expect: counts, equals: '1 2 1' },
      { expect: counts, equals: '2 2 2', within: '3m' },
    ],
  });
});
