import { Nodes, readiness, REGION_LABEL, ZONE_LABEL, type Node } from '../../../api/kinds/node';
import { labelOf } from '../../../api/object';
import type { Index } from '../../../api/table';
import type { View } from '../../../api/view';
import { SECOND } from '../../../engine/duration';
import type { Surroundings } from '../../../runtime/controller';
import { isEvicting } from './taints';

// Kubernetes 1.36, controller/nodelifecycle/node_lifecycle_controller.go: ComputeZoneState and setLimiterInZone, with
// the controller manager's default flags.
const UNHEALTHY_ZONE_THRESHOLD = 0.55;
const LARGE_CLUSTER_SIZE = 50;
const EVICTION_INTERVAL_MS = 10 * SECOND;
const SECONDARY_EVICTION_INTERVAL_MS = 100 * SECOND;

const EXCLUDE_LABEL = 'node.kubernetes.io/exclude-disruption';
const ANY_ZONE = '*';

export function zoneOf(node: Node): string {
  return `${labelOf(node, REGION_LABEL) ?? ''}/${labelOf(node, ZONE_LABEL) ?? ''}`;
}

const byZone: Index<Node> = (node): string[] =>
  labelOf(node, EXCLUDE_LABEL) === undefined ? [zoneOf(node), ANY_ZONE] : [];
const byDownZone: Index<Node> = (node): readonly string[] => (readiness(node) === 'True' ? [] : byZone(node));
const byDown: Index<Node> = (node): string[] => (readiness(node) === 'True' ? [] : ['']);

export interface Health {
  nodes: number;
  down: number;
}

export function healthOf(view: View, zone: string): Health {
  const table = view.table(Nodes);
  return { nodes: table.countOf(byZone, zone), down: table.countOf(byDownZone, zone) };
}

export function downNodes(view: View): Node[] {
  return view.lookup(Nodes, byDown, '');
}

function isAllDown(view: View, zone: string): boolean {
  const { nodes, down } = healthOf(view, zone);
  return nodes > 0 && down === nodes;
}

/** The least time between two NoExecute taints in a zone; Infinity for none at all. A zone that is all down is not spared. */
function evictionIntervalMs(view: View, zone: string): number {
  const { nodes, down } = healthOf(view, zone);
  const partlyDisrupted = down < nodes && down > 2 && down / nodes >= UNHEALTHY_ZONE_THRESHOLD;
  if (!partlyDisrupted) return EVICTION_INTERVAL_MS;
  return nodes > LARGE_CLUSTER_SIZE ? SECONDARY_EVICTION_INTERVAL_MS : Infinity;
}

/** The Nodes of one zone that wait for their NoExecute taint: upstream's RateLimitedTimedQueue, with a burst of one. */
export class TaintQueue {
  intervalMs = EVICTION_INTERVAL_MS;
  private takenAtMs = -Infinity;
  private readonly waiting = new Set<string>();

  get nextTurnMs(): number {
    return this.takenAtMs + this.intervalMs;
  }

  add(name: string): void {
    this.waiting.add(name);
  }

  /** The first that still needs its taint. */
  head(view: View): string | undefined {
    for (const name of this.waiting) {
      const node = view.get(Nodes, undefined, name);
      if (node && readiness(node) !== 'True' && !isEvicting(node)) return name;
      this.waiting.delete(name);
    }
    return undefined;
  }

  takeTurn(nowMs: number): void {
    this.takenAtMs = nowMs;
  }

  /** A new limiter starts empty unless the old one had a turn to give. Returns whether the rate changed. */
  swapLimiter(intervalMs: number, nowMs: number): boolean {
    if (intervalMs === this.intervalMs) return false;
    if (this.intervalMs === Infinity || nowMs < this.nextTurnMs) this.takenAtMs = nowMs;
    this.intervalMs = intervalMs;
    return true;
  }
}

interface Disruption {
  /** Whether evictions are paused, because every Node is down. */
  paused: boolean;
  zonesDown: Set<string>;
  queues: Map<string, TaintQueue>;
}

function disruptions(): Map<string, Disruption> {
  return new Map();
}

/** What the controller remembers of one server's zones. */
export function disruptionOf(around: Surroundings, server: string): Disruption {
  const known = around.memory(disruptions);
  const disruption = known.get(server) ?? { paused: false, zonesDown: new Set(), queues: new Map() };
  known.set(server, disruption);
  return disruption;
}

export function queueOf({ queues }: Disruption, zone: string): TaintQueue {
  const queue = queues.get(zone) ?? new TaintQueue();
  queues.set(zone, queue);
  return queue;
}

/**
 * Takes in a change to a Node of `zone`, and returns whether the pause or a rate has moved. As upstream's
 * handleDisruption, it pauses only as a zone goes down, and not when the last healthy zone is merely emptied.
 */
export function handleDisruption(disruption: Disruption, view: View, zone: string, nowMs: number): boolean {
  const { paused, zonesDown, queues } = disruption;
  const wentDown = isAllDown(view, zone) && !zonesDown.has(zone);
  if (isAllDown(view, zone)) zonesDown.add(zone);
  else zonesDown.delete(zone);
  disruption.paused = isAllDown(view, ANY_ZONE) && (paused || wentDown);
  let moved = disruption.paused !== paused;
  for (const [name, queue] of queues)
    moved = queue.swapLimiter(disruption.paused ? Infinity : evictionIntervalMs(view, name), nowMs) || moved;
  return moved;
}
