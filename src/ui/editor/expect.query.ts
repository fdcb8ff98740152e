import { MAIN_SERVER, parseKey, type Key } from '../../api/key';
import { CapiMachines } from '../../controllers/cluster-api/api/kinds';
import { MapiMachines } from '../../controllers/machine-api/api/kinds';
import type { KubeObject } from '../../api/object';
import type { Snapshot } from '../../api/view';
import { plural } from '../../engine/rule';
import type { Scenario } from '../../scenario/format';
import { commandLine } from '../../shell/typing';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import { placeExpectation } from './placement';

/** Something that is true at a moment, and the script that shows it. */
export interface Fact {
  name: string;
  expect: string;
  equals: string;
}

type Reporting = KubeObject & { status?: { phase?: string; replicas?: number; readyReplicas?: number } };

const APIS = [
  { kind: MapiMachines.id, noun: 'Machine API machine' },
  { kind: CapiMachines.id, noun: 'Cluster API machine' },
];

function counts(objects: Snapshot): Fact[] {
  return APIS.flatMap(({ kind, noun }): Fact[] => {
    const machines: Reporting[] = objects.table(MAIN_SERVER, kind).all();
    if (machines.length === 0) return [];
    const count = (amount: number, verb: string, expect: string): Fact => ({
      name: `${plural(amount, noun)} ${verb}`,
      expect,
      equals: String(amount),
    });
    const phases = machines.flatMap(({ status }) => status?.phase || []);
    const inPhases = [...new Set(phases)].map((phase): Fact => {
      const amount = phases.filter((other) => other === phase).length;
      const path = `jsonpath={.items[?(@.status.phase==${JSON.stringify(phase)})].metadata.name}`;
      return count(
        amount,
        `${amount === 1 ? 'is' : 'are'} ${phase}`,
        `${commandLine('oc', 'get', kind, '-A', '-o', path)} | wc -w`,
      );
    });
    return [
      count(machines.length, machines.length === 1 ? 'exists' : 'exist', `oc get ${kind} -A -o name | wc -l`),
      ...inPhases,
    ];
  });
}

function aboutSelection(objects: Snapshot, selection: Key): Fact[] {
  const { server, kind, namespace, name } = parseKey(selection);
  const object: Reporting | undefined = objects.table(server, kind).get(namespace || undefined, name);
  const place = [...(server === MAIN_SERVER ? [] : ['--context', server]), ...(namespace ? ['-n', namespace] : [])];
  const fact = (claim: string, equals: string | number, ...flags: string[]): Fact => ({
    name: `${name} ${claim}`,
    expect: commandLine('oc', 'get', kind, name, ...place, ...flags),
    equals: String(equals),
  });
  if (!object) return [fact('is gone', '', '--ignore-not-found', '-o', 'name')];
  const { phase, replicas, readyReplicas } = object.status ?? {};
  const field = (path: string): string[] => ['-o', `jsonpath={${path}}`];
  const reported = [
    phase && replicas === undefined ? fact(`is ${phase}`, phase, ...field('.status.phase')) : [],
    replicas === undefined
      ? []
      : fact(`reports ${plural(replicas, 'replica')}`, replicas, ...field('.status.replicas')),
    readyReplicas === undefined
      ? []
      : fact(`reports ${readyReplicas} ready`, readyReplicas, ...field('.status.readyReplicas')),
  ].flat();
  return reported.length > 0 ? reported : [fact('exists', name, ...field('.metadata.name'))];
}

/** A script sees whole milliseconds, so these are the facts after the last write of the playhead's. */
export function factsAt(context: RunContext, { atMs }: Moment, selection: Key | undefined): Fact[] {
  const objects = context.objectsAt(context.momentAt(atMs));
  return [...(selection ? aboutSelection(objects, selection) : []), ...counts(objects)];
}

export function withExpectation({ scenario, run }: RunContext, atMs: number, fact: Fact): Promise<Scenario> {
  return placeExpectation(scenario, run, atMs, fact);
}
