import { CAPI_NAMESPACE, MAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { startingCluster } from '../../cluster/starting-cluster';
import type { Inventory } from '../inventory/inventory';
import { isGroup, machineNamespace, type Resource } from '../inventory/resource';
import { isMachine, WORKLOAD_KINDS, type Noun } from '../noun';
import { isClusterScoped } from '../objects';
import { nounOfObject } from '../steps/bundles';
import type { Call } from '../steps/call';
import { tablesIn, type Typed } from '../steps/step';
import { failedForAuthor, repliesIn } from '../steps/typed';
import { NOTHING_FOUND } from '../text/output';
import { escaped } from '../text/escaped';
import type { Creator } from './creation';

const IN_BOTH_APIS = ['Machine', 'MachineSet', 'MachineHealthCheck'];
const TOOL = /(?<=^|[|;&(\s])(?<!(?:-n|--namespace|project) )(?:oc|kubectl|hypershift|hcp)(?=\s)/g;

/**
 * A transcript rests on its author's current project and kubeconfig, which it seldom shows.
 * This adds what says the same: a namespace, a hosted cluster's context, and the API of a bare `machine`.
 */
export class TypedCommands {
  private project: string;
  private projectWasChosen = false;

  constructor(
    private readonly inventory: Inventory,
    private readonly creator: Creator,
  ) {
    this.project = startingCluster(inventory.setting.cluster).namespace;
  }

  commandFor(step: Typed, at: number): string {
    if (step.answers) return step.text;
    const [first = '', ...body] = step.text.split(/(?<=<<.*)\n/);
    const parts = first.split(TOOL);
    const tools = first.match(TOOL) ?? [];
    const line = tools.map((tool, index) => {
      const call = tools.length === step.calls.length ? step.calls[index] : undefined;
      return call && /^(?:oc|kubectl)$/.test(tool)
        ? this.adapted(tool, parts[index + 1] ?? '', call, step, at)
        : tool + parts[index + 1];
    });
    return [(parts[0] ?? '') + line.join(''), ...body].join('\n');
  }

  private adapted(tool: string, words: string, call: Call, step: Typed, at: number): string {
    const { verb, flags, type = '', names } = call;
    if (verb === 'project' || verb === 'new-project')
      [this.project, this.projectWasChosen] = [names[0] ?? this.project, true];
    const [object] = flags.filename ? step.objects : [];
    const said = object ? nounOfObject(object) : call.noun;
    if (!said || (failedForAuthor(step) && /NotFound|doesn't have/.test(step.output) && this.projectWasChosen))
      return tool + words;
    const shown = [...tablesIn(step), ...repliesIn(step.output)].find(
      ({ noun }) => noun?.kind === said.kind && noun.api,
    )?.noun;
    const name = object?.metadata.name ?? names[0] ?? tablesIn(step)[0]?.rows[0]?.name ?? '';
    const resource =
      this.inventory.named(name, said) ??
      this.inventory.ownerOf(name, said) ??
      (isMachine(said) || isGroup({ noun: said }) ? this.inventory.groupAt(at, said) : undefined);
    const inErrors = /\.cluster\.x-k8s\.io "/.test(step.output) ? 'cluster' : undefined;
    const noun = {
      kind: said.kind,
      api:
        said.api ??
        shown?.api ??
        inErrors ??
        (IN_BOTH_APIS.includes(said.kind) ? (resource?.noun.api ?? (resource && 'cluster')) : undefined),
    };
    const { machineGroup } = startingCluster(this.inventory.setting.cluster);
    const misread =
      !object &&
      IN_BOTH_APIS.includes(noun.kind) &&
      noun.api &&
      !type.includes('.') &&
      !machineGroup.startsWith(noun.api) &&
      !words.includes(`${type},`);
    const qualified = misread
      ? words.replace(new RegExp(`(?<=\\s)${escaped(type)}(?=[\\s/]|$)`, 'g'), `${type}.${noun.api?.charAt(0)}`)
      : words;
    const hosted = this.isHosted(noun, flags.namespace) ? this.creator.hostedFlags(at) : [];
    const placed =
      flags.namespace ??
      flags.A ??
      flags['all-namespaces'] ??
      (object && (isClusterScoped(object) || step.objects.some(({ metadata }) => metadata.namespace)));
    const home =
      NOTHING_FOUND.exec(step.output)?.[1] ??
      this.homeOf(noun, resource) ??
      (hosted.length > 0 && this.projectWasChosen && noun.kind !== 'Node' ? this.project : undefined);
    const moved = !placed && home && (home !== this.project || hosted.length > 0) ? ['-n', home] : [];
    return [tool, ...hosted, ...moved].join(' ') + qualified;
  }

  private isHosted({ kind }: Noun, namespace: string | undefined): boolean {
    const ofControlPlane =
      this.inventory.groups.some((group) => machineNamespace(group) === namespace) || namespace === 'hypershift';
    return (kind === 'Node' || WORKLOAD_KINDS.includes(kind)) && !ofControlPlane;
  }

  private homeOf(noun: Noun, resource: Resource | undefined): string | undefined {
    if (noun.api === 'machine' || noun.kind === 'MachineAutoscaler') return MAPI_NAMESPACE;
    if (noun.kind === 'ClusterAutoscaler' || noun.kind === 'Node') return undefined;
    const ofClusterApi = noun.api === 'cluster' || /\w(?:Machine|Template)$/.test(noun.kind);
    const group = resource ?? (ofClusterApi ? this.inventory.groups[0] : undefined);
    if (!group || !ofClusterApi) return group?.namespace;
    return group.noun.api === 'machine' ? CAPI_NAMESPACE : machineNamespace(group);
  }
}
