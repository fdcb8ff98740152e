import { addTo } from '../engine/grouping';
import { defineKind, type Kind } from './kind';
import { groupOf } from './object';

// Modules in `kinds/` also export constants and helpers, so the kinds are picked out by shape.
const modules = import.meta.glob<Record<string, unknown>>('./kinds/*.ts', { eager: true });

function isKind(value: unknown): value is Kind {
  return typeof value === 'object' && value !== null && 'plural' in value && 'versions' in value;
}

const KNOWN_KINDS: ReadonlySet<Kind> = new Set(
  Object.values(modules).flatMap((module) => Object.values(module).flat().filter(isKind)),
);

/** The kinds that one world serves: Kubernetes' own in `kinds/`, each family's, and any other that a user brings. */
export class Catalog {
  private readonly byId = new Map<string, Kind>();
  private readonly byKind = new Map<string, Kind[]>();

  constructor(more: readonly Kind[]) {
    for (const kind of [...KNOWN_KINDS, ...more]) this.add(kind);
  }

  all(): Kind[] {
    return [...this.byId.values()];
  }

  withId(id: string): Kind | undefined {
    return this.byId.get(id);
  }

  find(group: string, kind: string): Kind | undefined {
    return this.byKind.get(kind)?.findLast((known) => known.group === group);
  }

  /** The kind of an object or an owner reference. */
  of({ apiVersion, kind }: { apiVersion: string; kind: string }): Kind | undefined {
    return this.find(groupOf(apiVersion), kind);
  }

  /** Like `of`, but a kind that nothing models is added, so that its objects can be stored. */
  ensure(type: { apiVersion: string; kind: string }): Kind {
    const known = this.of(type);
    if (known) return known;
    const group = groupOf(type.apiVersion);
    const name = type.apiVersion.slice(type.apiVersion.indexOf('/') + 1);
    return this.add(defineKind({ group, kind: type.kind, versions: [{ name }], status: 'subresource', inert: true }));
  }

  private add(kind: Kind): Kind {
    this.byId.set(kind.id, kind);
    addTo(this.byKind, kind.kind, kind);
    return kind;
  }
}
