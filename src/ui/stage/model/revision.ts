import type { Revision } from '../../../model/group';

/** The revisions of one group, in order of appearance. A revision's place is its hue. */
export class Revisions {
  private readonly known: Revision[] = [];

  add(revision: Revision): void {
    if (this.indexOf(revision) < 0) this.known.push(revision);
  }

  /** A machine upgraded in place may pair an old template with a new config: it takes that config's hue. */
  hueOf(revision: Revision): number {
    const exact = this.indexOf(revision);
    return exact >= 0
      ? exact
      : Math.max(
          0,
          this.known.findIndex(({ config }) => config === revision.config),
        );
  }

  private indexOf({ template, config }: Revision): number {
    return this.known.findIndex((other) => other.template === template && other.config === config);
  }
}
