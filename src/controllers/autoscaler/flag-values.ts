import { parseInteger } from '../../api/quantity';
import { parseGoDuration } from '../../engine/duration';
import { EXPANDERS, type DiscoverySpec, type Expander, type ResourceLimit } from './options';

/** A value that the real program would refuse at start. */
export class BadValue extends Error {}

function refuse(message: string): never {
  throw new BadValue(message);
}

export function duration(text: string): number {
  return parseGoDuration(text) ?? refuse('not a duration such as 90s, 10m or 1h30m');
}

export function integer(text: string): number {
  return parseInteger(text) ?? refuse('not a whole number');
}

export function decimal(text: string): number {
  return text.trim() === text && text !== '' && Number.isFinite(Number(text)) ? Number(text) : refuse('not a number');
}

export function toggle(text: string): boolean {
  if (/^(1|t|T|true|TRUE|True)$/.test(text)) return true;
  return /^(0|f|F|false|FALSE|False)$/.test(text) ? false : refuse('not true or false');
}

export function provider(text: string): 'clusterapi' | 'openshift' {
  return text === 'clusterapi' || text === 'openshift' ? text : refuse('only clusterapi and openshift are simulated');
}

export function expanders(text: string): Expander[] {
  const names = text.split(',');
  if (new Set(names).size < names.length) refuse('an expander is named more than once');
  return names.map(
    (name) =>
      EXPANDERS.find((known) => known === name) ??
      refuse(`expander ${name} is not supported; use ${EXPANDERS.join(', ')}`),
  );
}

/** `min:max`. */
export function range(resource: string, text: string): ResourceLimit {
  const parts = text.split(':');
  if (parts.length !== 2) refuse('not of the form min:max');
  const [min = 0, max = 0] = parts.map(integer);
  if (min < 0) refuse('min size must be greater or equal to 0');
  if (max < min) refuse('max size must be greater or equal to min size');
  return { resource, min, max };
}

/** `type:min:max`. */
export function gpuRange(text: string): ResourceLimit {
  const [type = '', ...bounds] = text.split(':');
  return bounds.length === 2 ? range(type, bounds.join(':')) : refuse('not of the form type:min:max');
}

/** `clusterapi:namespace=N,clusterName=C,label=value`. */
export function discoverySpec(text: string): DiscoverySpec {
  const prefix = 'clusterapi:';
  if (!text.startsWith(prefix)) refuse('not of the form clusterapi:key=value,key=value');
  const pairs = text
    .slice(prefix.length)
    .split(',')
    .filter(Boolean)
    .map((pair): [string, string] => {
      const [key = '', value, extra] = pair.split('=');
      return value === undefined || extra !== undefined ? refuse(`${pair} is not a key=value pair`) : [key, value];
    });
  const { namespace, clusterName, ...labels } = Object.fromEntries(pairs);
  return { namespace, clusterName, labels };
}
