import { ADDITIONS } from './additions';
import { buildOf, LAST, type Build } from './build';
import { resolveVersions } from './components';
import { rankOf, type Versions } from './releases';
import { KUBERNETES, type Commit, type SwitchValue, type Switch } from './switch';
import { inclusionOf, type Inclusion } from './timeline';

/** What says how the switches stand: a profile, or a reconcile, which also records where each was read. */
export type Switches = Pick<Profile, 'switchValue'>;

/** The value of every switch in one run: a release, plus overrides. */
export class Profile {
  readonly versions: Required<Versions>;
  private readonly builds: Record<keyof Versions, Build>;
  /** The components that are not as OpenShift's own build has them. */
  private readonly apart: Record<'capi' | 'autoscaler', boolean>;
  private readonly values = new Map<Switch, SwitchValue>();
  private readonly asked = new Set<Commit>();
  /** @internal Collects what is read while a request is admitted, since no reconcile records that. */
  reading: Switch[] | undefined;

  constructor(
    given: Versions,
    private readonly overrides: Readonly<Record<string, SwitchValue>> = {},
    hosted: boolean = false,
  ) {
    const { openshift, capi, autoscaler } = (this.versions = resolveVersions(given, hosted));
    this.builds = {
      openshift: buildOf('openshift', openshift),
      capi: buildOf('capi', capi),
      autoscaler: buildOf('autoscaler', autoscaler),
    };
    this.apart = { capi: !!given.capi || capi !== resolveVersions(given).capi, autoscaler: !!given.autoscaler };
  }

  /** For the simulation. A switch that is read here is one that the run depends on. */
  switchValue<P extends SwitchValue>(which: Switch<P>): P {
    let switchValue = this.values.get(which);
    if (switchValue === undefined) {
      switchValue = this.peek(which);
      this.values.set(which, switchValue);
    }
    this.reading?.push(which);
    return switchValue as P;
  }

  /** @internal The switches that the run has read, anywhere. No other can have changed it. */
  get switchesRead(): ReadonlyMap<Switch, SwitchValue> {
    return this.values;
  }

  /** For whoever only reports on a run. */
  peek<P extends SwitchValue>(which: Switch<P>): P {
    return (this.overrides[which.name] as P | undefined) ?? this.releaseValue(which);
  }

  /** Where the release has the switch, whatever the overrides say. */
  releaseValue<P extends SwitchValue>(which: Switch<P>): P {
    const latest = which.changes.findLast((change) => this.inclusion(change).has);
    return latest ? latest.to : which.values[0].value;
  }

  /** For what a release contains, such as an API version. A controller's behaviour reads a switch instead. */
  atLeast(component: keyof Versions, version: string): boolean {
    return rankOf(this.versions[component]) >= rankOf(version);
  }

  /** For what a release contains from some day on. */
  includes(commit: Commit): boolean {
    this.asked.add(commit);
    return this.inclusion(commit).has;
  }

  /** Of the fields of a kind, or the flags of a program, those that are used though the release lacks them. */
  lacking(owner: string, isUsed: (name: string) => boolean): string[] {
    return ADDITIONS.filter(({ of }) => of.includes(owner)).flatMap(({ names, added, removed }) =>
      names.filter((name) => isUsed(name) && ((added && !this.includes(added)) || (removed && this.includes(removed)))),
    );
  }

  /** What the dates leave open about the versions, and about all that the run has asked of them. */
  doubts(): string[] {
    const read = [...this.values].filter(([{ name }]) => !(name in this.overrides));
    return [
      ...Object.values(this.builds).flatMap(({ undated }) => undated ?? []),
      ...[...this.asked].flatMap((commit) => this.inclusion(commit).doubt ?? []).map((doubt) => `${doubt}.`),
      ...read.flatMap(([{ name, changes }, switchValue]) =>
        changes
          .flatMap((change) => this.inclusion(change).doubt ?? [])
          .map(
            (doubt) =>
              `${doubt}. This run takes ${name} as ${switchValue}; set it under \`switches\` to try otherwise.`,
          ),
      ),
    ];
  }

  /** Whose releases decide whether this has a commit of an upstream: that upstream's own, or OpenShift's with its fork. */
  sourceOf(upstream: 'capi' | 'autoscaler' | undefined): keyof Versions {
    return upstream && this.apart[upstream] ? upstream : 'openshift';
  }

  private inclusion(commit: Commit): Inclusion {
    if (commit.repo === KUBERNETES) return { has: this.atLeast('openshift', commit.openshift ?? 'main') };
    const upstream = commit.capi ? 'capi' : 'autoscaler';
    const component = this.sourceOf(commit[upstream] ? upstream : undefined);
    const build = this.builds[component];
    const dated = inclusionOf(commit, component, build);
    if (dated) return dated;
    // Without dates, only the first release that ended up with the commit is known.
    const named = commit[component] ? component : upstream;
    const has = this.atLeast(named, commit[named] ?? 'main');
    const doubt = `${commit.commit} has no known date, so ${build.name} may lack it`;
    return { has, ...(has && build.at !== LAST && { doubt }) };
  }
}
