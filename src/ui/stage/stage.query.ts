import type { Key } from '../../api/key';
import { memoized } from '../../engine/memo';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import { stageModel, stageOffers } from './model/stager';
import { Packer, type Packed } from './model/transfer';
import type { Offers } from './offers/offers';

const packerOf = memoized<object, Packer>(() => new Packer());

export function stageAt({ run }: RunContext, moment: Moment, heldSerial: number | undefined): Packed {
  return packerOf(run.trace).pack(stageModel(run, moment), heldSerial);
}

export function stageOffersAt({ run }: RunContext, moment: Moment, selection: Key | undefined): Offers {
  return stageOffers(run, moment, selection);
}
