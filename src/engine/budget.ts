/** What one run may use. A link is untrusted input, so everything that can grow is counted. */
export const LIMITS = {
  events: 20_000_000,
  writes: 2_000_000,
  objects: 200_000,
  machines: 10_000,
  pods: 50_000,
  commands: 20_000,
  'simulated days': 31,
} as const;

export type Resource = keyof typeof LIMITS;

export class LimitError extends Error {
  constructor(readonly resource: Resource) {
    super(`The run passed its limit of ${LIMITS[resource]} ${resource}, and stops here.`);
  }
}

export class Budget {
  /** Kept as well as thrown, because a shell turns a command's exception into an exit code. */
  exceeded: LimitError | undefined;
  private readonly used = new Map<Resource, number>();

  /** Counts use; a negative amount gives some back. */
  spend(resource: Resource, amount: number = 1): void {
    const total = (this.used.get(resource) ?? 0) + amount;
    this.used.set(resource, total);
    this.require(resource, total);
  }

  /** Refuses at once a request for more than a whole run may have. */
  require(resource: Resource, total: number): void {
    if (total <= LIMITS[resource]) return;
    this.exceeded ??= new LimitError(resource);
    throw this.exceeded;
  }
}
