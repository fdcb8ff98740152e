import equal from 'fast-deep-equal';
import type { Kept } from './cursor';
import type { Frame } from './frame';
import type { MachineLife } from './history';
import { memberFor, type Member, type TileContext } from './tiles';

const PODS_ON_A_TILE = 24;
/** More machines than this are drawn too small for dots, and their pods are only counted. */
const MOST_WITH_POD_DOTS = 100;

/** A member, with what it was made from that the cursor does not see. */
interface Made {
  member: Member;
  podLimit: number;
  revision: MachineLife['revision'];
}

/** Playback mostly comes back to a machine's latest member, and a jump to the one that lasts longest. */
interface Known {
  latest: Kept<Made>;
  longest: Kept<Made>;
}

function lengthOf({ fromWrite, untilWrite }: Kept<unknown>): number {
  return untilWrite - fromWrite;
}

/** The machines of one run. A member is made again only once something that it read has changed. */
export class Roster {
  private readonly known = new Map<MachineLife, Known>();

  /** In the order of their tiles. */
  membersAt(frame: Frame, ageing: ReadonlySet<string>): Member[] {
    const { history, writeCount } = frame;
    const lives: MachineLife[] = [];
    for (const life of history.machines.values()) {
      if (life.made >= writeCount) break;
      if (life.gone >= writeCount) lives.push(life);
    }
    const context = { ageing, podLimit: lives.length > MOST_WITH_POD_DOTS ? 0 : PODS_ON_A_TILE };
    return lives.sort((a, b) => a.born - b.born).map((life) => this.memberOf(frame, life, context));
  }

  private memberOf(frame: Frame, life: MachineLife, context: TileContext): Member {
    const known = this.known.get(life);
    if (known && suits(known.latest, frame, life, context)) return known.latest.value.member;
    if (known && suits(known.longest, frame, life, context)) return known.longest.value.member;
    const { podLimit } = context;
    const made = frame.cursor.keep(() => ({
      member: memberFor(frame, life, context),
      podLimit,
      revision: life.revision,
    }));
    const { member } = made.value;
    // The page is sent only the tiles that it has not had, and most writes change no tile.
    for (const before of known ? [known.latest.value.member, known.longest.value.member] : [])
      if (equal(member.tile, before.tile)) member.tile = before.tile;
    const longest = known && lengthOf(known.longest) > lengthOf(made) ? known.longest : made;
    this.known.set(life, { latest: made, longest });
    return member;
  }
}

function suits(kept: Kept<Made>, { cursor }: Frame, life: MachineLife, { podLimit, ageing }: TileContext): boolean {
  if (!cursor.holds(kept)) return false;
  const made = kept.value;
  const { member } = made;
  const ages = ageing.has(member.setUid ?? '');
  return made.podLimit === podLimit && made.revision === life.revision && ages === (member.tile.bornMs !== undefined);
}
