import type { Api } from '../api/api';
import { MAIN_SERVER } from '../api/key';
import { Nodes } from '../api/kinds/node';
import type { Origin } from '../api/object';
import type { Timer } from '../engine/clock';
import { bound } from '../engine/copy';
import { SECOND } from '../engine/duration';
import { PLATFORMS, type Platform } from '../platforms';
import {
  CloudError,
  DEFAULT_TIMING,
  type CloudFault,
  type Instance,
  type LaunchRequest,
  type Timing,
} from './instance';
import { nodeFor, reportReadiness } from './kubelet';
import { reportTermination } from './termination-handler';
import type { InstanceState, InstanceType } from '../platforms/platform';
import { NODE_LOST, NODE_REGISTERED } from './rules';
import { hostedNodeGrace, longerNodeGrace } from './switches';

/** What a controller may ask of the cloud. */
export type CloudApi = Pick<
  Cloud,
  | 'launch'
  | 'terminate'
  | 'terminateById'
  | 'stop'
  | 'start'
  | 'tagged'
  | 'withProviderId'
  | 'hasTerminated'
  | 'instanceType'
>;

type Step = (this: Cloud, instance: Instance) => void;

/** Instances, from the launch call to the Node, and back. */
export class Cloud {
  timing: Timing = DEFAULT_TIMING;
  private readonly byProviderId = new Map<string, Instance>();
  private readonly byTag = new Map<string, Instance>();
  private readonly terminated = new Set<string>();
  private readonly addresses = new Set<string>();
  private readonly nextStep = new Map<Instance, Timer>();
  private readonly faults = new Set<CloudFault>();
  private readonly keptOut = new Set<Instance>();
  private readonly listeners: ((instance: Instance) => void)[] = [];

  constructor(
    private readonly api: Api,
    private readonly extraTypes: ReadonlyMap<string, InstanceType>,
  ) {}

  instanceType(platform: Platform, name: string): InstanceType | undefined {
    return this.extraTypes.get(name) ?? PLATFORMS[platform].instanceType(name);
  }

  /** Every instance that is not yet gone. */
  instances(): Instance[] {
    return [...this.byProviderId.values()];
  }

  withProviderId(providerId: string | undefined): Instance | undefined {
    return this.byProviderId.get(providerId ?? '');
  }

  /** False for an instance that this cloud never had, such as that of an imported Node. */
  hasTerminated(providerId: string): boolean {
    return this.terminated.has(providerId) && !this.byProviderId.has(providerId);
  }

  tagged(tag: string): Instance | undefined {
    return this.byTag.get(tag);
  }

  onStateChange(listener: (instance: Instance) => void): void {
    this.listeners.push(listener);
  }

  /** Throws `CloudError` for an unknown type, or under a launch fault. */
  launch(request: LaunchRequest, origin: Origin): Instance {
    const size = request.size ?? this.instanceType(request.platform, request.type);
    const fault = [...this.faults].find(({ stage, type }) => stage === 'launch' && (!type || type === request.type));
    if (!size || fault) {
      const reason = size && fault?.stage === 'launch' ? fault.reason : 'invalid';
      throw new CloudError(reason, PLATFORMS[request.platform].refusal(reason, request.type));
    }
    const instance = this.register({ ...request, size }, {}, origin);
    this.powerOn(instance, this.timing.launchMs);
    return instance;
  }

  /** Supplies the running instance that a restored Machine implies. Without a Node, it is still booting. */
  adopt(
    request: LaunchRequest & { size: InstanceType },
    known: { providerId?: string; nodeName?: string },
    origin: Origin,
  ): Instance {
    const instance = this.register(request, known, origin);
    this.setState(instance, 'running');
    if (!known.nodeName) this.boot(instance);
    return instance;
  }

  terminate(instance: Instance, origin: Origin): void {
    if (instance.state === 'shutting-down' || instance.state === 'terminated') return;
    this.powerOff(instance, origin);
    this.setState(instance, 'shutting-down');
    this.schedule(instance, this.timing.terminateMs, this.remove);
  }

  /** Gives a copy of the instance as it then is, unless it has gone meanwhile. */
  terminateById(providerId: string, origin: Origin): Instance | undefined {
    const instance = this.withProviderId(providerId);
    if (instance) this.terminate(instance, origin);
    return instance && { ...instance };
  }

  /** Takes a spot instance back, after the cloud's notice. The Machine API's handler on its Node hears that at once. */
  interrupt(instance: Instance, origin: Origin): void {
    reportTermination(this.api, instance, origin);
    const { spotNoticeMs = 30_000 } = PLATFORMS[instance.platform];
    this.api.engine.clock.after(spotNoticeMs, bound(this.terminate, this, instance, origin));
  }

  stop(instance: Instance, origin: Origin): void {
    if (instance.state !== 'running' && instance.state !== 'pending') return;
    this.powerOff(instance, origin);
    this.setState(instance, 'stopped');
  }

  /** A stopped instance runs at once, and its Node is Ready again after the boot time. */
  start(instance: Instance): void {
    if (instance.state === 'stopped') this.powerOn(instance, 0);
  }

  /** Returns how to end the fault. Instances that it kept out of the cluster then join. */
  addFault(fault: CloudFault): () => void {
    this.faults.add(fault);
    return bound(this.endFault, this, fault);
  }

  private endFault(fault: CloudFault): void {
    this.faults.delete(fault);
    for (const instance of [...this.keptOut]) this.join(instance);
  }

  private remove(instance: Instance): void {
    this.setState(instance, 'terminated');
    this.byProviderId.delete(instance.providerId);
    this.terminated.add(instance.providerId);
    const tag = instance.tag ?? instance.machine;
    if (this.byTag.get(tag) === instance) this.byTag.delete(tag);
  }

  private register(
    request: LaunchRequest & { size: InstanceType },
    known: { providerId?: string; nodeName?: string },
    origin: Origin,
  ): Instance {
    const { random } = this.api.engine;
    const platform = PLATFORMS[request.platform];
    const tag = request.tag ?? request.machine;
    const placement = {
      machine: request.machine,
      region: request.region || platform.region,
      zone: request.zone || platform.zones[0],
      id: `0${random.hex(random.next(`instance/${tag}`), 16)}`,
      address: this.freeAddress(tag),
    };
    const instance: Instance = {
      ...request,
      ...placement,
      providerId: known.providerId ?? platform.providerId(placement),
      nodeName: known.nodeName ?? platform.nodeName(placement),
      zoneLabel: platform.zoneLabel(placement),
      state: 'pending',
      changesAtMs: 0,
      origin,
    };
    this.byProviderId.set(instance.providerId, instance);
    this.byTag.set(tag, instance);
    return instance;
  }

  private freeAddress(tag: string): string {
    const { random } = this.api.engine;
    for (;;) {
      const host = random.below(random.next(`address/${tag}`), 250 * 250 * 4);
      const address = `10.${Math.floor(host / 62_500)}.${Math.floor(host / 250) % 250}.${4 + (host % 250)}`;
      if (this.addresses.has(address)) continue;
      this.addresses.add(address);
      return address;
    }
  }

  private powerOn(instance: Instance, launchMs: number): void {
    this.setState(instance, 'pending');
    this.schedule(instance, launchMs, this.run);
  }

  private run(instance: Instance): void {
    this.setState(instance, 'running');
    this.boot(instance);
  }

  private boot(instance: Instance): void {
    this.schedule(instance, instance.size.bootMs ?? this.timing.bootMs, this.join);
  }

  private join(instance: Instance): void {
    const blocks = (fault: CloudFault): boolean =>
      fault.stage === 'join' &&
      (!fault.type || fault.type === instance.type) &&
      (!fault.machine || fault.machine === instance.machine);
    if ([...this.faults].some(blocks)) return void this.keptOut.add(instance);
    this.keptOut.delete(instance);
    const { nodeServer, nodeName, machine } = instance;
    const origin: Origin = {
      actor: 'kubelet',
      reconcile: instance.origin.reconcile,
      note: { rule: NODE_REGISTERED, facts: { machine, nodeName } },
    };
    if (this.api.view(nodeServer).get(Nodes, undefined, nodeName))
      reportReadiness(this.api, nodeServer, nodeName, 'True', origin);
    else this.api.commit(nodeServer, Nodes, 'create', nodeFor(this.api, instance), origin);
  }

  private powerOff(instance: Instance, { reconcile, command }: Origin): void {
    this.nextStep.get(instance)?.cancel();
    this.keptOut.delete(instance);
    const { nodeServer, nodeName, machine } = instance;
    const seconds = this.nodeGraceSeconds(nodeServer);
    const origin: Origin = {
      actor: 'node-monitor',
      reconcile,
      command,
      note: { rule: NODE_LOST, facts: { machine, nodeName, seconds } },
    };
    this.api.engine.clock.after(seconds * SECOND, bound(this.missHeartbeat, this, instance, origin));
  }

  private missHeartbeat(instance: Instance, origin: Origin): void {
    const { nodeServer, nodeName, providerId } = instance;
    const node = this.api.view(nodeServer).get(Nodes, undefined, nodeName);
    const backUp = instance.state === 'running' && !this.nextStep.has(instance);
    if (node?.spec?.providerID === providerId && !backUp)
      reportReadiness(this.api, nodeServer, nodeName, 'Unknown', origin);
  }

  /** Kubernetes' node-monitor-grace-period: how long a silent kubelet's Node still reads Ready. */
  private nodeGraceSeconds(server: string): number {
    const profile = this.api.profileOf(server, undefined);
    return profile.switchValue(longerNodeGrace) || (server !== MAIN_SERVER && profile.switchValue(hostedNodeGrace))
      ? 50
      : 40;
  }

  private schedule(instance: Instance, delayMs: number, step: Step): void {
    const timer = this.api.engine.clock.after(delayMs, bound(this.take, this, step, instance));
    this.nextStep.set(instance, timer);
    instance.changesAtMs = timer.atMs;
  }

  private take(step: Step, instance: Instance): void {
    this.nextStep.delete(instance);
    step.call(this, instance);
  }

  private setState(instance: Instance, state: InstanceState): void {
    instance.state = state;
    const tone = state === 'stopped' ? 'alarm' : 'plain';
    this.api.engine.trace.setBadge(`instance/${instance.providerId}`, 'state', { label: state, tone });
    for (const listener of this.listeners) listener(instance);
  }
}
