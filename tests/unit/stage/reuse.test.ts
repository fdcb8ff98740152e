import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Replay } from '../../../src/api/replay';
import { byOwnerUid } from '../../../src/api/table';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate, startRun } from '../../../src/scenario/simulate';
import { stamp } from '../../../src/ui/stage/draw/pixels';
import { Cursor } from '../../../src/ui/stage/model/cursor';
import { Past } from '../../../src/ui/stage/model/past';
import { stageModel } from '../../../src/ui/stage/model/stager';
import { Packer, unpack } from '../../../src/ui/stage/model/transfer';
import { seeded } from '../../support/seeded';
import { stagesOf, tilesOf } from '../../support/stage';

const runs = new Map();
const runOf = (name) => runs.get(name) ?? runs.set(name, simulate(bundledScenario(name)!)).get(name);

/** The stage has never seen a copy of the trace. */
const freshModel = (run, moment) => stageModel({ world: run.world, trace: { ...run.trace } }, moment);

/** A far jump, and then a few short ones either way. Each is to a write, or into the idle time after it. */
const seeks = fc.tuple(fc.nat(), fc.array(fc.tuple(fc.integer({ min: -6, max: 6 }), fc.boolean()), { maxLength: 3 }));

function momentsOf({ trace: { writes, firstWrite }, endMs }, [far, steps]) {
  let place = far % 1_000_003;
  return [[0, false], ...steps].map(([by, idle]) => {
    const index = firstWrite + (Math.abs((place += by)) % (writes.length - firstWrite));
    return { writeCount: index + 1, atMs: idle ? (writes[index + 1]?.atMs ?? endMs) : writes[index].atMs };
  });
}

describe('what the stage remembers', () => {
  it.each(['drain-blocked-by-budget', 'deleted-set-machine-returns', 'slow-machines-deleted-for-ever'])(
    'changes no moment of %s',
    async (name) => {
      const run = await runOf(name);
      const property = fc.property(seeks, (seek) => {
        for (const moment of momentsOf(run, seek)) expect(stageModel(run, moment)).toEqual(freshModel(run, moment));
      });
      fc.assert(property, seeded(20, 25));
    },
  );

  it('changes no moment of a run that grows', async () => {
    const advance = startRun(bundledScenario('drain-blocked-by-budget')!);
    let run = await advance(() => true);
    while (run.partial) {
      const enough = run.trace.writes.length + 10;
      run = await advance(() => run.trace.writes.length >= enough);
      expect(stageModel(run, { atMs: run.endMs })).toEqual(freshModel(run, { atMs: run.endMs }));
    }
  });

  it('finds the objects that a replay of the writes gives', async () => {
    const run = await runOf('drain-blocked-by-budget');
    const { writes } = run.trace;
    const [replay, past] = [new Replay(writes), new Past(writes, new Cursor())];
    const property = fc.property(seeks, (seek) => {
      for (const { writeCount } of momentsOf(run, seek)) {
        past.seek(writeCount);
        const { server, kind, object } = writes[writeCount - 1];
        const { namespace, name, ownerReferences } = object.metadata;
        const read = (table) => [
          table.size,
          table.all(),
          table.get(namespace, name),
          table.lookup(byOwnerUid, ownerReferences?.[0]?.uid ?? ''),
        ];
        expect(read(past.table(server, kind))).toEqual(read(replay.seek(writeCount).table(server, kind)));
      }
    });
    fc.assert(property, seeded(20, 60));
  });
});

describe('sending a model to the page', () => {
  async function sendAll(packer) {
    const stages = stagesOf(await runOf('drain-blocked-by-budget'));
    let [held, sent, mostHeld] = [undefined as any, 0, 0];
    for (const model of [...stages, ...stages.toReversed()]) {
      const packed = structuredClone(packer.pack(model, held?.serial));
      held = unpack(packed, held);
      expect(held.model).toEqual(model);
      sent += packed.newTiles.length;
      mostHeld = Math.max(mostHeld, held.tiles.length);
    }
    return { stages, held, sent, mostHeld };
  }

  it('sends each tile once, and all to whoever holds another model', async () => {
    const packer = new Packer();
    const { stages, held, sent } = await sendAll(packer);
    expect(sent).toBe(new Set(stages.flatMap(tilesOf)).size);
    expect(sent).toBeLessThan(stages.flatMap(tilesOf).length / 3);
    expect(unpack(packer.pack(stages.at(-1)!, held.serial - 1), undefined).model).toEqual(stages.at(-1));
  });

  it('starts afresh when the page holds too many', async () => {
    const { stages, mostHeld } = await sendAll(new Packer(10));
    expect(mostHeld).toBeLessThanOrEqual(10 + Math.max(...stages.map((model) => tilesOf(model).length)));
  });
});

it('a sprite is cut at the edges, and blended with what lies under it', () => {
  const [red, blue, halfBlue] = [0xff0000ff, 0xffff0000, 0x80ff0000];
  const sheet = { width: 3, height: 2, data: Int32Array.of(red, red, 0, red, red, red) };
  const sprite = { width: 2, height: 2, data: Int32Array.of(halfBlue, blue, halfBlue, 0) };
  stamp(sheet, sprite, 2, 0);
  stamp(sheet, sprite, -1, 1);
  stamp(sheet, sprite, 0, -1);
  expect(sheet.data).toEqual(Int32Array.of(0xff80007f, red, halfBlue, blue, red, 0xff80007f));
});
