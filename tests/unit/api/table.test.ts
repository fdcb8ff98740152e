import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergePatch, withField } from '../../../src/api/merge-patch';
import { matches } from '../../../src/api/selector';
import { byOwnerUid, Table } from '../../../src/api/table';

const letter = fc.constantFrom('a', 'b', 'a-b');
const labels = fc.option(fc.dictionary(letter, letter, { maxKeys: 2 }), { nil: undefined });
const metadata = fc.record({
  namespace: letter,
  name: letter,
  labels,
  ownerReferences: fc.array(fc.record({ uid: letter }), { maxLength: 2 }),
});
const change = fc.record({ metadata, verb: fc.constantFrom('put', 'put', 'restate', 'remove'), look: fc.boolean() });
const selector = { matchLabels: { a: 'b' } };

test('whenever its indexes were built, a table answers as a search of all its objects would', () => {
  const property = fc.property(fc.array(change, { maxLength: 40, size: 'max' }), (changes) => {
    const table = new Table<any>();
    const plain = new Map<string, any>();
    for (const [step, { metadata, verb, look }] of changes.entries()) {
      const id = `${metadata.namespace}/${metadata.name}`;
      // A status write keeps the very same labels, which is what lets a selection be reused.
      const object = { metadata: (verb === 'restate' && plain.get(id)?.metadata) || metadata, status: { step } };
      if (verb === 'remove') {
        table.remove(object);
        plain.delete(id);
      } else {
        table.put(object);
        plain.set(id, object);
      }
      if (!look) continue;
      const all = [...plain.keys()].sort().map((key) => plain.get(key));
      const owned = all.filter(({ metadata }) => metadata.ownerReferences.some(({ uid }: any) => uid === 'a'));
      expect(table.all()).toEqual(all);
      expect(table.inCreationOrder()).toEqual([...plain.values()]);
      expect(table.get(metadata.namespace, metadata.name)).toBe(plain.get(id));
      expect(table.lookup(byOwnerUid, 'a')).toEqual(owned);
      expect(table.countOf(byOwnerUid, 'a')).toBe(owned.length);
      expect(table.select(selector)).toEqual(all.filter(({ metadata }) => matches(selector, metadata.labels)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a patch leaves its target alone, also where it removes one field and sets another', () => {
  const target = Object.freeze({ a: 1, b: 2, c: 3 });
  expect(mergePatch(target, { a: null, b: 5 })).toStrictEqual({ b: 5, c: 3 });
  expect(mergePatch(target, { b: 5, a: null, constructor: { d: 1 } })).toEqual({ b: 5, c: 3, constructor: { d: 1 } });
  expect(mergePatch(target, { a: 1, toString: null })).toBe(target);
  expect(withField(target, 'a', 1)).toBe(target);
});
