import type { Box, StageModel, Tile } from './types';

// Copying a thousand tiles out of the worker takes most of a frame, and from one picture to the next few change.

/** A model whose boxes have, for each tile that the page already holds, its place in the last model's list. */
export interface Packed {
  serial: number;
  model: StageModel;
}

/** The last model that the page got, with its tiles in order. */
export interface Unpacked extends Packed {
  tiles: Tile[];
}

export function withTiles(model: StageModel, replace: (tile: Tile) => Tile): StageModel {
  const copy = (box: Box): Box => ({ ...box, tiles: box.tiles.map(replace), children: box.children.map(copy) });
  return { ...model, groups: model.groups.map((group) => ({ ...group, boxes: group.boxes.map(copy) })) };
}

export class Packer {
  private serial = 0;
  private sent = new Map<Tile, number>();

  /** `heldSerial` names the last model that the asker got. */
  pack(model: StageModel, heldSerial: number | undefined): Packed {
    const held = heldSerial === this.serial ? this.sent : undefined;
    const sent = (this.sent = new Map());
    const packed = withTiles(model, (tile): Tile => {
      sent.set(tile, sent.size);
      return (held?.get(tile) as unknown as Tile | undefined) ?? tile;
    });
    return { serial: ++this.serial, model: packed };
  }
}

export function unpack({ serial, model }: Packed, held: Unpacked | undefined): Unpacked {
  const tiles: Tile[] = [];
  const whole = withTiles(model, (sent: Tile | number): Tile => {
    const tile = typeof sent === 'number' ? (held?.tiles[sent] as Tile) : sent;
    tiles.push(tile);
    return tile;
  });
  return { serial, model: whole, tiles };
}
