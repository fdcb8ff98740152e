import { required } from '../engine/required';
import { PLATFORMS } from '../platforms';
import { CLUSTER_NAME } from '../cluster/cluster-api-install';
import { plural } from '../engine/rule';
import { FORMAT, type Scenario } from '../scenario/format';
import { DEFAULT_START } from '../scenario/resolve';
import { toYaml } from '../shell/serialize';
import { concernsMasters, startsInactive } from './inventory/control-plane';
import { Inventory } from './inventory/inventory';
import { History } from './inventory/history';
import type { Setting } from './inventory/resource';
import { unexplainedIn } from './inventory/unexplained';
import { requireFewPieces, requireFewSteps } from './limits';
import { isControlPlaneSet } from './noun';
import { identityOf, titleOf, whyUnmodelled, type Pasted } from './objects';
import type { Script } from './oracle/trial';
import { keyOf, type Gap } from './oracle/gap';
import { chooseVersions, versionsNamed } from './release';
import { listed, type ImportReport, type Source } from './report';
import { Creator } from './script/creation';
import { operationsOf } from './script/script';
import { setupOf } from './script/setup';
import { bootTimeIn, clusterFor, platformFor, startFor } from './settings';
import { INSTANCE_TYPE } from './shown/columns';
import { bindFiles, type Material } from './steps/files';
import { gather } from './steps/gather';
import { groupedByKind, isLook, type TicketStep } from './steps/step';
import { inOrder } from './steps/order';
import { typedStep } from './steps/typed';
import { Variables } from './steps/variables';
import { extract } from './text/extract';

/** By a gap's key: the commands that stand for its step, or nothing if it does not matter. */
export type Answers = Readonly<Record<string, string>>;

/** A ticket as it was read, before anything has run. Its scenario has only the set-up. */
export interface Draft extends Script {
  gaps: Gap[];
  /** How many manifests it has. */
  objects: number;
  /** The keys of the answers that fit a step. */
  answered: string[];
  prose: string;
  /** It has a tracker's headings, or names a release. */
  isTicket: boolean;
}

const STUCK =
  /\bstuck\b|\bfor ?ever\b|\bhangs?\b|\bhung\b|indefinitely|\bnever (?:end|finish|complet|go|get|leav|becom|join|reach)/i;

/** A fleet is written as JSON, which reads back many times faster. */
function manifestText(objects: readonly object[]): string {
  return objects.length > 200
    ? `${objects.map((object) => JSON.stringify(object)).join('\n')}\n`
    : objects.map(toYaml).join('---\n');
}

function answered(steps: readonly TicketStep[], answers: Answers): TicketStep[] {
  const used = new Set<string>();
  return steps.flatMap((step): TicketStep[] => {
    const key = keyOf(step);
    const text = Object.hasOwn(answers, key) ? answers[key]?.trim() : undefined;
    if (text === undefined) return [step];
    if (!text || used.has(key)) return [];
    used.add(key);
    const typed = typedStep({ ...step, text, output: '', lead: '' });
    return [{ ...typed, text, role: typed.role === 'wait' ? 'wait' : 'write', answers: key }];
  });
}

function namesOf(objects: readonly Pasted[], kind: string): string {
  return listed(objects.map((object) => titleOf(object).slice(kind.length + 1)));
}

function reportUse({ objects, files, steps, unmodelled }: Material, report: ImportReport): void {
  for (const [kind, group] of groupedByKind([...objects, ...[...files.values()].flat()]))
    report.used.push(`${plural(group.length, kind)}: ${namesOf(group, kind)}.`);
  const counts: [number, string, string?][] = [
    [steps.filter((step) => step.type === 'typed' && step.role !== 'aside').length, 'command'],
    [
      new Set(steps.filter((step) => step.type === 'told' && step.intent.verb !== 'unknown').map(({ text }) => text))
        .size,
      'step in prose',
      'steps in prose',
    ],
    [steps.filter(isLook).length, 'output to compare', 'outputs to compare'],
  ];
  report.used.push(...counts.filter(([amount]) => amount > 0).map((words) => `${plural(...words)}.`));
  for (const [kind, group] of groupedByKind(unmodelled))
    report.skipped.push(`${kind} ${namesOf(group, kind)}: ${whyUnmodelled(required(group[0]))}.`);
}

/** The demo machines would take the user's pods and clutter the stage, so they stay only if the user brings none. */
function isBare(inventory: Inventory, { objects }: Material, used: string): boolean {
  const brings =
    inventory.groups.length > 0 ||
    objects.some(({ kind }) => /^(?:Machine|ControlPlaneMachineSet|HostedCluster|Node)$/.test(kind)) ||
    inventory.appearances.some(({ noun, row }) => (noun.kind === 'Machine' || isControlPlaneSet(noun)) && row) ||
    (concernsMasters(inventory) && startsInactive(inventory));
  const usesDemo =
    new RegExp(`\\b${CLUSTER_NAME}-(?:worker|master)`).test(used) && !inventory.appearances.some(({ row }) => row);
  const bringsDemo = objects.some(
    ({ kind, metadata }) => /^Machine(?:Set)?$/.test(kind) && metadata.name?.startsWith(`${CLUSTER_NAME}-`),
  );
  return inventory.setting.cluster !== 'cluster-api' && brings && (!usesDemo || bringsDemo);
}

/** A type that the ticket shows running is real, even if our cloud does not list it. */
function unlistedTypes(inventory: Inventory, report: ImportReport): Scenario['instanceTypes'] {
  const running = inventory.appearances.flatMap(({ row }) =>
    /^(?:Running|Provisioned)$/.test(row?.cells.PHASE ?? '') ? (row?.cells.TYPE ?? []) : [],
  );
  const unlisted = [...new Set(running)].filter(
    (type) => INSTANCE_TYPE.test(type) && !PLATFORMS[inventory.setting.platform].instanceType(type),
  );
  for (const type of unlisted)
    report.assumed.push(`The simulated cloud does not list ${type}, which is taken to have 4 CPUs and 16Gi.`);
  return unlisted.length > 0
    ? Object.fromEntries(unlisted.map((type) => [type, { cpu: 4, memory: '16Gi' }]))
    : undefined;
}

export function draftOf(sources: readonly Source[], answers: Answers, report: ImportReport): Draft {
  const pieces = sources.flatMap(extract);
  requireFewPieces(pieces);
  const variables = new Variables(pieces, report);
  const material = bindFiles(gather(pieces, variables, report), variables, report);
  requireFewSteps(material.steps);
  material.objects = [...new Map(material.objects.map((object) => [identityOf(object), object])).values()];
  const ordered = inOrder(material.steps);
  material.steps = answered(ordered, answers);
  reportUse(material, report);
  const words = pieces.filter(({ type }) => ['prose', 'item', 'heading'].includes(type));
  const prose = words.map(({ text }) => text).join('\n');
  const ticketText = pieces
    .map((piece) => `${piece.text.slice(0, 100_000)}\n${piece.type === 'command' ? piece.output : ''}`)
    .slice(0, 2000)
    .join('\n');
  const named = versionsNamed(pieces);
  const cluster = clusterFor(material, prose, {
    openshift: named.some(({ component }) => component === 'openshift'),
    upstream: named.some(({ component }) => component !== 'openshift'),
  });
  const manifests = JSON.stringify(material.objects.filter(({ kind }) => kind === 'Node').slice(0, 1));
  const { versions, refusals } = chooseVersions(
    named,
    cluster === 'cluster-api' ? '' : `${manifests}\n${ticketText}`,
    report,
  );
  const setting: Setting = {
    cluster,
    versions,
    platform: platformFor(`${JSON.stringify(material.objects.slice(0, 500))}\n${ticketText}`),
  };
  const inventory = new Inventory(material, setting);
  setting.bare = isBare(inventory, material, ticketText) || undefined;
  if (!setting.bare) inventory.leaveToStartingCluster();
  const history = new History(inventory, prose);
  const creator = new Creator(inventory, material.files, report);
  const start = startFor(material);
  const boot = bootTimeIn(prose);
  report.assumed.push(
    `The starting cluster is ${cluster} on ${setting.platform}${setting.bare ? ', with none of its own machines' : ''}.`,
    ...(start
      ? [`The clock starts at ${start}, a minute after the latest time in the objects, so that they keep their ages.`]
      : []),
    ...(boot ? [`A machine takes ${boot} to join, as the ticket says.`] : []),
  );
  const setup = setupOf({
    material,
    inventory,
    history,
    creator,
    prose,
    startMs: Date.parse(start ?? DEFAULT_START),
    report,
  });
  const operations = operationsOf(inventory, history, creator, report);
  const isTicket =
    named.length > 0 || words.some(({ type, section }) => type === 'heading' && section !== 'description');
  const fields = {
    title: isTicket || operations.length > 0 ? 'An imported ticket' : 'An imported scenario',
    ...{ cluster, bare: setting.bare, platform: setting.platform, versions, start },
    timing: boot && { boot },
    instanceTypes: unlistedTypes(inventory, report),
    files: Object.fromEntries(
      [...material.files].filter(([, held]) => held.length > 0).map(([name, held]) => [name, manifestText(held)]),
    ),
  };
  return {
    scenario: {
      format: FORMAT,
      ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
      steps: setup.steps,
    },
    operations,
    ticket: { inventory, history, guessed: creator.guessed, ticketText },
    hostedFlags: creator.hostedFlags(0),
    stuck: words.some(({ text, section }) => section !== 'expected' && STUCK.test(text)),
    gaps: [
      ...refusals.map((text) => ({ text: `${text} The scenario runs on main instead.` })),
      ...[...setup.gaps, ...(operations.length > 0 ? unexplainedIn(pieces, inventory) : [])].map((text) => ({ text })),
    ],
    objects: material.objects.length,
    answered: ordered.map(keyOf).filter((key) => Object.hasOwn(answers, key)),
    prose,
    isTicket,
  };
}
