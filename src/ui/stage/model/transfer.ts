import type { Box, BoxGroup, StageModel, Tile } from './types';

// Copying a fleet out of the worker takes most of a frame. But most of its tiles have been shown before, and from one
// picture to the next few groups change.

/** Beyond this many, both sides forget the tiles that were sent. */
const MOST_HELD = 30_000;

export interface Packed extends Omit<StageModel, 'groups'> {
  serial: number;
  /** It builds on the model before it. */
  continues: boolean;
  newTiles: Tile[];
  /** As JSON, which is quick to copy and to compare. For each tile it has its place among all that were sent. */
  groups: string[];
}

/** The last model that the page got, and what the next may build on. */
export interface Unpacked {
  serial: number;
  model: StageModel;
  tiles: Tile[];
  /** By their JSON. */
  groups: Map<string, BoxGroup>;
}

export function withTiles(group: BoxGroup, replace: (tile: Tile) => Tile): BoxGroup {
  const copy = (box: Box): Box => ({ ...box, tiles: box.tiles.map(replace), children: box.children.map(copy) });
  return { ...group, boxes: group.boxes.map(copy) };
}

let lastSerial = 0;

export class Packer {
  private serial: number | undefined;
  private readonly sent = new Map<Tile, number>();

  constructor(private readonly mostHeld: number = MOST_HELD) {}

  /** `heldSerial` names the last model that the asker got. */
  pack(model: StageModel, heldSerial: number | undefined): Packed {
    const { sent } = this;
    const continues = heldSerial !== undefined && heldSerial === this.serial && sent.size <= this.mostHeld;
    if (!continues) sent.clear();
    const newTiles: Tile[] = [];
    const placeOf = (tile: Tile): Tile => {
      let place = sent.get(tile);
      if (place === undefined) {
        sent.set(tile, (place = sent.size));
        newTiles.push(tile);
      }
      return place as unknown as Tile;
    };
    const groups = model.groups.map((group) => JSON.stringify(withTiles(group, placeOf)));
    return { ...model, groups, newTiles, continues, serial: (this.serial = ++lastSerial) };
  }
}

/** It adds to the tiles of `held`, which is of no further use. */
export function unpack({ serial, continues, newTiles, ...packed }: Packed, held: Unpacked | undefined): Unpacked {
  const before = continues ? held : undefined;
  const tiles = before?.tiles ?? [];
  for (const tile of newTiles) tiles.push(tile);
  const read = (json: string): BoxGroup =>
    withTiles(JSON.parse(json), (place) => tiles[place as unknown as number] as Tile);
  const groups = new Map(packed.groups.map((json) => [json, before?.groups.get(json) ?? read(json)]));
  return { serial, model: { ...packed, groups: [...groups.values()] }, tiles, groups };
}
