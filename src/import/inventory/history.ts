import { DAY, HOUR, MINUTE } from '../../engine/duration';
import { count } from '../../engine/order';
import { PLATFORMS } from '../../platforms';
import { isMachine } from '../noun';
import { ageOf } from '../shown/age';
import { INSTANCE_TYPE, ZONE } from '../shown/columns';
import { sizeOf } from '../shown/states';
import type { Cells } from '../shown/table';
import { fieldsIn, INVALID_TYPE, tellsOfInvalidType, TYPES_IN_TEXT, type Fields } from '../steps/fields';
import { sentencesOf, wasNotRun } from '../steps/prose';
import { changes, intentOf } from '../steps/step';
import { escaped } from '../text/escaped';
import { concernsMasters, unlistedMasters } from './control-plane';
import type { Inventory } from './inventory';
import { defined, factsOf, lookedAt } from './looked-at';
import { isGroup, type Resource } from './resource';
import { CONTROL_PLANE, successorPattern } from '../names';
import { elapsedAt, isControlPlane, type Appearance } from './appearances';

/** A machine that was there before the first step. */
export interface OldMachine {
  /** Undefined for one that is only counted. */
  name?: string;
  group?: Resource;
  /** At the start. */
  ageMs: number;
  /** As it is first shown, if no step can have changed that. */
  phase?: string;
  cells: Cells;
  fields: Fields;
  /** The step that first shows it. */
  at?: number;
}

const USUAL_AGE_MS = HOUR;

/** Works out from the ticket's output what there was before its steps, and what its prose leaves unsaid. */
export class History {
  readonly oldMachines: OldMachine[] = [];
  readonly elapsedMs: readonly number[];
  private readonly firstChange: number;

  constructor(
    private readonly inventory: Inventory,
    private readonly prose: string,
  ) {
    const { steps, appearances } = inventory;
    this.firstChange = steps.findIndex(changes) >>> 0;
    for (const group of inventory.groups)
      if (group.origin === 'told' && this.isLongThere(group)) group.origin = 'there';
    this.elapsedMs = elapsedAt(
      steps,
      appearances,
      (name) => inventory.resources.find((resource) => resource.name === name && resource.origin !== 'there')?.at,
    );
    for (const resource of inventory.resources)
      if (resource.origin !== 'given') resource.fields = { ...this.shownFields(resource), ...defined(resource.fields) };
    for (const group of inventory.groups) if (group.origin !== 'given') this.complete(group);
    this.addToldBounds();
    this.addLooseMachines();
    this.addUnlistedMasters();
    this.addUnseenMasters();
  }

  /** The steps that act on a resource. With an autoscaler or a health check in the story, any may. */
  stepsOn(resource: Resource): number[] {
    const { steps, resources } = this.inventory;
    const watched =
      resources.some(
        ({ noun, fields }) =>
          /Autoscaler|HealthCheck/.test(noun.kind) &&
          (fields.target ?? this.inventory.groupAt(steps.length)?.name) === resource.name,
      ) || resource.fields.max !== undefined;
    return [...steps.keys()].filter((at) => {
      const subject = this.inventory.subjectAt(at);
      return (
        changes(steps[at]) &&
        (subject === resource ||
          ((watched || !subject) &&
            !(subject && isGroup(subject)) &&
            (watched || resource === this.inventory.groupAt(at))))
      );
    });
  }

  ageAtStart({ row, at }: Appearance): number | undefined {
    const age = ageOf(row?.cells.AGE);
    return age && Math.max(0, age.ms - (this.elapsedMs[at] ?? 0));
  }

  rowsOf(resource: Resource): Appearance[] {
    return this.inventory.appearances.filter(
      ({ name, noun, row }) =>
        row && name === resource.name && (isGroup(resource) ? isGroup({ noun }) : noun.kind === resource.noun.kind),
    );
  }

  machinesOf(group: Resource): Appearance[] {
    return this.inventory.appearances.filter(
      ({ name, noun }) => isMachine(noun) && this.inventory.ownerOf(name, noun) === group,
    );
  }

  /** "Create a machineset" tells the history of one that is shown days old. */
  private isLongThere(group: Resource): boolean {
    const [first] = [...this.rowsOf(group), ...this.machinesOf(group)];
    return (ageOf(first?.row?.cells.AGE)?.ms ?? 0) > 2 * DAY;
  }

  /** What the output says of an object, before any step sets that field. */
  private shownFields(resource: Resource): Fields {
    const fields: Fields = {};
    const { steps } = this.inventory;
    const later = this.stepsOn(resource).filter(
      (at) => at !== resource.at && this.inventory.subjectAt(at) === resource,
    );
    const isSetBefore = (key: string, at: number): boolean =>
      (key === 'replicas' && this.stepsOn(resource).some((other) => other < at && other !== resource.at)) ||
      later.some(
        (other) => other < at && `${steps[other]?.text} ${JSON.stringify(intentOf(steps[other]))}`.includes(key),
      );
    const note = (found: Fields, at: number): void => {
      for (const [key, value] of Object.entries(found)) if (!isSetBefore(key, at)) fields[key] ??= value;
    };
    for (const { row, at, noun } of this.rowsOf(resource)) {
      const cells = row?.cells ?? {};
      const isBlankMirror = noun.api === 'cluster' && resource.noun.api === 'machine';
      const size = isGroup(resource)
        ? (sizeOf(cells) ?? (isBlankMirror || !cells.AGE ? undefined : 0))
        : /\/(\d+)$/.exec(cells.READY ?? cells.COMPLETIONS ?? '')?.[1];
      note(
        {
          replicas: size?.toString(),
          version: cells.VERSION,
          target: cells['REF NAME'],
          min: cells.MIN,
          max: cells.MAX,
          maxUnhealthy: cells.MAXUNHEALTHY,
          expected: cells.EXPECTEDMACHINES,
        },
        at,
      );
      note(
        {
          minAvailable: cells['MIN AVAILABLE']?.replace('N/A', '') || undefined,
          maxUnavailable: cells['MAX UNAVAILABLE']?.replace('N/A', '') || undefined,
        },
        at,
      );
      if (cells.AUTOREPAIR === 'True') note({ autoRepair: 'true' }, at);
      if (cells.AUTOSCALING === 'True' && !isSetBefore('autoScaling', at)) note({ min: '' }, at);
    }
    steps.forEach(
      (step, at) =>
        this.inventory.named(lookedAt(step, false), step.type === 'typed' ? step.calls[0]?.noun : undefined) ===
          resource && note(factsOf(step), at),
    );
    return defined(fields);
  }

  private complete(group: Resource): void {
    const { fields } = group;
    const machines = [
      ...new Map(
        this.machinesOf(group)
          .toReversed()
          .map((seen) => [seen.name, seen]),
      ).values(),
    ]
      .map((seen) => this.machinesOf(group).find((other) => other.name === seen.name && other.row) ?? seen)
      .sort((a, b) => (this.ageAtStart(b) ?? 0) - (this.ageAtStart(a) ?? 0));
    const changed = this.stepsOn(group).filter((at) => at !== group.at);
    const scale = changed.map((at) => intentOf(this.inventory.steps[at])).find((intent) => intent?.verb === 'scale');
    fields.replicas ??= scale?.from?.toString();
    const old = group.origin === 'there' ? this.oldAmong(machines, group, changed[0] ?? Infinity) : [];
    const firstShown = machines.filter(({ at, row }) => row && at === machines.find((seen) => seen.row)?.at);
    const unscaled =
      group.origin === 'told' &&
      firstShown.length > 0 &&
      changed.every(
        (at) =>
          at > (firstShown[0]?.at ?? 0) || !/scal|replicas|load|job|deploy/i.test(this.inventory.steps[at]?.text ?? ''),
      );
    const smaller = scale?.direction === -1 || scale?.to === 0 || (scale?.to === 1 && !scale.direction);
    const guessed = smaller
      ? Math.max(
          (scale.to ?? count(machines, ({ row }) => row?.cells.PHASE !== 'Deleting')) + (scale.by ?? 1),
          machines.length,
        )
      : undefined;
    const fromMachines =
      group.origin === 'there' && machines.some(({ row }) => row)
        ? count(old, (seen) => seen.row?.cells.PHASE !== 'Deleting' || seen.at > (changed[0] ?? Infinity))
        : undefined;
    fields.replicas ??= String(
      unscaled
        ? count(firstShown, ({ row }) => row?.cells.PHASE !== 'Deleting')
        : Math.max(fromMachines ?? -1, guessed ?? -1) >= 0
          ? Math.max(fromMachines ?? 0, guessed ?? 0)
          : Math.max(1, old.length),
    );
    const cells = this.machinesOf(group).map(({ row }) => row?.cells ?? {});
    const newTypes = changed.map((at) => this.inventory.steps[at]?.text ?? '').join(' ');
    const isOwnType = (type: string | undefined): boolean =>
      INSTANCE_TYPE.test(type ?? '') && !new RegExp(`(?<!from )${type?.replaceAll('.', '\\.')}\\b`).test(newTypes);
    fields.instanceType ??=
      [...old.toReversed().map(({ row }) => row?.cells ?? {}), ...cells].map(({ TYPE }) => TYPE).find(isOwnType) ??
      /from (\S+) to/.exec(newTypes)?.slice(1).find(isOwnType);
    fields.instanceType ??= new RegExp(`\\b${escaped(group.name)}["'\`]? \\(([^()]{3,40})\\)`)
      .exec(this.prose)?.[1]
      ?.match(TYPES_IN_TEXT)?.[0];
    // A copy is made by replacing the original's type.
    fields.instanceType ??= this.inventory.steps.some(({ text }) => text.includes(group.name) && text.includes('>'))
      ? [
          ...this.inventory.steps
            .map(({ text }) => text)
            .join()
            .matchAll(/\bs[/|#]([^/|#]+)/g),
        ]
          .map(([, type]) => type?.replace(/^\w+: |\\/g, ''))
          .find((type) => INSTANCE_TYPE.test(type ?? ''))
      : undefined;
    if (cells.length > 0 && cells.every(({ PHASE }) => PHASE === 'Failed') && tellsOfInvalidType(this.prose))
      fields.instanceType ??= INVALID_TYPE;
    fields.zone ??=
      cells
        .map(({ ZONE: zone, PROVIDERID }) => zone ?? PROVIDERID?.split('/').find((part) => ZONE.test(part)))
        .find(Boolean) ?? /[a-z]{2}(?:-[a-z]+)+-\d[a-z]$/.exec(group.name)?.[0];
    fields.region ??= cells.find(({ REGION }) => REGION)?.REGION;
    fields.version ??= (old[0] ?? machines[0])?.row?.cells.VERSION;
    if (group.origin !== 'there') return;
    const ageMs = this.rowsOf(group).map((seen) => this.ageAtStart(seen))[0] ?? USUAL_AGE_MS;
    const shown = old.map((seen) => this.oldMachine(seen, group, changed[0] ?? Infinity));
    const unseen = Math.max(0, Number(fields.replicas) - count(shown, ({ phase }) => phase !== 'Deleting'));
    // One that is never shown has gone, and the usual policies take the oldest or the newest.
    const ages = shown.map((machine) => machine.ageMs);
    const unseenMs =
      ages.length === 0
        ? ageMs
        : fields.deletePolicy === 'Newest'
          ? Math.max(5 * MINUTE, Math.min(...ages) - MINUTE)
          : Math.max(...ages) + MINUTE;
    this.oldMachines.push(
      ...shown,
      ...Array.from({ length: Math.min(unseen, 2000) }, () => ({ group, ageMs: unseenMs, cells: {}, fields: {} })),
    );
  }

  /** Which of a group's machines, oldest first, are not the work of the ticket's steps. */
  private oldAmong(machines: readonly Appearance[], group: Resource, changeAt: number): Appearance[] {
    const firstAt = Math.min(...machines.filter(({ row }) => row).map(({ at }) => at));
    const first = machines.filter(({ at, row }) =>
      row ? at === firstAt : at <= Math.min(firstAt, changeAt) || firstAt === Infinity,
    );
    if (firstAt < changeAt || firstAt === Infinity) return first;
    const sinceMs = (this.elapsedMs[firstAt] ?? 0) - (this.elapsedMs[changeAt] ?? 0);
    const ageMs = ({ row }: Appearance): number => ageOf(row?.cells.AGE)?.ms ?? Infinity;
    const oldestMs = Math.max(...[...first, ...this.rowsOf(group)].map(ageMs).filter(Number.isFinite), 0);
    const shrinks =
      first.some(({ row }) => row?.cells.PHASE === 'Deleting') &&
      this.stepsOn(group).every((at) => /scal|annotat/i.test(this.inventory.steps[at]?.text ?? ''));
    const isYoung = (seen: Appearance): boolean => {
      if (seen.written || shrinks || seen.row?.cells.PHASE === 'Deleting' || ageMs(seen) > DAY + sinceMs) return false;
      if (sinceMs > 0) return ageMs(seen) <= sinceMs * 1.2 + 2 * MINUTE;
      const unwell = /^(?:Provision|Failed|Pending)/.test(seen.row?.cells.PHASE ?? '');
      return (
        unwell || (ageMs(seen) < oldestMs - 5 * MINUTE && ageMs(seen) < 3 * HOUR && group.fields.replicas === undefined)
      );
    };
    return first.filter((seen) => !isYoung(seen)).slice(0, Number(group.fields.replicas ?? Infinity));
  }

  private oldMachine(seen: Appearance, group: Resource | undefined, changeAt: number): OldMachine {
    const { name, row, at } = seen;
    const { steps, appearances } = this.inventory;
    const markedAt = steps.findIndex((step) => changes(step) && /annotat|\bmark/i.test(step.text)) >>> 0;
    const fields = steps
      .slice(0, markedAt)
      .filter((step) => lookedAt(step, true) === name)
      .map((step) => factsOf(step));
    const cells = appearances
      .filter((other) => other.name === name && isMachine(other.noun))
      .reduceRight<Cells>((later, other) => ({ ...later, ...defined(other.row?.cells ?? {}) }), {});
    const struck = steps
      .slice(0, at)
      .some((step) => changes(step) && /terminat|\b(?:instances?|vm|console)\b(?![ -]?type)/i.test(step.text));
    const phase = at < changeAt || (row?.cells.PHASE === 'Failed' && !struck) ? row?.cells.PHASE : undefined;
    return {
      name,
      group,
      ageMs: this.ageAtStart(seen) ?? USUAL_AGE_MS,
      phase,
      cells,
      fields: fields.reduce((earlier, own) => ({ ...earlier, ...own }), {}),
      at,
    };
  }

  /** "Both are annotated for the autoscaler with min 1 and max 4" tells of Cluster API groups as they were from the start. */
  private addToldBounds(): void {
    const { groups, steps } = this.inventory;
    if (groups.some(({ fields }) => fields.max) || steps.some(({ text }) => /max-size|\bmax(?:imum)?\W+\d/.test(text)))
      return;
    for (const sentence of this.prose
      .split('\n')
      .flatMap(sentencesOf)
      .filter((one) => /autoscal/i.test(one) && !wasNotRun(one))) {
      const { min, max } = fieldsIn(sentence).fields;
      const own = groups.filter(({ noun, origin }) => noun.api === 'cluster' && origin === 'there');
      const named = own.filter(({ name }) => sentence.includes(name));
      if (min && max) for (const group of named.length > 0 ? named : own) Object.assign(group.fields, { min, max });
    }
  }

  /** A ticket about the masters has them all, though it lists none. */
  private addUnlistedMasters(): void {
    const { inventory } = this;
    const { setting, pastedSet, hasPastedMasters } = inventory;
    if (!setting.bare || !setting.cluster.startsWith('openshift') || hasPastedMasters || this.hasMasters) return;
    const { zones } = PLATFORMS[setting.platform];
    for (const [index, name] of (concernsMasters(inventory) ? unlistedMasters(inventory) : []).entries()) {
      const cells = pastedSet ? {} : defined({ ZONE: zones[index % zones.length] });
      this.oldMachines.push({ name, ageMs: USUAL_AGE_MS, cells, fields: {} });
    }
  }

  private get hasMasters(): boolean {
    return this.oldMachines.some(({ name = '' }) => CONTROL_PLANE.test(name));
  }

  /** They count towards the autoscaler's limits, and show among the Nodes. */
  private addUnseenMasters(): void {
    const { setting, appearances, resources, groups } = this.inventory;
    const nodes = appearances.filter((seen) => seen.noun.kind === 'Node' && isControlPlane(seen));
    const limited = resources.some(({ fields, object }) => fields.maxNodesTotal ?? object?.spec?.resourceLimits);
    const lacking =
      setting.bare &&
      !this.hasMasters &&
      setting.cluster.startsWith('openshift') &&
      !appearances.some((seen) => isMachine(seen.noun) && isControlPlane(seen));
    if (!lacking || !groups.some(({ origin }) => origin === 'there') || (nodes.length === 0 && !limited)) return;
    const ageMs = (nodes[0] && this.ageAtStart(nodes[0])) ?? USUAL_AGE_MS;
    for (let ordinal = 0; ordinal < (new Set(nodes.map(({ name }) => name)).size || 3); ordinal++)
      this.oldMachines.push({ name: `${groups[0]?.cluster}-master-${ordinal}`, ageMs, cells: {}, fields: {} });
  }

  /** Masters, and other Machines of the Machine API that no set owns. */
  private addLooseMachines(): void {
    const known = new Set<string | undefined>();
    for (const seen of this.inventory.appearances) {
      const { name, noun } = seen;
      const loose =
        noun.kind === 'Machine' && noun.api === 'machine' && seen.row && !this.inventory.ownerOf(name, noun);
      if (!loose || known.has(name) || (!isControlPlane(seen) && seen.at > this.firstChange)) continue;
      // A master that follows another of its index is the steps' doing.
      const follows = [...known].some((other) => other && CONTROL_PLANE.test(other) && other.at(-1) === name.at(-1));
      if (follows && seen.at > this.firstChange && successorPattern(name)) continue;
      known.add(name);
      this.oldMachines.push(this.oldMachine(seen, undefined, this.firstChange));
    }
  }
}
