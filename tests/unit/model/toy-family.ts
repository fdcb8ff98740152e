import { setup } from 'xstate';
import { ApiError } from '../../../src/api/errors';
import { keyOf } from '../../../src/api/key';
import { defineKind } from '../../../src/api/kind';
import { byProviderId, Nodes, readiness } from '../../../src/api/kinds/node';
import { controllerReference, type KubeObject } from '../../../src/api/object';
import type { Rule } from '../../../src/engine/rule';
import type { Family } from '../../../src/model/family';
import { Group } from '../../../src/model/group';
import { Machine } from '../../../src/model/machine';
import { adapt, type Resource } from '../../../src/model/resource';
import { actionsOf, chartTypes, guardsOf } from '../../../src/runtime/chart';
import { defineController, watch, watchOwned } from '../../../src/runtime/controller';
import type { Reconcile } from '../../../src/runtime/reconcile';

// A Flock owns its Birds, and replaces them one at a time when its colour changes, as a control plane does its
// Machines. Its fields are spelt unlike any real API's, so whatever reads them has gone through the adapters.

interface Flock extends KubeObject {
  /** `flaw` plants a bug, for a check to find. */
  spec: { size: number; colour: string; flaw?: 'hatches-all' | 'culls-early' | 'boasts' };
  status?: { birds?: number; moultedTo?: string };
}

interface Bird extends KubeObject {
  spec: { colour: string; perch?: string };
  status?: { stage?: string };
}

const MARK = 'toy.example/first-to-go';
const kind = { group: 'toy.example', versions: [{ name: 'v1' }], status: 'subresource' } as const;
const Flocks = defineKind<Flock>({ ...kind, kind: 'Flock' });
const Birds = defineKind<Bird>({ ...kind, kind: 'Bird' });

function rule(id: string, effect: Rule['effect'], say: (facts: any) => string): Rule<any> {
  return { id: `flock/${id}`, effect, evidence: 'model', say };
}

const HATCHED = rule('hatched', 'acts', ({ colour }) => `The flock needs a ${colour} bird, so it hatches one.`);
const CULLED = rule('culled', 'acts', ({ bird }) => `The flock has a bird too many, so ${bird} leaves.`);
const AWAITS = rule('awaits', 'waits', () => 'No bird leaves until the new one flies.');

interface Work {
  flock: Flock;
  birds: Bird[];
  old: Bird[];
}

const flies = ({ spec }: Bird, { view }: Reconcile) =>
  readiness(view.lookup<any>(Nodes, byProviderId, spec.perch ?? '')[0]) === 'True';

const flockChart = setup({
  types: chartTypes<Work>(),
  guards: guardsOf({
    tooFew: ({ flock: { spec }, birds, old }: Work) =>
      birds.length - old.length < spec.size && (birds.length <= spec.size || spec.flaw === 'hatches-all'),
    noneTooMany: ({ flock, birds }: Work) => birds.length <= flock.spec.size,
    allFly: ({ flock, birds }: Work, reconcile: Reconcile) =>
      flock.spec.flaw === 'culls-early' || birds.every((bird) => flies(bird, reconcile)),
  }),
  actions: actionsOf({
    hatch({ flock }: Work, reconcile: Reconcile) {
      const { colour } = flock.spec;
      const { namespace, name } = reconcile;
      const metadata = { namespace, generateName: `${name}-`, ownerReferences: [controllerReference(flock)] };
      reconcile.note(HATCHED, { colour });
      reconcile.write((client) => client.create(Birds, { metadata, spec: { colour } }));
    },
    cull({ birds, old }: Work, reconcile: Reconcile) {
      // It never looks at the mark.
      const [bird] = [...old, ...birds];
      const ranking = birds.map((one) => ({ name: one.metadata.name, score: 0, reason: '', chosen: one === bird }));
      reconcile.note(CULLED, { bird: bird.metadata.name, ranking }, { about: [keyOf(Birds, bird)] });
      reconcile.write((client) => client.delete(Birds, bird));
    },
    wait: (_: Work, reconcile: Reconcile) => reconcile.note(AWAITS, {}),
    awaitCache: (_: Work, reconcile: Reconcile) => reconcile.awaitCache(),
    report({ flock, birds, old }: Work, reconcile: Reconcile) {
      const done = old.length === 0 || flock.spec.flaw === 'boasts';
      const status = { birds: birds.length, ...(done && { moultedTo: flock.spec.colour }) };
      reconcile.write((client) => client.patchStatus(Flocks, flock, status));
    },
  }),
}).createMachine({
  id: 'flock',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: {
      on: {
        reconcile: [
          { guard: 'tooFew', target: 'hatch' },
          { guard: 'noneTooMany', target: 'report' },
          { guard: 'allFly', target: 'cull' },
          { target: 'wait' },
        ],
      },
    },
    hatch: { entry: 'hatch', on: { ok: 'awaitCache' } },
    cull: { entry: 'cull', on: { ok: 'awaitCache' } },
    awaitCache: { entry: 'awaitCache', on: { ok: 'idle' } },
    wait: { entry: 'wait', always: 'report' },
    report: { entry: 'report', on: { ok: 'idle' } },
  },
});

const birdChart = setup({
  types: chartTypes<{ bird: Bird; perch?: string }>(),
  actions: actionsOf({
    launch(work: { bird: Bird; perch?: string }, reconcile: Reconcile) {
      const { name, nodeServer } = reconcile;
      const request = { machine: name, platform: 'aws', type: 'm5.large', nodeServer } as const;
      reconcile.cloud(
        (cloud, origin) => cloud.tagged(name) ?? cloud.launch(request, origin),
        ({ providerId }) => void (work.perch = providerId),
      );
    },
    perch: ({ bird, perch }: { bird: Bird; perch?: string }, reconcile: Reconcile) =>
      reconcile.write((client) => client.patch(Birds, bird, { spec: { perch } })),
    report: ({ bird }: { bird: Bird }, reconcile: Reconcile) =>
      reconcile.write((client) =>
        client.patchStatus(Birds, bird, { stage: flies(bird, reconcile) ? 'flying' : 'egg' }),
      ),
  }),
}).createMachine({
  id: 'bird',
  context: ({ input }) => input,
  initial: 'idle',
  on: { failed: '.idle' },
  states: {
    idle: { on: { reconcile: 'launch' } },
    launch: { entry: 'launch', on: { ok: 'perch' } },
    perch: { entry: 'perch', on: { ok: 'report' } },
    report: { entry: 'report', on: { ok: 'idle' } },
  },
});

const flockController = defineController<Work>({
  name: 'flock',
  title: 'Flock controller',
  about: 'Keeps a flock at its size and colour.',
  chart: flockChart,
  reconciles: Flocks,
  watches: [watchOwned(Birds, Flocks)],
  begin(reconcile) {
    const flock = reconcile.own(Flocks);
    const birds = flock ? reconcile.view.ownedBy(Birds, flock) : [];
    return flock && { flock, birds, old: birds.filter(({ spec }) => spec.colour !== flock.spec.colour) };
  },
});

const birdController = defineController<{ bird: Bird; perch?: string }>({
  name: 'bird',
  title: 'Bird controller',
  about: 'Gives a bird an instance.',
  chart: birdChart,
  reconciles: Birds,
  watches: [
    watch(Nodes, ({ server }, around) =>
      around
        .viewOf(server)
        .list(Birds)
        .map((bird) => keyOf(Birds, bird)),
    ),
  ],
  begin(reconcile) {
    const bird = reconcile.own(Birds);
    return bird && { bird };
  },
});

class BirdAdapter extends Machine<any> {
  readonly apiName = 'Aviary';

  override get phase() {
    return this.object.status?.stage === 'flying' ? 'Running' : 'Provisioning';
  }

  override get providerId() {
    return this.object.spec.perch;
  }

  override get deleteAnnotation() {
    return { key: MARK };
  }
}

class FlockAdapter extends Group<any> {
  readonly apiName = 'Aviary';

  override get desired() {
    return this.object.spec.size;
  }

  override get revision() {
    return { template: this.object.spec.colour };
  }

  override isUpToDate({ object }: Resource<any>) {
    return object.spec.colour === this.object.spec.colour;
  }

  override get rolloutLimits() {
    return { maxSurge: 1, maxUnavailable: 0 };
  }

  override get reported() {
    return [{ label: 'birds', value: this.object.status?.birds, of: 'all' as const }];
  }

  override get completion() {
    const { colour } = this.object.spec;
    return this.object.status?.moultedTo === colour ? { id: colour, wording: 'says it has moulted' } : undefined;
  }
}

export const aviary: Family = {
  name: 'aviary',
  controllers: [flockController, birdController],
  kinds: [Flocks, Birds],
  admission: [
    {
      kind: Flocks,
      admit({ object }) {
        if ((object as Flock).spec.colour === 'plaid') throw new ApiError('Forbidden', 'no bird is plaid');
        return undefined;
      },
    },
  ],
  groups: [adapt(Flocks, FlockAdapter)],
  machines: [adapt(Birds, BirdAdapter)],
  deleteAnnotations: [MARK],
};
