import { CapiMachines } from '../api/kinds/cluster-api';
import { MapiMachines } from '../api/kinds/machine-api';
import type { Scenario, Step } from '../scenario/format';
import { simulate, type Run } from '../scenario/simulate';
import type { PastedCommand } from './extract';
import type { ImportReport } from './report';
import { newGroup } from './supply';

// An imported scenario is run before it is handed over. That shows what is missing, and what its machines are called.

const GENERATED_NAME = /\b([a-z0-9][a-z0-9.-]{0,250}-)[bcdfghjklmnpqrstvwxz2456789]{5}(?![\w-])/g;
const NOT_FOUND = /([a-z0-9.-]+) "([a-z0-9][a-z0-9.-]*)" not found/;
const MAX_ROUNDS = 12;
const MAX_CAUSES = 4;

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, y: 31_536_000 };

function ageOfRow(row: string): number {
  const age = /\s((?:\d+[smhdy]){1,2})(?:\s|$)/.exec(row)?.[1] ?? '';
  return [...age.matchAll(/(\d+)(\D)/g)].reduce(
    (total, [, amount, unit = '']): number => total + Number(amount) * (SECONDS[unit] ?? 0),
    0,
  );
}

/** The generated names in a transcript, in the order in which their machines were made. */
function namesByAge(commands: readonly PastedCommand[]): string[] {
  const rows = commands.flatMap(({ text, output }): string[] => [
    text,
    ...output.split('\n').sort((a, b): number => ageOfRow(b) - ageOfRow(a)),
  ]);
  return [...new Set(rows.flatMap((row): string[] => row.match(GENERATED_NAME) ?? []))];
}

/** On one line. A file can fail for several objects, and an object for several fields, each after a `*`. */
function causesIn(stderr: string): string {
  const lines = stderr.replaceAll(': \n* ', ': ').split(/\n(?:\* )?/);
  const causes = lines.filter((line): boolean => line !== '' && !line.startsWith('Warning'));
  return (
    causes.slice(0, MAX_CAUSES).join('; ') +
    (causes.length > MAX_CAUSES ? `; and ${causes.length - MAX_CAUSES} more` : '')
  );
}

function machineNames({ trace }: Run): string[] {
  const created = trace.writes.filter(
    ({ verb, kind }): boolean => verb === 'create' && (kind === MapiMachines.id || kind === CapiMachines.id),
  );
  return [...new Set(created.map(({ object }): string => object.metadata.name))];
}

export class Rehearsal {
  private readonly pastedNames: string[];
  private readonly tried = new Set<string>();

  /** `origins` gives the pasted command of each step that has one. */
  constructor(
    private readonly scenario: Scenario & { steps: Step[] },
    private readonly origins: ReadonlyMap<Step, PastedCommand>,
    private readonly report: ImportReport,
  ) {
    this.pastedNames = namesByAge([...origins.values()]);
  }

  /** Mends one thing and runs again, until nothing more can be mended. A step that still fails is allowed to. */
  async mend(): Promise<void> {
    let run = await simulate(this.scenario);
    for (let round = 0; round < MAX_ROUNDS && (this.supplyGroup(run) || this.mapName(run)); round++)
      run = await simulate(this.scenario);
    for (const { index, exitCode, stderr, command } of run.steps) {
      const step = this.scenario.steps[index] as Step;
      if (exitCode === 0) continue;
      step.mayFail = true;
      const cause = causesIn(stderr) || `exit code ${exitCode}`;
      if (!this.failedForUser(step)) this.report.skipped.push(`\`${command.split('\n')[0]}\` fails here: ${cause}`);
    }
    this.report.assumed.push(...run.trace.notices);
  }

  private failedForUser(step: Step): boolean {
    return /^(?:error|The \S+ "[^"]*" is invalid)/im.test(this.origins.get(step)?.output ?? '');
  }

  private supplyGroup(run: Run): boolean {
    for (const { index, stderr, command } of run.steps) {
      const step = this.scenario.steps[index] as Step;
      const [, kind = '', name = ''] = NOT_FOUND.exec(stderr) ?? [];
      const namespace = /\s(?:-n|--namespace)[ =]([a-z0-9-]+)/.exec(command)?.[1];
      const supply = kind === 'namespaces' ? `oc create namespace ${name}` : newGroup(kind, name, 1, namespace);
      if (!supply || this.failedForUser(step) || this.tried.has(supply)) continue;
      this.tried.add(supply);
      this.scenario.steps.unshift({ setup: true, run: `${supply}\nsim settle` });
      this.report.assumed.push(`${kind} ${name} is used but has no manifest, and was supplied with defaults.`);
      return true;
    }
    return false;
  }

  /** The nth machine of a set in the transcript is the nth of that set here. */
  private mapName(run: Run): boolean {
    const simulated = machineNames(run);
    const inCommands = [...this.origins.keys()].flatMap(
      ({ run: script = '' }): string[] => script.match(GENERATED_NAME) ?? [],
    );
    for (const pasted of inCommands.filter(
      (name): boolean => !simulated.includes(name) && this.pastedNames.includes(name),
    )) {
      const sameSet = (name: string): boolean => name.slice(0, -5) === pasted.slice(0, -5);
      const ours = simulated.filter(sameSet)[this.pastedNames.filter(sameSet).indexOf(pasted)];
      if (!ours) continue;
      for (const step of this.origins.keys()) step.run = step.run?.replaceAll(pasted, ours);
      this.report.assumed.push(`The pasted machine ${pasted} is ${ours} here.`);
      return true;
    }
    return false;
  }
}
