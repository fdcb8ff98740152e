import { TYPES_IN_TEXT } from './fields';
import type { Intent } from './intent';

const SOLD_OUT =
  /sold[ -]out|insufficient ?\w*capacity|out of (?:capacity|stock)|(?:\bno|not enough|lacks?|without) (?:\w+ )?capacity(?! annotation)|ZONE_RESOURCE_POOL_EXHAUSTED|\b(?:Zonal)?AllocationFailed|SkuNotAvailable/i;
const OVER_QUOTA =
  /quota (?:\S+ ){0,4}(?:exceeded|exhausted|used up|reached|hit)|(?:over|out of|hit|exceed\w*|\bno) (?:\w+ ){0,2}quota|VcpuLimitExceeded|InstanceLimitExceeded/i;
const DOUBTED = /\b(?:if|when(?:ever)?|unless|not (?:sold|out of|over|a |the )|isn't|maybe|perhaps)\b|\?$/i;

/** "AWS has no capacity for c5.2xlarge": a state of the cloud, which the author did not bring about. */
export function refusalIn(sentence: string): (Intent & { verb: 'refuse' }) | undefined {
  const reason = SOLD_OUT.test(sentence) ? 'capacity' : OVER_QUOTA.test(sentence) ? 'quota' : undefined;
  return reason && !DOUBTED.test(sentence)
    ? { verb: 'refuse', reason, type: sentence.match(TYPES_IN_TEXT)?.[0] }
    : undefined;
}
