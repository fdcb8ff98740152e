import { Stored } from '../kit/stored.svelte';

const finished = new Stored('finished');

/** Whether the reader has reached the end of a bundled scenario, in this browser. */
export function isFinished(name: string): boolean {
  return finished.value?.split(' ').includes(name) ?? false;
}

export function markFinished(name: string): void {
  if (!isFinished(name)) finished.set(`${finished.value ?? ''} ${name}`);
}
