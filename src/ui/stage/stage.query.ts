import type { Key } from '../../api/key';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import { stageModel, stageOffers } from './model/stager';
import type { StageModel } from './model/types';
import type { Offers } from './offers/offers';

export function stageAt({ run }: RunContext, moment: Moment): StageModel {
  return stageModel(run, moment);
}

export function stageOffersAt({ run }: RunContext, moment: Moment, selection: Key | undefined): Offers {
  return stageOffers(run, moment, selection);
}
