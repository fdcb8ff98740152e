import { rankOf, resolveVersions, type Versions } from './releases';
import type { Change, Position, Switch } from './switch';

/** The position of every switch in one run: a release, plus overrides. */
export class Profile {
  readonly versions: Required<Versions>;
  private readonly positions = new Map<Switch, Position>();

  constructor(
    private readonly given: Versions,
    private readonly overrides: Readonly<Record<string, Position>> = {},
    hosted: boolean = false,
  ) {
    this.versions = resolveVersions(given, hosted);
  }

  position<P extends Position>(which: Switch<P>): P {
    let position = this.positions.get(which);
    if (position === undefined) {
      position = this.overrides[which.name] ?? this.releasePosition(which);
      this.positions.set(which, position);
    }
    return position as P;
  }

  /** Where the release has the switch, whatever the overrides say. */
  releasePosition<P extends Position>(which: Switch<P>): P {
    const latest = which.changes.findLast((change): boolean => this.includes(change));
    return latest ? latest.to : which.positions[0].value;
  }

  /** For what a release contains, such as an API version. A controller's behaviour reads a switch instead. */
  atLeast(component: keyof Versions, version: string): boolean {
    return rankOf(this.versions[component]) >= rankOf(version);
  }

  /** A component version that the scenario names decides first, then OpenShift's backport, then the implied version. */
  private includes(change: Change<Position>): boolean {
    const component = change.capi ? 'capi' : 'autoscaler';
    const since = change[component];
    if (since && (this.given[component] || !change.openshift)) return this.atLeast(component, since);
    return change.openshift !== undefined && this.atLeast('openshift', change.openshift);
  }
}
