import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseScenario } from '../../../src/scenario/parse';
import { merge } from '../../../src/ui/document/merge';
import { nearest } from '../../../src/ui/document/revision';
import { readTyped } from '../../../src/ui/editor/editor.task';
import { rewrite } from '../../../src/ui/editor/rewrite';
import { entryFor } from '../../../src/ui/session/entries';
import { offerAfter, scaleOffer } from '../../../src/ui/stage/offers/scale';

const action = (run) => ({ at: '1m', run });

describe('clicks that were made while the text had an error', () => {
  const base = { format: 1 as const, title: 'Old', actions: [action('a'), action('b')] };

  test('join the mended text', () => {
    const clicked = { ...base, versions: { capi: '1.9' as const }, actions: [action('b'), action('c')] };
    const text = 'format: 1\ntitle: New\nactions: [{at: 1m, run: a}, {at: 1m, run: b}, {at: 1m, run: typed}]';
    expect(readTyped(text, base, clicked)).toEqual({
      merged: { ...clicked, title: 'New', actions: ['b', 'typed', 'c'].map(action) },
      alone: parseScenario(text),
    });
  });

  test('are all kept, and so is all that was typed', () => {
    const names = (prefix) => fc.array(fc.constantFrom(`${prefix}1`, `${prefix}2`), { maxLength: 4 });
    fc.assert(
      fc.property(names('old'), names('clicked'), names('typed'), (old, clicked, typed) => {
        const merged = merge({ old }, { old: [...old, ...clicked] }, { old: [...old, ...typed] });
        expect(merged).toEqual({ old: [...old, ...typed, ...clicked] });
      }),
      { seed: 1 },
    );
  });

  test('a new comment is no new scenario, but a new order of variants is', () => {
    const scenario = parseScenario('format: 1\nvariants: { a: {}, b: {} }');
    expect(readTyped('format: 1 # Note.\nvariants: { a: {}, b: {} }', scenario, scenario).merged).toBeUndefined();
    expect(readTyped('format: 1\nvariants: { b: {}, a: {} }', scenario, scenario).merged).toBeDefined();
  });
});

describe('every comment outlasts', () => {
  const text = `# one
format: 1 # two
versions: &release
  openshift: 4.20 # three
steps:
  # four
  - &first
    run: echo a # five
  # six
  - todo: reboot the node # seven
  - <<: *first
    name: again # eight
variants:
  # nine
  4.20:
    versions: *release # ten
`;
  const { steps, variants, versions, ...rest } = parseScenario(text) as any;
  const edits = {
    'a click': { actions: [action('ls')] },
    'a todo that is filled in': { steps: steps.with(1, { run: 'sim clear\nsleep 1m\n' }) },
    'a todo that becomes two steps': { steps: steps.toSpliced(1, 1, { run: 'ls' }, { expect: 'ls' }) },
    'a todo that is dropped': { steps: steps.toSpliced(1, 1) },
    'a change to an anchor': { versions: { openshift: '4.18' } },
    'a change to an anchor that is merged': { steps: steps.with(0, { run: 'echo b' }) },
    'a field that moves': { versions: undefined, variants: { '4.20': { versions: { ...versions, capi: '1.9' } } } },
  };
  test.each(Object.entries(edits))('%s', (_, edit) => {
    const scenario = JSON.parse(JSON.stringify({ ...rest, steps, variants, versions, ...edit }));
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      const rewritten = rewrite(saved, scenario);
      expect(parseScenario(rewritten)).toEqual(scenario);
      expect(rewritten.match(/# \w+/g)!.sort()).toEqual(text.match(/# \w+/g)!.sort());
    }
  });
});

test('a history that is too large to store keeps what is nearest, and always the current revision', () => {
  const revisions = [...'abcdefg'].map((letter) => ({ scenario: { format: 1 as const }, text: letter.repeat(50_000) }));
  expect(nearest(revisions, 3, 310_000)).toEqual({ revisions: revisions.slice(2, 5), index: 1 });
  expect(nearest(revisions, 3, 10)).toEqual({ revisions: [revisions[3]], index: 0 });
  // Clicks share the text, however long.
  const clicked = Array.from({ length: 50 }, () => ({ ...revisions[0] }));
  expect(nearest(clicked, 49, 310_000).revisions).toHaveLength(50);
});

test('opening and closing dialogs adds one entry to the history, which the next document uses again', () => {
  const plain = { document: 'a', result: false, page: undefined, view: undefined };
  const scenes = [plain, { ...plain, view: 'share' }, plain, { ...plain, view: 'import' }, plain];
  let entry;
  const pushes = [...scenes, { ...plain, document: 'b' }, { ...plain, document: 'b', result: true }].map((scene) => {
    const next = entryFor(scene, entry);
    entry = next.entry;
    return next.push;
  });
  expect(pushes).toEqual([false, true, false, false, false, false, true]);
});

test('a click counts from the clicks that its button has not seen', () => {
  const offer = (by) => scaleOffer({ name: 'a', command: 'oc scale a --replicas=', by }, 1)!;
  const unseen = ['oc scale a --replicas=2', 'oc scale a --replicas=3', 'oc scale ab --replicas=9'].map(action);
  expect(offerAfter(offer(1), unseen)).toMatchObject({ run: 'oc scale a --replicas=4', say: 'Scale a from 3 to 4.' });
  expect(offerAfter(offer(-1), [action('oc scale a --replicas=0')])).toBeUndefined();
  const remove = { id: 'delete', label: 'Delete', run: 'oc delete a', say: '' };
  expect([offerAfter(remove, unseen), offerAfter(remove, [action(remove.run)])]).toEqual([remove, undefined]);
});
