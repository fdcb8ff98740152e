import { addTo } from '../engine/grouping';
import { Client, type Caller } from './client';
import type { Installation } from './installation';
import { MAIN_SERVER } from './key';
import type { Kind } from './kind';
import type { Origin } from './object';
import type { Policy } from './policy';
import { Store, type Engine } from './store';

/** What a family installs in the API servers. */
export interface Extension {
  /** Besides Kubernetes' own, in `kinds/`. */
  kinds?: readonly Kind[];
  /** In the order in which they see a request. */
  admission?: readonly Policy[];
}

/** Every API server of one world: the store, with admission before it. */
export class Api extends Store {
  private readonly policies = new Map<string, Policy[]>();

  constructor(engine: Engine, installation: Installation, extensions: readonly Extension[]) {
    super(
      engine,
      installation,
      extensions.flatMap(({ kinds = [] }) => kinds),
    );
    for (const policy of extensions.flatMap(({ admission = [] }) => admission))
      addTo(this.policies, policy.kind.id, policy);
  }

  client(origin: Origin, server: string = MAIN_SERVER, caller: Caller = {}): Client {
    return new Client(this, this.policies, server, origin, caller);
  }
}
