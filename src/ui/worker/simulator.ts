import { proxy, wrap, type Remote } from 'comlink';
import { BadInput } from '../../scenario/problem';
import type { RunContext } from './context';
import type { Reply, WorkerApi } from './worker';

/** The exports of a `*.query.ts` module as the page calls them: without the context, and async. */
export type Queries<Module> = {
  [Name in keyof Module]: Module[Name] extends (context: RunContext, ...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The exports of a `*.task.ts` module, which need no run. */
export type Tasks<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** What a call gets when the worker is ended under it. */
export class Cancelled extends Error {}

/** The page's end of one worker. The worker starts with the first call, also after `end`. */
export class Simulator {
  private running: { worker: Worker; api: Remote<WorkerApi> } | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  drop(id: number): void {
    void this.running?.api.drop(id);
  }

  release(slot: number): void {
    void this.running?.api.release(slot);
  }

  queries<Module>(slot: number): Queries<Module> {
    return this.stubs((api, name, args) => api.query(slot, name, args));
  }

  /** An argument that is a function, such as a progress callback, is called back on the page. */
  tasks<Module>(): Tasks<Module> {
    return this.stubs((api, name, args) =>
      api.task(name, ...args.map((argument) => (typeof argument === 'function' ? proxy(argument) : argument))),
    );
  }

  /** Ends the worker at once, whatever it is doing. Its runs are lost. */
  end(reason: Error = new Cancelled('The simulation was stopped.')): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.waiting) reject(reason);
    this.waiting.clear();
  }

  private stubs<T>(send: (api: Remote<WorkerApi>, name: string, args: unknown[]) => Promise<Reply<unknown>>): T {
    const stub =
      (_: object, name: string) =>
      (...args: unknown[]): Promise<unknown> =>
        this.call((api) => send(api, name, args));
    return new Proxy({}, { get: stub }) as T;
  }

  call<T>(send: (api: Remote<WorkerApi>) => Promise<Reply<T>>): Promise<T> {
    this.running ??= this.start();
    const sent = send(this.running.api);
    return new Promise<T>((resolve, reject) => {
      this.waiting.add(reject);
      sent
        .then((reply) => ('value' in reply ? resolve(reply.value) : reject(new BadInput(reply.problems))), reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  private start(): { worker: Worker; api: Remote<WorkerApi> } {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', ({ message }) =>
      this.end(new Error(`The simulator could not run: ${message ?? 'its script did not load'}.`)),
    );
    return { worker, api: wrap<WorkerApi>(worker) };
  }
}
