import { spawn, type ChildProcess } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubectl'];
const LOOPBACK = '127.0.0.1';
const CONTROLLERS = 'deployment,replicaset,statefulset,daemonset,disruption,nodelifecycle,taint-eviction-controller';

export function pathOf(program: string) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

function requirePrograms() {
  const missing = PROGRAMS.filter((program) => !pathOf(program));
  if (missing.length === 0) return;
  throw new Error(
    `Not on PATH: ${missing.join(', ')}. To install them:\n` +
      '  micromamba create -p ~/kubernetes -c conda-forge kubernetes-server=1.34 kubernetes-client=1.34 etcd\n' +
      '  export PATH=~/kubernetes/bin:$PATH',
  );
}

async function freePorts(amount: number) {
  const servers = Array.from({ length: amount }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Real Kubernetes with no kubelets, on loopback, in a temporary folder with a kubeconfig of its own. */
export class ControlPlane {
  readonly folder = mkdtempSync(join(tmpdir(), 'machine-playground-real-'));
  readonly kubeconfig = join(this.folder, 'kubeconfig');
  /** Hears the name of each pod that the scheduler takes from its queue. */
  onAttempt: (pod: string) => void = () => {};
  private readonly token = randomUUID();
  private readonly children: ChildProcess[] = [];
  private readonly abandon = () => this.children.forEach((child) => child.kill('SIGKILL'));
  private controllers?: ChildProcess;
  private agent?: Agent;
  private port = 0;
  private crash?: Error;

  async start() {
    requirePrograms();
    process.once('exit', this.abandon);
    const [clientPort, peerPort, port] = await freePorts(3);
    this.port = port;
    const [etcd, peer] = [clientPort, peerPort].map((one) => `http://${LOOPBACK}:${one}`);
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    writeFileSync(join(this.folder, 'accounts.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
    writeFileSync(join(this.folder, 'tokens.csv'), `${this.token},admin,admin,system:masters\n`);
    const certificate = join(this.folder, 'apiserver.crt');
    const cluster = { server: `https://${LOOPBACK}:${port}`, 'certificate-authority': certificate };
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'real', cluster }],
      users: [{ name: 'admin', user: { token: this.token } }],
      contexts: [{ name: 'real', context: { cluster: 'real', user: 'admin' } }],
      'current-context': 'real',
    };
    writeFileSync(this.kubeconfig, JSON.stringify(config));
    this.launch('etcd', {
      'data-dir': 'etcd',
      'listen-client-urls': etcd,
      'advertise-client-urls': etcd,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
      'unsafe-no-fsync': true,
    });
    this.launch('kube-apiserver', {
      'etcd-servers': etcd,
      'bind-address': LOOPBACK,
      'advertise-address': LOOPBACK,
      'secure-port': port,
      'endpoint-reconciler-type': 'none',
      'cert-dir': this.folder,
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'RBAC',
      'service-account-issuer': cluster.server,
      'service-account-key-file': 'accounts.key',
      'service-account-signing-key-file': 'accounts.key',
      'service-cluster-ip-range': '10.0.0.0/24',
      'disable-admission-plugins': 'ServiceAccount',
      'enable-priority-and-fairness': false,
    });
    await this.until(async () => {
      if (!existsSync(join(this.folder, 'apiserver.key'))) return false;
      this.agent ??= new Agent({ keepAlive: true, ca: readFileSync(certificate) });
      const response = await this.open('GET', '/readyz').catch(() => undefined);
      return response?.resume().statusCode === 200;
    });
    this.launch('kube-scheduler', { ...this.clientFlags, v: 3 }, (line) => {
      const pod = /"Attempting to schedule pod" pod="[^/]+\/([^"]+)"/.exec(line)?.[1];
      if (pod) this.onAttempt(pod);
    });
  }

  /** Starts the controller manager, in place of any that runs. A silent Node is lost after `nodeGrace`. */
  async startControllers(nodeGrace: string, more: string[] = []) {
    const old = this.controllers?.removeAllListeners('exit');
    if (old?.kill('SIGKILL')) await once(old, 'exit');
    this.controllers = this.launch('kube-controller-manager', {
      ...this.clientFlags,
      controllers: [CONTROLLERS, ...more].join(),
      'node-monitor-period': '100ms',
      'node-monitor-grace-period': nodeGrace,
      'node-eviction-rate': 100,
    });
  }

  private get clientFlags() {
    return {
      kubeconfig: this.kubeconfig,
      'secure-port': 0,
      'leader-elect': false,
      'kube-api-qps': 2000,
      'kube-api-burst': 2000,
    };
  }

  async stop() {
    process.off('exit', this.abandon);
    const running = this.children.splice(0).filter((child) => child.exitCode === null && !child.signalCode);
    this.agent?.destroy();
    await Promise.all(running.map((child) => (child.kill('SIGKILL'), once(child, 'exit'))));
    rmSync(this.folder, { recursive: true, force: true });
  }

  async until(holds: () => boolean | Promise<boolean>, why = () => 'Kubernetes did not come up', limitMs = 120_000) {
    for (const endMs = Date.now() + limitMs; !(await holds()); await sleep(10)) {
      if (this.crash) throw this.crash;
      if (Date.now() > endMs) throw new Error(why());
    }
  }

  /** Gives the reply, which is a Status if the server refused. */
  async send(method: string, path: string, body?: object, patch = 'merge-patch'): Promise<any> {
    return json(await this.open(method, path, body, method === 'PATCH' ? `${patch}+json` : 'json'));
  }

  async must(...call: Parameters<ControlPlane['send']>) {
    const reply = await this.send(...call);
    if (reply.status === 'Failure') throw new Error(`${call[0]} ${call[1]}: ${reply.message}`);
    return reply;
  }

  async watch(path: string, hear: (type: string, object: any) => void) {
    let input!: IncomingMessage;
    // The server refuses a watch until its cache of that kind is filled.
    await this.until(async () => {
      input = await this.open('GET', `${path}?watch=true&resourceVersion=0&timeoutSeconds=86400`);
      return input.statusCode === 200 || !input.resume();
    });
    const lines = createInterface({ input });
    lines.on('error', (error) => (this.crash ??= error));
    lines.on('close', () => (this.crash ??= new Error(`The watch of ${path} ended`)));
    lines.on('line', (line) => {
      const { type, object } = JSON.parse(line);
      hear(type, object);
    });
  }

  private open(method: string, path: string, body?: object, type = 'json') {
    const text = body ? JSON.stringify(body) : '';
    const headers = {
      authorization: `Bearer ${this.token}`,
      'content-type': `application/${type}`,
      'content-length': Buffer.byteLength(text),
    };
    return new Promise<IncomingMessage>((resolve, reject) => {
      const options = { host: LOOPBACK, port: this.port, method, path, headers, agent: this.agent };
      request(options, resolve).on('error', reject).end(text);
    });
  }

  /** No setting of the user's reaches it. One thread and rare garbage collection halve the CPU that it takes. */
  private launch(program: string, flags: Record<string, unknown>, hear?: (line: string) => void) {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(pathOf(program)!, args, {
      cwd: this.folder,
      env: { GOMAXPROCS: '1', GOGC: '400' },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let last: string[] = [];
    createInterface({ input: child.stderr }).on('line', (line) => {
      last = [...last.slice(-9), line];
      hear?.(line);
    });
    child.on('exit', () => (this.crash ??= new Error(`${program} stopped:\n${last.join('\n')}`)));
    this.children.push(child);
    return child;
  }
}
