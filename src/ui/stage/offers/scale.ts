import type { Action } from '../../../scenario/format';
import type { Offer } from '../model/types';

export function scaleOffer(scale: NonNullable<Offer['scale']>, from: number): Offer | undefined {
  const to = from + scale.by;
  const [id, label] = scale.by > 0 ? ['scale-up', 'Scale up'] : ['scale-down', 'Scale down'];
  if (to < 0) return undefined;
  return { id, label, run: `${scale.command}${to}`, say: `Scale ${scale.name} from ${from} to ${to}.`, scale };
}

/** What a click means after `unseen`, the actions that came since its button was drawn. Undefined if it means nothing. */
export function offerAfter(offer: Offer, unseen: readonly Action[]): Offer | undefined {
  const { scale, run } = offer;
  const earlier = unseen.findLast((action) => (scale ? action.run.startsWith(scale.command) : action.run === run));
  if (!earlier) return offer;
  return scale && scaleOffer(scale, parseInt(earlier.run.slice(scale.command.length)));
}
