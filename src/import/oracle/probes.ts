import { PLATFORMS } from '../../platforms';
import { MINUTE } from '../../engine/duration';
import { addTo } from '../../engine/grouping';
import { plural } from '../../engine/rule';
import { quoted } from '../../shell/typing';
import { isGroup, type Resource } from '../inventory/resource';
import { isControlPlane } from '../inventory/appearances';
import { successorPattern } from '../names';
import { headersOf, isControlPlaneSet, isMachine, kindOf, kindsLike, type Noun } from '../noun';
import { customColumns, type Listing } from '../shown/shown';
import { isQuiet } from '../shown/states';
import type { Row } from '../shown/table';
import { callsIn } from '../steps/call';
import { escaped } from '../text/escaped';
import { isComparable, isMadeUp, isNothing } from './cells';
import { stableWords, tellingFacts } from './compare';
import type { Observation, Trial } from './trial';

// What to look for in a run, so that it shows what one of the ticket's outputs does.

/** So many lines of a command's output fit a pattern. */
interface Sign {
  pattern: string;
  lines: number | 'some';
}

interface Probe {
  command: string;
  signs: Sign[];
  /** In words. */
  told: string[];
}

/** Stands between the fates of a machine that may be any of several rows. */
const UNSURE = '\n';
const PLAIN_VALUE = /^[\w./%,+-]{1,63}$/;
const SAYS_LITTLE = /^(?:VERSION|REGION|ZONE|STATE|AVAILABLE|UNAVAILABLE|AUTOREPAIR|PAUSED|REF \w+)$/;

/** The path of each telling column, in the API version whose table the ticket shows. */
function columnsOf(
  table: Listing,
  noun: Noun,
  script: string,
  typeField: string,
): { type: string; paths: [string, string][] } {
  const kind = kindOf(noun);
  const fitting =
    kind && headersOf(kind).map((headers) => table.headers.filter((header) => headers.includes(header)).length);
  const version = kind?.versions[Math.floor((fitting?.lastIndexOf(Math.max(...fitting)) ?? 0) / 2)];
  const custom = customColumns(script);
  const pathOf = (header: string): string | undefined =>
    custom?.get(header) ??
    (header === 'TYPE'
      ? `.spec.providerSpec.value.${typeField}`
      : header === 'STATUS' && noun.kind === 'Pod'
        ? '.status.phase'
        : version?.columns?.find((column) => column.header === header)?.path);
  const telling = table.headers.filter(
    (header) =>
      isComparable(header) &&
      !SAYS_LITTLE.test(header) &&
      pathOf(header) &&
      table.rows.some(({ cells }) => PLAIN_VALUE.test(cells[header] ?? '0') && !isMadeUp(cells[header] ?? '')),
  );
  const versioned = noun.api === 'cluster' && !custom && telling.some((header) => header !== 'PHASE');
  return {
    type: kind ? (versioned ? `${kind.plural}.${version?.name}.${kind.group}` : kind.id) : '',
    paths: telling.map((header) => [header, pathOf(header) ?? '']),
  };
}

export class ProbeWriter {
  constructor(private readonly trial: Trial) {}

  probes({ operation, step, pairs }: Observation): Probe[] {
    const command = (step.run ?? '').replace(/ \|\| true$/, '');
    if (operation.type !== 'look') return [];
    const { shown } = operation;
    const isThere = (row: Row): boolean => !row.mayBeGone || pairs.some(({ theirs }) => theirs === row);
    if (shown.form === 'tables')
      return shown.tables.flatMap((table) =>
        table.noun
          ? this.table(
              { ...table, rows: table.rows.filter(isThere) },
              pairs[0]?.noun.kind === table.noun.kind ? pairs[0].noun : table.noun,
              command,
              shown.partial,
            )
          : [],
      );
    if (shown.form === 'fields') {
      const facts = tellingFacts(shown.facts)
        .filter(({ value }) => PLAIN_VALUE.test(value) && !isNothing(value))
        .slice(-6);
      const conditions = facts.filter(({ key }) => key.startsWith('condition '));
      const others = facts.filter((fact) => !conditions.includes(fact));
      const plain = command
        .replace(/ *\|.*$/s, '')
        .replace(/-o[ =]*\S+|--output[ =]\S+/, '')
        .replace(' describe ', ' get ')
        .trim();
      const signs = others.map(({ key, value }): Sign => ({
        pattern: `${escaped(key)}: ${key === 'deletionTimestamp' ? '' : `"?${escaped(value)}"?$`}`,
        lines: 'some',
      }));
      const listed = conditions.map(({ key, value }): Sign => ({
        pattern: `^${escaped(key.slice('condition '.length))}=${value}$`,
        lines: 'some',
      }));
      return [
        { command: `${plain} -o yaml`, signs, told: others.map(({ key, value }) => `${key} is ${value}`) },
        {
          command: `${plain} -o jsonpath='{range ..conditions[*]}{.type}={.status}{"\\n"}{end}'`,
          signs: listed,
          told: conditions.map(({ key, value }) => `${key} is ${value}`),
        },
      ];
    }
    const words = stableWords(shown.text, command, this.trial.tracker).flatMap((line) => line.split(' '));
    const kept = words.filter((word) => PLAIN_VALUE.test(word));
    const split = `${command} | tr -s ' \\t",[]{}' '\\n'`;
    const signs = [...new Set(kept)].map((word): Sign => ({
      pattern: isNothing(word) && words.length === 1 ? '[1-9]' : `^${escaped(word)}$`,
      lines: isNothing(word) && words.length === 1 ? 0 : kept.filter((other) => other === word).length,
    }));
    return [{ command: split, signs, told: [`it prints ${kept.slice(0, 8).join(' ')}`] }];
  }

  private table(table: Listing, noun: Noun, script: string, partial: boolean): Probe[] {
    const { inventory } = this.trial.tracker;
    const [call] = callsIn(script);
    const { namespace, context, A, 'all-namespaces': everywhere = A } = call?.flags ?? {};
    const place = [
      ...(context ? ['--context', context] : []),
      ...(everywhere ? ['-A'] : namespace ? ['-n', namespace] : []),
    ].join(' ');
    if (noun.kind === 'Node') return this.nodes(table, place, script);
    const { type, paths } = columnsOf(table, noun, script, PLATFORMS[inventory.setting.platform].typeField);
    // Custom columns and an empty list do not say which API they are of. The command does.
    const asked = kindsLike(noun).length > 1 && call?.noun?.kind === noun.kind ? call.type : undefined;
    const columns = [
      'NAME:.metadata.name',
      ...paths.map(([header, path]) => `${header.replaceAll(' ', '_')}:${path}`),
    ].join(',');
    const probe: Probe = {
      command: `oc get ${asked ?? type} ${place} --no-headers -o ${quoted(`custom-columns=${columns}`)}`.replace(
        '  ',
        ' ',
      ),
      signs: [],
      told: [],
    };
    const cellsOf = ({ cells }: Row): string =>
      paths
        .map(
          ([header]) =>
            ` +${header === 'TYPE' && !cells.TYPE ? '[^ ]+' : isNothing(cells[header]) ? '(0|<none>)' : cells[header] === 'False' ? '(False|<none>)' : escaped(cells[header] ?? '')}`,
        )
        .join('');
    const wordsOf = ({ cells }: Row): string =>
      paths
        .flatMap(([header]) =>
          isMachine(noun) || noun.kind === 'Pod' ? (cells[header] ?? []) : `${header} ${cells[header] ?? 0}`,
        )
        .join(', ');
    const owned = new Map<Resource, Row[]>();
    for (const row of table.rows) {
      const owner = inventory.ownerOf(row.name, noun);
      const resource = inventory.named(row.name, noun);
      const telling = resource ? this.trial.tracker.isTouched(resource) || !isQuiet(row) : isControlPlaneSet(noun);
      if (owner) addTo(owned, owner, row);
      else if (telling && paths.length > 0) {
        probe.signs.push({ pattern: `^${escaped(row.name)}${cellsOf(row)} *$`, lines: 1 });
        probe.told.push(`${row.name} has ${wordsOf(row)}`);
      }
    }
    const masters = table.rows.filter(
      (row) => isMachine(noun) && noun.api === 'machine' && isControlPlane({ noun, name: row.name, row }),
    );
    const replaced = ({ name }: Row): boolean => !!successorPattern(name);
    for (const row of masters.some((one) => replaced(one) || !isQuiet(one)) ? masters : []) {
      const pattern = `^${successorPattern(row.name) ?? escaped(row.name)}${cellsOf(row)} *$`;
      probe.signs.push({ pattern, lines: 'some' });
      probe.told.push(`${row.name} is ${wordsOf(row) || 'there'}`);
    }
    const cut = partial || /\||-l |--selector/.test(script) || (call?.names.length ?? 0) > 0;
    for (const group of inventory.resources.filter(
      (resource) => (isGroup(resource) && (isMachine(noun) || isGroup({ noun }))) || owned.has(resource),
    )) {
      const rows = owned.get(group) ?? [];
      const meant = rows.length > 0 || !cut || script.includes(group.name);
      if (
        !meant ||
        (!this.trial.tracker.isTouched(group) && rows.every(isQuiet)) ||
        this.trial.tracker.isGuessed(group)
      )
        continue;
      if (isMachine(noun) || rows.length > 0)
        this.machines(
          probe,
          group,
          rows,
          cellsOf,
          wordsOf,
          isMachine(noun),
          partial || (call?.names.length ?? 0) > 0 || /\| *e?grep -v|\| *e?grep .*[A-Z][a-z]/.test(script),
        );
      else if (
        !table.rows.some(({ name }) => name === group.name) &&
        (group.noun.kind === noun.kind || table.rows.length === 0)
      ) {
        probe.signs.push({ pattern: `^${escaped(group.name)}( |$)`, lines: 0 });
        probe.told.push(`there is no ${noun.kind} ${group.name}`);
      }
    }
    return [probe];
  }

  /** The rows of one group: how many there are of each sort, which of them are which, and which have gone. */
  private machines(
    probe: Probe,
    group: Resource,
    rows: readonly Row[],
    cellsOf: (row: Row) => string,
    wordsOf: (row: Row) => string,
    tracked: boolean,
    partial: boolean,
  ): void {
    const { tracker, naming, writes } = this.trial;
    const anyName = `^${escaped(group.name)}(-[a-z0-9]{5,16})?-[a-z0-9]{5,10}`;
    const sorts = new Map<string, Row[]>();
    for (const row of rows) addTo(sorts, cellsOf(row), row);
    for (const [cells, alike] of sorts)
      probe.signs.push({ pattern: `${anyName}${cells} *$`, lines: partial ? 'some' : alike.length });
    if (!partial) probe.signs.push({ pattern: `${anyName}( |$)`, lines: rows.length });
    const sortWords = [...sorts.values()].map((alike) =>
      [alike.length, ...alike.slice(0, 1).map(wordsOf)].join(' ').trim(),
    );
    probe.told.push(
      `${group.name} has ${rows.length === 0 ? 'no machine' : sortWords.join(' and ').replace(/^\d+$/, plural(rows.length, 'machine'))}`,
    );
    if (!tracked) return;
    const before = naming.livingAt(group, writes.at(-1)?.atMs ?? tracker.startMs);
    const fateOf = (ours: string): string | undefined =>
      [...new Set(rows.filter(({ name }) => tracker.identities.possible(name).includes(ours)).map(cellsOf))].join(
        UNSURE,
      ) || undefined;
    const all = [...new Map([...before, ...tracker.living(group)].map((life) => [life.name, life])).values()];
    for (const { name, bornMs } of all) {
      const fate = fateOf(name);
      // Which of two machines of one age goes is a matter of chance, unless a command picked it.
      const tied = all.some(
        (other) => other.name !== name && Math.abs(other.bornMs - bornMs) < 5000 && fateOf(other.name) !== fate,
      );
      const gone = fate === undefined && !partial && before.some((life) => life.name === name);
      if (
        fate?.includes(UNSURE) ||
        (tied && !naming.wasPicked(name)) ||
        (fate === undefined && !gone) ||
        all.length > 12 ||
        (!gone && !naming.wasEarlier(name, group))
      )
        continue;
      probe.signs.push({
        pattern: `^${naming.wordFor(name, group)}${fate === undefined ? '( |$)' : `${fate} *$`}`,
        lines: gone ? 0 : 1,
      });
    }
  }

  /** The worker Nodes that the ticket's own selector or `grep` picks. */
  private nodes({ rows }: Listing, place: string, script: string): Probe[] {
    const { tracker, naming, writes } = this.trial;
    const statuses = rows
      .filter((row) => !isControlPlane({ noun: { kind: 'Node' }, name: row.name, row }))
      .map(({ cells }) => cells.STATUS ?? '');
    const sorts = [...new Set(statuses)]
      .filter((status) => PLAIN_VALUE.test(status))
      .map((status) => ({ status, lines: statuses.filter((other) => other === status).length }));
    const { names = [], flags: { selector } = {} } = callsIn(script)[0] ?? {};
    const listing = [
      'oc get nodes',
      ...names,
      place,
      selector && `-l ${quoted(selector)}`,
      '--no-headers',
      /\| *e?grep [^|]*[^|\s]/.exec(script)?.[0],
    ]
      .filter(Boolean)
      .join(' ');
    const signs = [
      ...sorts.map(({ status, lines }) => ({ pattern: ` ${escaped(status)}$`, lines })),
      { pattern: '.', lines: statuses.length },
    ];
    const before = naming.livingAt(undefined, writes.at(-1)?.atMs ?? tracker.startMs);
    const stays = (ours: string): boolean => rows.some(({ name }) => tracker.identities.possible(name).includes(ours));
    // One that an earlier output showed, and that no other of its age could be taken for.
    const gone = before.filter(
      ({ name, bornMs }) =>
        tracker.identities.isTaken(name) &&
        !stays(name) &&
        !before.some((other) => stays(other.name) && Math.abs(other.bornMs - bornMs) < 2 * MINUTE),
    );
    signs.push(...gone.slice(0, 6).map(({ name }) => ({ pattern: `^${naming.wordFor(name, undefined)} `, lines: 0 })));
    const command = `${listing} | awk '$3 !~ /master|control-plane/ {print $1, $2}'`;
    return [
      {
        command,
        signs,
        told: [
          `the worker Nodes are ${sorts.map(({ status, lines }) => `${lines} ${status}`).join(' and ') || 'none'}`,
        ],
      },
    ];
  }
}
