import { NAMESPACES } from '../cluster/starting-cluster';
import { sum } from '../engine/order';
import { plural } from '../engine/rule';
import { FORMAT, type Scenario, type Step } from '../scenario/format';
import { BadInput } from '../scenario/problem';
import { requireText, requireWithinLimit } from '../scenario/readable';
import type { PastedCommand } from './extract';
import { gather, groupedByKind, manifestText, type Material } from './gather';
import { isClusterScoped, isLive, titleOf, type Pasted } from './objects';
import { Rehearsal } from './rehearsal';
import { listed, type ImportReport, type Source } from './report';
import { scrub } from './scrub/scrub';
import { chooseSettings } from './settings';
import { missingObjects, setsInTables } from './supply';

export type { ImportReport, Source } from './report';

/** A dump of more objects than this, with no commands, is handed over without a trial run. */
const MAX_REHEARSED_OBJECTS = 300;

/** What others refer to is created first. */
const FIRST_KINDS = ['PriorityClass', 'Cluster', 'HostedCluster'];

const WRITES = /\b(?:oc|kubectl)\b.*\s(?:create|apply|delete|scale|patch|replace|drain)\s|\b(?:hypershift|hcp)\s/;
const WAITS = /^sleep\s|\s(?:wait|-w|--watch)(?:\s|$)/;
const UNDER_WAY = /\b(?:Provisioning|Provisioned|Deleting|Pending|ScalingUp|ScalingDown)\b/;

function nothingUsable({ prose }: Material, { skipped }: ImportReport): BadInput {
  const instead = 'Paste the output of `oc get KIND NAME -o yaml`, or the commands with their prompts.';
  if (/^Name: +\S/m.test(prose))
    return new BadInput(
      `This is the output of \`oc describe\`, which leaves out too much to rebuild the object. ${instead}`,
    );
  if (/^NAME(?:SPACE)? {2,}[A-Z]/m.test(prose))
    return new BadInput(`This is a table, which holds too little to rebuild its objects. ${instead}`);
  if (/^format: *1/m.test(prose)) return new BadInput('This is already a scenario. Open or run it as it is.');
  return new BadInput(
    [
      `No manifest or command that the playground can use was found. ${instead}`,
      ...skipped.map((line): string => `Skipped: ${line}`),
    ].join('\n'),
  );
}

function namespaceCommands(objects: readonly Pasted[]): string[] {
  const names = new Set(
    objects.filter((object): boolean => !isClusterScoped(object)).map(({ metadata }): unknown => metadata.namespace),
  );
  return [...names]
    .filter(
      (name): name is string =>
        typeof name === 'string' && /^[a-z0-9-]+$/.test(name) && !(NAMESPACES as readonly string[]).includes(name),
    )
    .map((name): string => `oc create namespace ${name}`);
}

/** A transcript does not show how long its author waited. Changes are left to settle, unless the next command waits or sees them under way. */
function stepOf(command: PastedCommand, next: PastedCommand | undefined): Step {
  const settles =
    next &&
    WRITES.test(command.text) &&
    !WAITS.test(next.text) &&
    !UNDER_WAY.test(next.output) &&
    !/^error/im.test(command.output);
  return { run: settles ? `${command.text}\nsim settle` : command.text };
}

function reportUsed({ objects, files, commands }: Material, report: ImportReport): void {
  for (const [kind, group] of groupedByKind([...objects, ...[...files.values()].flat()])) {
    report.used.push(
      `${plural(group.length, kind)}: ${listed(group.map((object): string => titleOf(object).slice(kind.length + 1)))}.`,
    );
  }
  if (commands.length > 0) report.used.push(`${plural(commands.length, 'command')}.`);
}

export function requireImportable(bytes: number): void {
  requireWithinLimit(bytes, 'The input is', 'Import only the machine objects and the Nodes.');
}

/** Makes a scenario from manifests, dumps, transcripts and tickets. Throws `BadInput` if it can use none of it. */
export async function importSources(sources: readonly Source[]): Promise<{ scenario: Scenario; report: ImportReport }> {
  requireImportable(sum(sources, ({ text }): number => text.length));
  for (const { name, text } of sources) requireText(text, name);
  const report: ImportReport = { used: [], assumed: [], skipped: [] };
  const material = gather(sources, report);
  const { objects, commands } = material;
  if (objects.length + commands.length === 0) throw nothingUsable(material, report);
  reportUsed(material, report);
  const settings = chooseSettings(material, report);
  const all = [...objects, ...missingObjects(material, settings, report)];
  const rank = ({ kind }: Pasted): number => (FIRST_KINDS.includes(kind) ? 0 : 1);
  all.sort((a, b): number => rank(a) - rank(b));
  const [live, written] = [all.filter(isLive), all.filter((object): boolean => !isLive(object))];
  const files = new Map([...material.files, ['restored.yaml', live], ['manifests.yaml', written]]);
  const groups = setsInTables(material, settings, report);
  const preparation = [
    [
      ...namespaceCommands([...all, ...[...material.files.values()].flat()]),
      ...(live.length > 0 ? ['sim load -f restored.yaml'] : []),
    ],
    // A field from a newer release should not refuse the whole object.
    written.length > 0 ? ['oc create -f manifests.yaml --validate=warn'] : [],
    [...groups, ...(commands.length > 0 && all.length + groups.length > 0 ? ['sim settle'] : [])],
  ];
  const origins = new Map(
    commands.map((command, index): [Step, PastedCommand] => [stepOf(command, commands[index + 1]), command]),
  );
  const setup = preparation
    .filter((lines): boolean => lines.length > 0)
    .map((lines): Step => ({ ...(commands.length > 0 && { setup: true }), run: lines.join('\n') }));
  const scenario: Scenario & { steps: Step[] } = {
    format: FORMAT,
    title: 'An imported scenario',
    ...settings,
    files: Object.fromEntries(
      [...files]
        .filter(([, held]): boolean => held.length > 0)
        .map(([name, held]): [string, string] => [name, manifestText(held)]),
    ),
    steps: [...setup, ...origins.keys()],
  };
  if (commands.length > 0 || all.length <= MAX_REHEARSED_OBJECTS) await new Rehearsal(scenario, origins, report).mend();
  const scrubbed = scrub(scenario);
  report.assumed.push(...scrubbed.notes);
  return { scenario: scrubbed.scenario, report };
}
