import type { Flag, Flags } from '../flags';

/** Real flags that nothing here simulates. `names` are separated by spaces. */
export function inertFlags(names: string, type: Flag['type']): Flags {
  return Object.fromEntries(names.split(' ').map((name) => [name, { type, inert: true, help: 'For a real cluster.' }]));
}
