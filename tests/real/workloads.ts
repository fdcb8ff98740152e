import { Random } from '../../src/engine/random';

export const HOST = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

export const PRIORITY_CLASSES = Object.entries({ low: -10, high: 1000 }).map(([name, value]) => ({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name },
  value,
}));

export class Dice {
  private readonly random: Random;

  constructor(readonly seed: number) {
    this.random = new Random(seed);
  }

  between(least: number, most: number) {
    return least + this.random.below(this.random.next('dice'), most - least + 1);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }

  /** Undefined unless it happens, so that a field can be left out. */
  maybe<T>(percent: number, make: () => T): T | undefined {
    return this.between(1, 100) <= percent ? make() : undefined;
  }
}

export function drawNodes(dice: Dice) {
  const zones = dice.pick([['a'], ['a', 'b'], ['a', 'b', 'c']]);
  return Array.from({ length: dice.between(2, 5) }, (_, index) => {
    const name = `n${dice.seed}-${index}`;
    const size = { cpu: dice.pick(['2', '3500m', '4', '8']), memory: dice.pick(['4Gi', '7Gi', '16Gi']), pods: '110' };
    const labels = {
      [HOST]: name,
      [ZONE]: dice.pick(zones),
      'topology.kubernetes.io/region': `r${dice.seed}`,
      disk: dice.pick(['ssd', 'ssd', 'hdd']),
    };
    const taints = dice.maybe(20, () => [
      { key: 'team', value: 'x', effect: dice.pick(['NoSchedule', 'PreferNoSchedule']) },
    ]);
    return {
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name, labels },
      spec: { providerID: `test:///${name}`, taints },
      status: { capacity: size, allocatable: size, conditions: [{ type: 'Ready', status: 'True' }] },
    };
  });
}

function drawAffinity(dice: Dice, app: string, apps: string[]) {
  const term = (of: string) => ({ topologyKey: dice.pick([HOST, ZONE]), labelSelector: { matchLabels: { app: of } } });
  const weighted = (of: string) => [{ weight: dice.between(1, 100), podAffinityTerm: term(of) }];
  const inZones = (operator: string) => ({
    matchExpressions: [{ key: ZONE, operator, values: [dice.pick(['a', 'b'])] }],
  });
  const onDisk = { matchExpressions: [{ key: 'disk', operator: 'In', values: ['ssd'] }] };
  return {
    nodeAffinity: {
      [REQUIRED]: dice.maybe(10, () => ({ nodeSelectorTerms: [inZones('NotIn'), onDisk] })),
      [PREFERRED]: dice.maybe(25, () =>
        [inZones('In'), onDisk].map((preference) => ({ weight: dice.between(1, 100), preference })),
      ),
    },
    podAffinity: {
      [REQUIRED]: dice.maybe(10, () => [term(dice.pick(apps))]),
      [PREFERRED]: dice.maybe(20, () => weighted(dice.pick(apps))),
    },
    podAntiAffinity: {
      [REQUIRED]: dice.maybe(12, () => [term(dice.pick([app, ...apps]))]),
      [PREFERRED]: dice.maybe(20, () => weighted(app)),
    },
  };
}

/** A pod leaves a lost Node at once or never, since a run does not last the usual five minutes. */
function drawTolerations(dice: Dice) {
  const tolerationSeconds = dice.maybe(65, () => 0);
  const lost = ['not-ready', 'unreachable'].map((name) => ({
    key: `node.kubernetes.io/${name}`,
    operator: 'Exists',
    effect: 'NoExecute',
    tolerationSeconds,
  }));
  return [...lost, ...(dice.maybe(30, () => [{ key: 'team', operator: 'Exists' }]) ?? [])];
}

export function containersOf(image: string, requests?: object) {
  return [{ name: 'main', image, resources: { requests } }];
}

function drawTemplate(dice: Dice, app: string, apps: string[]) {
  const requests = dice.maybe(90, () => ({
    cpu: dice.pick(['100m', '250m', '500m', '1', '1500m']),
    memory: dice.pick(['128Mi', '512Mi', '1Gi', '3Gi']),
  }));
  const spread = (topologyKey: string) => ({
    topologyKey,
    maxSkew: dice.between(1, 2),
    whenUnsatisfiable: dice.pick(['DoNotSchedule', 'ScheduleAnyway']),
    labelSelector: { matchLabels: { app } },
    nodeTaintsPolicy: dice.maybe(30, () => 'Honor'),
  });
  const spec = {
    containers: containersOf('v0', requests),
    nodeSelector: dice.maybe(12, () => ({ disk: 'ssd' })),
    affinity: drawAffinity(dice, app, apps),
    topologySpreadConstraints: dice.maybe(30, () => dice.pick([[HOST], [ZONE], [HOST, ZONE]]).map(spread)),
    tolerations: drawTolerations(dice),
    priorityClassName: dice.maybe(35, () => dice.pick(['low', 'high'])),
  };
  return { metadata: { labels: { app } }, spec };
}

/** The last of `apps` is its name, and its pods may seek or shun any of them. */
export function drawWorkload(dice: Dice, apps: string[]) {
  const app = apps.at(-1)!;
  const shared = { selector: { matchLabels: { app } }, template: drawTemplate(dice, app, apps) };
  const of = (kind: string, spec: object): any => ({
    apiVersion: 'apps/v1',
    kind,
    metadata: { name: app },
    spec: { ...shared, ...spec },
  });
  const kind = apps.length === 1 ? 'Deployment' : dice.pick(['Deployment', 'Deployment', 'StatefulSet']);
  if (kind === 'StatefulSet') {
    return of(kind, {
      replicas: dice.between(1, 3),
      podManagementPolicy: dice.pick(['OrderedReady', 'Parallel']),
      updateStrategy: dice.maybe(50, () => ({
        type: 'RollingUpdate',
        rollingUpdate: { partition: dice.between(0, 2) },
      })),
    });
  }
  const rolling = (maxSurge: unknown, maxUnavailable: unknown) => ({
    type: 'RollingUpdate',
    rollingUpdate: { maxSurge, maxUnavailable },
  });
  const strategy = dice.pick([undefined, rolling(3, 2), rolling('50%', 0), rolling(0, '50%'), { type: 'Recreate' }]);
  return of(kind, { replicas: dice.between(2, 7), strategy, progressDeadlineSeconds: 100_000 });
}

export function drawDaemonSet(dice: Dice) {
  const labels = { app: 'agent' };
  const spec = {
    containers: containersOf('v0', { cpu: '100m' }),
    nodeSelector: dice.maybe(30, () => ({ disk: 'ssd' })),
  };
  return {
    apiVersion: 'apps/v1',
    kind: 'DaemonSet',
    metadata: { name: 'agent' },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}

export function drawBudget(dice: Dice, app: string) {
  const limit = dice.pick([
    { minAvailable: 1 },
    { minAvailable: 3 },
    { minAvailable: '60%' },
    { maxUnavailable: 1 },
    { maxUnavailable: '30%' },
    { maxUnavailable: 0 },
  ]);
  return {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name: app },
    spec: {
      selector: { matchLabels: { app } },
      ...limit,
      unhealthyPodEvictionPolicy: dice.maybe(20, () => 'AlwaysAllow'),
    },
  };
}
