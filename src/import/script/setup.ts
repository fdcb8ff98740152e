import { NAMESPACES } from '../../cluster/starting-cluster';
import { TERMINATION_CHECK } from '../../controllers/machine-api/api/names';
import type { Step } from '../../scenario/format';
import { completed } from '../inventory/abridged';
import { missingOwner, startsInactive } from '../inventory/control-plane';
import type { Inventory } from '../inventory/inventory';
import type { History } from '../inventory/history';
import { isGroup, machineNamespace, titleOfResource, type Resource } from '../inventory/resource';
import { missingObjects } from '../inventory/references';
import { buildScript, restoredObjects } from '../inventory/start';
import { isClusterScoped, isLive, type Pasted } from '../objects';
import { listed, type ImportReport } from '../report';
import { TYPES_IN_TEXT } from '../steps/fields';
import type { Material } from '../steps/files';
import { sentencesOf } from '../steps/prose';
import { refusalIn } from '../steps/refusal';
import { intentOf } from '../steps/step';
import type { Creator, Outcome } from './creation';

/** What others refer to is created first. */
const FIRST_KINDS = ['PriorityClass', 'Cluster', 'HostedCluster'];
const LAST_KINDS = ['PodDisruptionBudget'];

export interface Setup {
  steps: Step[];
  gaps: string[];
}

export interface SetupParts {
  material: Material;
  inventory: Inventory;
  history: History;
  creator: Creator;
  /** The ticket's prose, for the type of a template that it leaves out. */
  prose: string;
  startMs: number;
  report: ImportReport;
}

/** The namespaces that objects and commands use, and that nothing creates. */
function namespaceCommands(objects: readonly Pasted[], inventory: Inventory, context: string): string[] {
  const calls = inventory.steps.flatMap((step) =>
    step.type === 'typed' && step.role !== 'aside' && !/namespaces? "\S+" not found/.test(step.output)
      ? step.calls
      : [],
  );
  const created = calls.flatMap(({ verb, names, noun }) =>
    verb === 'new-project' || (verb === 'create' && noun?.kind === 'Namespace') ? names : [],
  );
  const ofControlPlanes = inventory.groups.filter(({ noun }) => noun.kind === 'NodePool').map(machineNamespace);
  const used = [
    ...objects.filter((object) => !isClusterScoped(object)).map(({ metadata }) => metadata.namespace),
    ...inventory.resources.map(({ namespace }) => namespace),
    ...calls.map(({ verb, names, flags }) => (verb === 'project' ? names[0] : flags.namespace)),
  ];
  const exists: (string | undefined)[] = [...NAMESPACES, ...created, ...ofControlPlanes, 'hypershift'];
  const isForPods = (name: string): boolean =>
    inventory.resources.some(
      (resource) =>
        resource.namespace === name &&
        !isGroup(resource) &&
        !resource.noun.api &&
        resource.noun.kind !== 'HostedCluster',
    );
  return [...new Set(used)]
    .filter(
      (name): name is string =>
        typeof name === 'string' &&
        /^[a-z0-9-]+$/.test(name) &&
        !exists.includes(name) &&
        (!context || isForPods(name)),
    )
    .map((name) => `oc ${context}create namespace ${name}`);
}

/** Bounds do nothing without an autoscaler, so one that the ticket takes for granted is supplied. */
function impliedAutoscaler({ inventory, creator, report }: SetupParts): Resource[] {
  const given =
    inventory.resources.some(({ noun }) => noun.kind === 'ClusterAutoscaler') ||
    inventory.steps.some((step) => intentOf(step)?.verb === 'autoscaler' || step.text.startsWith('sim autoscaler'));
  const bounded = inventory.groups.some(
    (group) => group.noun.kind !== 'NodePool' && creator.maxOf(group) !== undefined,
  );
  if (given || !bounded || inventory.steps.length === 0) return [];
  report.assumed.push('A group has autoscaling bounds, so an autoscaler with default settings is taken to run.');
  return [{ noun: { kind: 'ClusterAutoscaler' }, name: 'default', cluster: '', fields: {}, origin: 'there' }];
}

/** What the description says of the cloud holds from the start, unless a step says when. */
function refusalsTold({ inventory, creator, prose, report }: SetupParts): Outcome[] {
  const told = prose
    .split('\n')
    .flatMap(sentencesOf)
    .flatMap((sentence) => refusalIn(sentence) ?? []);
  const refusal = told.find(({ type }) => type) ?? told[0];
  const shown = inventory.appearances.some(({ row }) =>
    /^(?:Provisioning|Failed|Pending|ScalingUp)$/.test(row?.cells.PHASE ?? ''),
  );
  if (
    !refusal ||
    !(shown || refusal.type) ||
    inventory.steps.length === 0 ||
    inventory.steps.some((step) => intentOf(step)?.verb === 'refuse')
  )
    return [];
  report.assumed.push(
    `The cloud refuses ${refusal.type ?? 'new instances'} for want of ${refusal.reason} from the first step on, as the ticket says.`,
  );
  return [creator.refusal(refusal, 0)];
}

/** The steps that bring about the state in which the ticket begins. */
export function setupOf(parts: SetupParts): Setup {
  const { material, inventory, history, creator, prose, startMs, report } = parts;
  const { files } = material;
  const gaps: string[] = [];
  const scriptOf = (outcome: Outcome): string =>
    'script' in outcome ? outcome.script : (gaps.push(`The ticket does not say ${outcome.missing}.`), '');
  const given = [
    ...material.objects,
    ...inventory.steps.flatMap((step) => (step.type === 'typed' ? step.objects : [])),
  ];
  const typesInText = [...new Set(prose.match(TYPES_IN_TEXT))];
  const typeInText = (group: Resource | undefined): string | undefined =>
    (group && history.machinesOf(group).find(({ row }) => row?.cells.TYPE)?.row?.cells.TYPE) ??
    (typesInText.length === 1 ? typesInText[0] : undefined);
  const own = material.objects.filter((object) =>
    inventory.setting.bare ? object !== inventory.pastedSet : object.metadata.name !== TERMINATION_CHECK,
  );
  const pasted = completed(own, inventory.steps.map(({ text }) => text).join('\n'), report);
  const owners = missingOwner(pasted);
  if (owners.length > 0)
    report.assumed.push('The ControlPlaneMachineSet that owns the masters is missing, and was made from them.');
  if (inventory.setting.bare && !inventory.pastedSet && startsInactive(inventory))
    report.assumed.push('The ControlPlaneMachineSet is Inactive at the start, as the ticket shows or implies.');
  const all = [...owners, ...pasted, ...missingObjects(given, inventory, typeInText, report)];
  all.sort((a, b) => Number(FIRST_KINDS.includes(b.kind)) - Number(FIRST_KINDS.includes(a.kind)));
  const [live, written, shown] = [
    all.filter(isLive),
    all.filter((object) => !isLive(object)),
    restoredObjects(inventory, history, startMs),
  ];
  files.set('restored.yaml', live).set('manifests.yaml', written).set('shown.yaml', shown);
  const there = inventory.resources.filter(({ origin }) => origin === 'there');
  if (there.length > 0)
    report.assumed.push(
      `Supplied as the ticket shows or tells of them, having no manifest: ${listed(there.map(titleOfResource), 6)}.`,
    );
  const built = buildScript(inventory, history, (group, replicas) =>
    scriptOf(creator.group({ ...group, fields: { ...group.fields, replicas: String(replicas) } })),
  );
  const watchers = [...impliedAutoscaler(parts), ...there.filter((resource) => !isGroup(resource))].sort(
    (a, b) => Number(LAST_KINDS.includes(a.noun.kind)) - Number(LAST_KINDS.includes(b.noun.kind)),
  );
  const hostedAtStart =
    creator.hostedFlags(0).length > 0 &&
    !inventory.resources.some(({ noun, at }) => noun.kind === 'HostedCluster' && at !== undefined);
  const inHosted = hostedAtStart ? namespaceCommands([], inventory, `${creator.hostedFlags(0).join(' ')} `) : [];
  const isStory = inventory.steps.length > 0;
  // A machine that is shown on its way in or out must still be so at the first step.
  const underWay = history.oldMachines.some(({ phase }) => /^(?:Provision|Deleting|Pending)/.test(phase ?? ''));
  const settle =
    isStory && all.length + shown.length > 0 ? [...(underWay ? [] : ['sim settle --timeout 5m']), 'sleep 2'] : [];
  const scripts = [
    [
      ...namespaceCommands([...given, ...all], inventory, ''),
      ...(live.length > 0 ? ['sim load -f restored.yaml'] : []),
    ],
    // A field from a newer release should not refuse the whole object.
    written.length > 0 ? ['oc create -f manifests.yaml --validate=warn'] : [],
    built,
    [...(shown.length > 0 ? ['sim load -f shown.yaml'] : []), ...settle],
    refusalsTold(parts).map(scriptOf),
    [
      ...inHosted,
      ...watchers.map((resource) => scriptOf(creator.create(resource, 0))),
      ...(watchers.length > 0 ? ['sleep 10'] : []),
    ],
  ];
  const steps = scripts
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .map((run): Step => ({ ...(isStory && { setup: true }), run }));
  return { steps, gaps };
}
