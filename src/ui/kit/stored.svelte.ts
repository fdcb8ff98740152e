/** A small preference that lasts between visits. An embedded page may be denied storage, and then only forgets it. */
export class Stored {
  #value = $state<string>();

  constructor(private readonly name: string) {
    try {
      this.#value = localStorage.getItem(this.key) ?? undefined;
    } catch {
      this.#value = undefined;
    }
  }

  get value(): string | undefined {
    return this.#value;
  }

  set(value: string): void {
    this.#value = value;
    try {
      localStorage.setItem(this.key, value);
    } catch {
      // It still holds for this visit.
    }
  }

  private get key(): string {
    return `machine-playground.${this.name}`;
  }
}
