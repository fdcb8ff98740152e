import type { ExecResult, ResolvedCommandContext } from 'just-bash/browser';
import type { Client } from '../api/client';
import { MAIN_SERVER, type Key } from '../api/key';
import type { Origin } from '../api/object';
import type { World } from '../cluster/world';
import type { Subscribe } from '../engine/coroutine';
import { HOUR } from '../engine/duration';
import { asFailure, fail, failUnknown, Failure } from './failure';
import type { Arguments, Flags } from './flags';
import { refuseKubeconfig, serverInFile, serverInPath, type KubeconfigFile } from './kubeconfig';
import type { Script } from './session';
import { toBuffer } from './text/bytes';
import { commandLine } from './typing';

/** What a command put before the user: an object's content, the reasons for its state, or a controller's log. */
export type Shown = { what: 'content' | 'reasons'; key: Key } | { what: 'log'; controller: string };

/** How long a waiting command waits when it is given no `--timeout`. */
export const LONGEST_WAIT_MS = HOUR;
export const HOSTED_CONTEXT = 'hosted';
export const TIMED_OUT = 124;

/** The flags that `Invocation.place` reads. */
export const PLACE_FLAGS: Flags = {
  namespace: { type: 'string', short: 'n', completes: 'namespaces', help: 'The namespace, if not the current one.' },
  context: {
    type: 'string',
    completes: 'contexts',
    help: 'The cluster: management, hosted, or the name of a HostedCluster.',
  },
};

export const KUBECONFIG_FLAG: Flags = {
  kubeconfig: { type: 'string', help: 'A file that picks the cluster, by its text or else by its name.' },
};

export interface Place {
  server: string;
  namespace: string;
}

/** One run of one command: its input, its output, and its way to the world. */
export class Invocation {
  stdout = '';
  stdoutKind: 'text' | 'bytes' = 'text';
  stderr = '';
  exitCode = 0;
  /** Whether it set out to change the world, and so is followed by a pause. */
  wrote = false;
  /** Set if it can succeed and yet do nothing. */
  purpose: 'help' | 'write' | undefined;
  readonly shown: Shown[] = [];
  delegated: ExecResult | undefined;
  kubeconfigFile: KubeconfigFile | undefined;
  readonly world: World;
  readonly origin: Origin;

  constructor(
    readonly script: Script,
    readonly name: string,
    readonly words: readonly string[],
    readonly bash: ResolvedCommandContext,
  ) {
    this.world = script.world;
    this.origin = { actor: 'user', command: commandLine(name, ...words) };
  }

  /** just-bash pipes bytes, one to a character. */
  get piped(): string {
    return String(this.bash.stdin);
  }

  get stdinBytes(): Uint8Array {
    return toBuffer(this.piped);
  }

  get stdin(): string {
    return new TextDecoder().decode(this.stdinBytes);
  }

  /** The variables that a program would see. */
  get exported(): Record<string, string> {
    return this.bash.exportedEnv ?? {};
  }

  variable(name: string): string | undefined {
    return this.bash.env.get(name);
  }

  /** A line on stdout. */
  print(line: string): void {
    this.stdout += `${line}\n`;
  }

  /** A line on stderr. */
  warn(line: string): void {
    this.stderr += `${line}\n`;
  }

  /** Names, for the whole run, something that was accepted but has no effect. */
  notice(text: string): void {
    this.world.engine.trace.notices.add(text);
  }

  /** Prints a `Failure` or an `ApiError` and sets the exit code, but lets the command go on. */
  report(error: unknown, during?: string): void {
    const { message, exitCode, printed } = asFailure(error, during);
    this.stdout += printed;
    if (message) this.warn(message);
    this.exitCode = exitCode;
  }

  /** Runs one part of a command. If it is refused, that is reported, and the result is undefined. */
  attempt<T>(part: () => T, during?: string): T | undefined {
    try {
      return part();
    } catch (error) {
      this.report(error, during);
      return undefined;
    }
  }

  pathOf(file: string): string {
    return this.bash.fs.resolvePath(this.bash.cwd, file);
  }

  /** `-` is standard input. */
  async readFile(file: string): Promise<string> {
    if (file === '-' || file === '/dev/stdin') return this.stdin;
    return this.bash.fs.readFile(this.pathOf(file)).catch(() => fail(`the path "${file}" does not exist`));
  }

  async writeFile(file: string, text: string): Promise<void> {
    await this.bash.fs.writeFile(this.pathOf(file), text).catch(() => fail(`cannot write "${file}"`));
  }

  /** Runs another command, or a line of shell, with this one's exported variables and directory. */
  execute(
    command: string | readonly string[],
    {
      env = this.exported,
      stdin = this.stdin,
      signal,
    }: { env?: Record<string, string>; stdin?: string; signal?: AbortSignal } = {},
  ): Promise<ExecResult> {
    const { exec, cwd } = this.bash;
    const line = typeof command === 'string' ? command : commandLine(...command);
    // A variable that was set for this command alone is not yet marked as exported.
    const exports = commandLine('export', 'PWD', ...Object.keys(env));
    return (
      exec?.(`${exports}; ${line}`, {
        cwd,
        env: { PATH: '/usr/bin:/bin', ...env },
        replaceEnv: true,
        stdin,
        signal,
      }) ?? fail('no shell is running')
    );
  }

  /** Lets the just-bash command of the same name do the work, and give the result. */
  async delegate(words: string[]): Promise<void> {
    this.delegated = await this.bash.origCommand?.(words);
  }

  /** Reads the file that `--kubeconfig` or else `KUBECONFIG` names. Of a list, the first decides the context. */
  async openKubeconfig(args: Arguments): Promise<void> {
    const path = args.string('kubeconfig') || this.variable('KUBECONFIG')?.split(':').find(Boolean);
    if (!path) return;
    this.kubeconfigFile = { path, text: await this.bash.fs.readFile(this.pathOf(path)).catch(() => undefined) };
  }

  get context(): string {
    const { kubeconfigFile: file, script, world } = this;
    if (!file) return script.kubeconfig.context;
    const kept = script.kubeconfig.files.get(this.pathOf(file.path));
    if (kept && kept.text === file.text) return kept.context;
    const { servers } = world.api;
    this.reads('*');
    const named = serverInFile(file, servers) ?? serverInPath(file.path, servers);
    if (named) return named;
    if (servers.length > 1) refuseKubeconfig(file.path, servers);
    this.notice(`The kubeconfig ${file.path} is taken to mean the only cluster, which has both Machines and Nodes.`);
    // A file that worked before any hosted cluster existed is not one's.
    return (this.context = MAIN_SERVER);
  }

  set context(context: string) {
    const { kubeconfigFile: file, script } = this;
    if (file) script.kubeconfig.files.set(this.pathOf(file.path), { text: file.text, context });
    else script.kubeconfig.context = context;
  }

  /** The server and namespace that `--context` and `-n` name, or else the current ones. */
  place(args?: Arguments): Place {
    const { kubeconfig } = this.script;
    const server = this.serverOf(args?.string('context') || this.context);
    return { server, namespace: args?.string('namespace') || (kubeconfig.namespaces[server] ?? 'default') };
  }

  contexts(): string[] {
    const { servers } = this.world.api;
    return servers.length > 1 ? [...new Set([...servers, HOSTED_CONTEXT])] : [...servers];
  }

  serverOf(context: string): string {
    const { servers } = this.world.api;
    const server = servers.includes(context) ? context : context === HOSTED_CONTEXT ? servers[1] : undefined;
    if (server) return server;
    const inFile = this.kubeconfigFile && serverInFile(this.kubeconfigFile, servers, context);
    if (inFile) return inFile;
    this.reads('*');
    return failUnknown('context', context, this.contexts());
  }

  /** Says that the result depends on a kind, by id, or on anything (`*`), so that `within` looks again. */
  reads(kindId: string): void {
    this.script.kindsRead.add(kindId);
  }

  /** Says which object it asks for. A key without a name stands for a list. */
  asksFor(key: string): void {
    this.script.keysRead.add(key);
  }

  /** Call it before changing anything in the world. It fails in an expectation. */
  willWrite(): void {
    if (this.script.readOnly)
      fail(`an expectation only reads, and "${this.origin.command}" writes. Put it in a run step.`);
    this.wrote = true;
  }

  /** The user's client, for writing. It calls `willWrite`. */
  client(server: string = MAIN_SERVER): Client {
    this.willWrite();
    return this.world.api.client(this.origin, server);
  }

  async sleep(delayMs: number): Promise<void> {
    await this.waitFor(() => (): void => undefined, delayMs);
  }

  /** Lets time pass until `subscribe` wakes it (true), or for `timeoutMs` (false). */
  async waitFor(subscribe: Subscribe, timeoutMs: number): Promise<boolean> {
    const { readOnly, deadline, coroutine } = this.script;
    if (readOnly)
      fail(`an expectation cannot let time pass, as "${this.origin.command}" would. Give it "within" instead.`);
    const leftMs = (deadline?.atMs ?? Infinity) - coroutine.clock.nowMs;
    if (await coroutine.waitFor(subscribe, Math.min(timeoutMs, leftMs))) return true;
    if (timeoutMs < leftMs) return false;
    if (deadline) deadline.passed = true;
    throw new Failure('', TIMED_OUT);
  }

  /** Tests `holds` now and after each write to one of the kinds, for at most `timeoutMs`. */
  async waitUntil(holds: () => boolean, kindIds: readonly string[], timeoutMs: number): Promise<boolean> {
    if (holds()) return true;
    if (timeoutMs <= 0) return false;
    const onChange: Subscribe = (wake) =>
      this.world.api.onWrite(({ kind }) => (kindIds.includes(kind) && holds() ? wake() : undefined));
    return this.waitFor(onChange, timeoutMs);
  }

  /** Lets time pass until no work is left (true), or for at most `limitMs` (false). */
  async settle(limitMs: number): Promise<boolean> {
    const { clock } = this.world.engine;
    if (clock.settled) return true;
    return this.waitFor((wake): (() => void) => {
      clock.onceSettled(wake);
      return (): void => undefined;
    }, limitMs);
  }
}
