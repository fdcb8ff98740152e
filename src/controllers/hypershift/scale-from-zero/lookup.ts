import { setup } from 'xstate';
import { OPERATOR_CONFIG } from '../api/names';
import { keyFor, type Key } from '../../../api/key';
import { ConfigMaps } from '../../../api/kinds/core';
import { REPLY_MS, REQUEST_MS } from '../../../api/latency';
import { required } from '../../../engine/required';
import type { InstanceType } from '../../../platforms/platform';
import { formatDuration } from '../../../engine/duration';
import type { Rule, Source } from '../../../engine/rule';
import type { Platform } from '../../../platforms';
import { actionsOf, chartTypes, given, guardsOf, type Chart } from '../../../runtime/chart';
import type { Companion, Reconcile } from '../../../runtime/reconcile';

/** A provider's question, its answer, and what it keeps between questions. */
export interface Lookup {
  type: string;
  /** The object that the question is for. */
  subject: Key;
  size?: InstanceType;
  /** When to ask again about an unknown type; absent if that is pointless. */
  retryMs?: number;
  /** The cloud's list of types, as last fetched. */
  list?: { find(type: string): InstanceType | undefined; fetchedAtMs: number };
}

/** How providers differ. */
interface LookupDesign {
  id: string;
  title: string;
  platform: Platform;
  /** The cloud's name for the call. */
  call: string;
  /** How long one fetch of every type lasts. Without it, each question is a call. */
  cacheMs?: number;
  retryUnknownMs?: number;
  /** Absent for a hypothetical provider. */
  source?: Source;
}

type Known = { type: string; cpu: number; memoryMiB: number; gpu: number; cached: boolean };

function rulesOf({ id, call, source, retryUnknownMs }: LookupDesign): {
  known: Rule<Known>;
  unknown: Rule<{ type: string }>;
} {
  const common = { source, evidence: source ? 'read' : 'model' } as const;
  const then = retryUnknownMs ? `It is asked again in ${formatDuration(retryUnknownMs)}.` : 'It sets no retry.';
  return {
    known: {
      ...common,
      id: `${id}/known`,
      effect: 'reports',
      say: ({ type, cpu, memoryMiB, gpu, cached }) =>
        `${cached ? `The kept reply of ${call}` : call} says that ${type} has ${cpu} CPUs, ${memoryMiB} MiB and ${gpu} GPUs.`,
    },
    unknown: {
      ...common,
      id: `${id}/unknown`,
      effect: 'waits',
      say: ({ type }) => `${call} has no instance type ${type}, so its size is unknown. ${then}`,
      release: () => 'Name an instance type that exists.',
    },
  };
}

export function lookupChart(design: LookupDesign): Chart<Lookup> {
  const { id, title, platform, call, cacheMs = 0, retryUnknownMs } = design;
  const rules = rulesOf(design);
  const asked = { lookUp: cacheMs ? 'checkCache' : 'callCloud' };
  const unknown = retryUnknownMs ? 'retryLater' : 'unknownType';
  const answers = [{ guard: 'typeListed', target: 'known' }, { target: unknown }] as const;
  return setup({
    types: chartTypes<Lookup, 'lookUp'>(),
    guards: guardsOf({
      cacheFresh: ({ list }: Lookup, { clock }) => list !== undefined && clock.nowMs - list.fetchedAtMs < cacheMs,
      typeListed: ({ list, type }: Lookup) => given(list?.find(type) !== undefined, { type }),
    }),
    actions: actionsOf({
      callCloud(lookup: Lookup, reconcile): void {
        reconcile.cloud(
          (cloud) => (type: string) => cloud.instanceType(platform, type),
          (find) => void (lookup.list = { find, fetchedAtMs: reconcile.clock.nowMs }),
        );
      },
      giveSize(lookup: Lookup, reconcile): void {
        const { type, list, subject } = lookup;
        const { cpu, memoryMiB, gpu } = (lookup.size = required(list?.find(type)));
        const cached = reconcile.record.path.some(({ state }) => state === 'readCache');
        reconcile.note(rules.known, { type, cpu, memoryMiB, gpu, cached }, { about: [subject] });
      },
      giveUnknown(lookup: Lookup, reconcile): void {
        lookup.retryMs = retryUnknownMs;
        reconcile.note(rules.unknown, { type: lookup.type }, { about: [lookup.subject] });
      },
    }),
  }).createMachine({
    id,
    description: title,
    context: ({ input }) => input,
    initial: 'idle',
    on: { failed: '.idle' },
    states: {
      idle: { description: 'Waits to be asked about an instance type', on: asked },
      ...(cacheMs > 0 && {
        checkCache: {
          description: `Keeps the list of types for ${formatDuration(cacheMs)}`,
          always: [{ guard: 'cacheFresh', target: 'readCache' }, { target: 'callCloud' }],
        },
        readCache: { description: 'Looks in the list that it kept', always: answers },
      }),
      callCloud: { description: `Calls ${call}`, entry: 'callCloud', on: { ok: answers } },
      known: { description: 'Has given CPU, memory, GPUs and architecture', entry: 'giveSize', on: asked },
      [unknown]: {
        description: retryUnknownMs
          ? `Unknown type: try again in ${formatDuration(retryUnknownMs)}`
          : 'Unknown type: no retry',
        entry: 'giveUnknown',
        on: asked,
      },
    },
  });
}

const OPERATOR_KEY = keyFor(ConfigMaps, OPERATOR_CONFIG.namespace, OPERATOR_CONFIG.name);

/** Puts a question to the operator's one actor of this chart. Follow it with `awaitAnswer` while that is busy. */
export function ask(reconcile: Reconcile, chart: Chart<Lookup>, type: string, subject: Key): Companion<Lookup> {
  const provider = reconcile.companion(chart, OPERATOR_KEY, (): Lookup => ({ type, subject }));
  Object.assign(provider.work, { type, subject, size: undefined, retryMs: undefined });
  provider.send('lookUp');
  return provider;
}

export function awaitAnswer(_: unknown, reconcile: Reconcile): void {
  reconcile.sleep(REQUEST_MS + REPLY_MS + 1);
}
