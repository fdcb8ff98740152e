import { mergePatch } from '../../api/merge-patch';
import type { KubeObject, StringMap } from '../../api/object';
import { fail } from '../failure';
import { splitAt, type Arguments, type Flags } from '../flags';
import type { Invocation } from '../invocation';
import { labelPairs } from './table';
import { findTargets, TARGET_FLAGS } from './targets';
import { WRITE_FLAGS, Writer } from './writer';

export const METADATA_FLAGS: Flags = {
  ...TARGET_FLAGS,
  ...WRITE_FLAGS,
  overwrite: { type: 'boolean', help: 'Allow a value to be replaced.' },
  list: { type: 'boolean', help: 'Print them, and change nothing.' },
  'resource-version': { type: 'string', help: 'Write only if the object is at this version.' },
};

/** A value for each key to set, and null for each to remove. */
export type Changes = Map<string, string | null>;

/** Where `label` and `annotate` differ. */
export interface MetadataField {
  field: 'labels' | 'annotations';
  noun: string;
  checkValue?(pair: string, value: string): void;
  /** The message for keys that already have another value. */
  refusal(clashes: string[]): string;
  outcome(before: StringMap | undefined, changes: Changes): string;
}

/** Parts the words that name objects from the `key=value` and `key-` after them. */
export function splitPairs(words: readonly string[]): { names: string[]; pairs: string[] } {
  const isPair = (word: string): boolean => word.indexOf('=') > 0 || (word.endsWith('-') && word !== '-');
  const first = words.some(isPair) ? words.findIndex(isPair) : words.length;
  const stray = words.slice(first).find((word) => !isPair(word));
  if (stray !== undefined) fail(`all resources must be specified before the changes: ${stray}`);
  return { names: words.slice(0, first), pairs: words.slice(first) };
}

function readChanges(pairs: string[], { noun, checkValue }: MetadataField): Changes {
  const changes: Changes = new Map();
  for (const pair of pairs) {
    const [left, value = null] = splitAt(pair, '=');
    const key = value === null ? left.slice(0, -1) : left;
    if (value !== null) checkValue?.(pair, value);
    if (changes.has(key) && (changes.get(key) === null) !== (value === null))
      fail(`can not both modify and remove the ${noun} "${key}" in the same command`);
    changes.set(key, value);
  }
  return changes;
}

export async function changeMetadata(call: Invocation, args: Arguments, rules: MetadataField): Promise<void> {
  const { names, pairs } = splitPairs(args.positionals);
  const listing = args.boolean('list');
  if (pairs.length === 0 && !listing) fail(`at least one ${rules.noun} update is required`);
  const changes = readChanges(pairs, rules);
  const writer = new Writer(call, args);
  const patch = {
    metadata: { [rules.field]: Object.fromEntries(changes), resourceVersion: args.string('resource-version') },
  };
  for (const target of await findTargets(call, args, names)) {
    call.attempt(() => {
      const before = target.object.metadata[rules.field];
      const clashes = Object.entries(before ?? {})
        .filter(([key, value]) => (changes.get(key) ?? value) !== value)
        .map(([key, value]) => `'${key}' already has a value (${value})`);
      if (clashes.length > 0 && !args.boolean('overwrite')) fail(rules.refusal(clashes));
      const local = mergePatch(target.object, patch);
      if (listing) return labelPairs(local.metadata[rules.field]).forEach((pair) => call.print(pair));
      const outcome = rules.outcome(before, changes);
      const send = (): KubeObject => writer.send(target, (endpoint) => endpoint.patch(target.object, 'merge', patch));
      writer.done(target, writer.dryRun === 'client' ? local : send(), outcome);
    });
  }
}
