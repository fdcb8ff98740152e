import { MapiMachines } from '../../controllers/machine-api/api/kinds';
import { MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { CONTROL_PLANE } from '../names';
import { isControlPlaneSet, isMachine, nounNamed, type Noun } from '../noun';
import type { Pasted } from '../objects';
import { ageOf } from '../shown/age';
import { isQuiet } from '../shown/states';
import type { Row } from '../shown/table';
import { writes } from '../steps/call';
import { changes, intentOf, sleptMs, tablesIn, type TicketStep, type Typed } from '../steps/step';
import { failedForAuthor, repliesIn } from '../steps/typed';
import { NOTHING_FOUND } from '../text/output';

/** One appearance of an object: as a row, or named in a step. */
export interface Appearance {
  noun: Noun;
  name: string;
  /** The step. */
  at: number;
  namespace?: string;
  row?: Row;
  written?: boolean;
}

const BY_SELECTOR: [RegExp, Noun][] = [
  [/cluster-api-machineset=([a-z0-9.-]+)/, { kind: 'MachineSet', api: 'machine' }],
  [/deployment-name=([a-z0-9.-]+)/, { kind: 'MachineDeployment', api: 'cluster' }],
  [/set-name=([a-z0-9.-]+)/, { kind: 'MachineSet', api: 'cluster' }],
];
/** OpenShift installs it, and it selects no ordinary machine. */
export const INSTALLED_CHECK = 'machine-api-termination-handler';

function inCommand(step: Typed, at: number, namespace: string | undefined): Appearance[] {
  const rows = tablesIn(step).flatMap(({ noun, rows: own }) =>
    own.flatMap((row): Appearance[] => {
      const target = row.cells['REF NAME'];
      const seen = noun ? [{ noun, name: row.name, at, namespace: row.cells.NAMESPACE ?? namespace, row }] : [];
      return target ? [...seen, { noun: { kind: 'MachineSet', api: 'machine' }, name: target, at }] : seen;
    }),
  );
  if (failedForAuthor(step) && /NotFound|not found|doesn't have/.test(step.output)) return rows;
  const replied = repliesIn(step.output).map(({ noun, name }) => ({ noun, name, written: true }));
  const named = step.calls.flatMap((call) => [
    ...call.names.map((name) => ({ noun: call.noun, name, written: writes(call) })),
    ...BY_SELECTOR.map(([pattern, noun]) => ({
      noun,
      name: pattern.exec(call.flags.selector ?? '')?.[1] ?? '',
      written: false,
    })),
  ]);
  const others = [...replied, ...named].flatMap(({ noun, name, written }) =>
    noun && /^[a-z0-9][a-z0-9.-]*$/.test(name) ? [{ noun, name, at, namespace, written }] : [],
  );
  return [...rows, ...others];
}

export function appearancesIn(steps: readonly TicketStep[]): Appearance[] {
  let project: string | undefined;
  return steps.flatMap((step, at): Appearance[] => {
    if (step.type === 'told') {
      const { intent } = step;
      const named =
        'name' in intent && intent.name && intent.verb !== 'create'
          ? [{ noun: intent.noun ?? { kind: 'MachineSet' }, name: intent.name, at, written: true }]
          : [];
      const chosen = 'choice' in intent ? intent.choice.names.filter((name) => name.length > 5) : [];
      return [
        ...named,
        ...chosen.map((name) => ({
          noun: { kind: name.startsWith('ip-') ? 'Node' : 'Machine' },
          name,
          at,
          written: true,
        })),
      ];
    }
    const [call] = step.calls;
    if (call?.verb === 'project' || call?.verb === 'new-project') project = call.names[0] ?? project;
    const namespace = call?.flags.namespace ?? NOTHING_FOUND.exec(step.output)?.[1] ?? project;
    const inferred = (seen: Appearance): Appearance =>
      !seen.noun.api && nounNamed(`${seen.noun.kind}.m`) && seen.namespace === MAPI_NAMESPACE
        ? { ...seen, noun: { ...seen.noun, api: 'machine' } }
        : seen;
    return step.role === 'aside'
      ? []
      : inCommand(step, at, namespace)
          .map(inferred)
          .filter(({ name }) => name !== INSTALLED_CHECK);
  });
}

export function isControlPlane({ noun, name, row }: Pick<Appearance, 'noun' | 'name' | 'row'>): boolean {
  if (noun.kind === 'Node')
    return /master|control-plane/.test(row?.cells.ROLES ?? '') && !/worker/.test(row?.cells.ROLES ?? '');
  return isMachine(noun) && CONTROL_PLANE.test(name);
}

export function isPastedMaster({ apiVersion, kind, metadata }: Pasted): boolean {
  return (
    apiVersion === MapiMachines.apiVersion && kind === MapiMachines.kind && CONTROL_PLANE.test(metadata.name ?? '')
  );
}

/** A step on "the machine" is on a master where only masters are shown unwell. */
export function actsOnMasters(step: TicketStep | undefined, appearances: readonly Appearance[]): boolean {
  if (step?.type !== 'told') return false;
  const { intent, text } = step;
  if ('noun' in intent && isControlPlaneSet(intent.noun)) return true;
  if (!('choice' in intent) || !['delete-machine', 'stop', 'terminate'].includes(intent.verb)) return false;
  if (intent.noun || intent.name || intent.choice.names.length > 0 || /worker/i.test(text)) return false;
  const unwell = appearances.filter(({ noun, row }) => isMachine(noun) && row && !isQuiet(row));
  return unwell.length > 0 && unwell.every((seen) => seen.noun.api === 'machine' && isControlPlane(seen));
}

/** For each step, at least how long after the first it is, by the stated waits and the growth of ages. */
export function elapsedAt(
  steps: readonly TicketStep[],
  appearances: readonly Appearance[],
  madeAt: (name: string) => number | undefined,
): number[] {
  const bornMs = new Map<string, number>();
  const times: number[] = [];
  let [nowMs, statedMs] = [0, 0];
  steps.forEach((step, at) => {
    const intent = intentOf(step);
    statedMs += intent?.verb === 'wait' ? intent.ms : sleptMs(step);
    const aged = appearances
      .filter((seen) => seen.at === at)
      .flatMap(({ noun, name, row }) => {
        const age = ageOf(row?.cells.AGE);
        const key = `${noun.kind}/${noun.api}/${name}`;
        const born = bornMs.get(key) ?? (isMachine(noun) ? undefined : times[madeAt(name) ?? -1]);
        return age ? [{ key, age, impliedMs: born === undefined ? undefined : born + age.ms }] : [];
      });
    const implied = aged.flatMap(({ age, impliedMs }) =>
      impliedMs !== undefined && (age.precisionMs <= 60_000 || impliedMs > nowMs + statedMs) ? impliedMs : [],
    );
    if (implied.length > 0 || tablesIn(step).length > 0 || changes(step))
      [nowMs, statedMs] = [Math.max(nowMs, ...(implied.length > 0 ? implied : [nowMs + statedMs])), 0];
    for (const { key, age } of aged) if (!bornMs.has(key)) bornMs.set(key, nowMs - age.ms);
    times.push(nowMs);
  });
  return times;
}
