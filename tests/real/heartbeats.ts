import type { ControlPlane } from './control-plane';

const LEASES = '/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases';
const PERIOD_MS = 400;

/** Renews the Lease of each Node whose stand-in kubelet is alive. */
export class Heartbeats {
  /** Whether a Node turned Unknown though its kubelet was meant to be alive. */
  missed = false;
  private readonly timers = new Map<string, NodeJS.Timeout>();

  constructor(private readonly plane: ControlPlane) {}

  async begin(name: string) {
    if (this.timers.has(name)) return;
    const spec = () => ({ renewTime: new Date().toISOString().replace('Z', '000Z') });
    const renew = () =>
      this.plane.send('PATCH', `${LEASES}/${name}`, { spec: spec() }).catch(() => (this.missed = true));
    await this.plane.send('POST', LEASES, { metadata: { name }, spec: spec() });
    await renew();
    this.timers.set(name, setInterval(renew, PERIOD_MS));
  }

  end(name: string) {
    clearInterval(this.timers.get(name));
    this.timers.delete(name);
  }

  noteLost(name: string) {
    this.missed ||= this.timers.has(name);
  }

  clear() {
    for (const name of this.timers.keys()) this.end(name);
    this.missed = false;
  }
}
