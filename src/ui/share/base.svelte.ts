import { BASE_FILE, parseBase } from '../../scenario/link-base';
import { Stored } from '../kit/stored.svelte';

/** What the reader has set in this browser. It goes before what the server says. */
export const chosenBase = new Stored('public-base');

let served = $state<string>();
// Offline, links keep the page's own address.
void fetch(BASE_FILE).then(
  async (response) => (served = parseBase(await response.text())),
  () => {},
);

/** Where links for other people lead. */
export function publicBase(): string {
  return parseBase(chosenBase.value ?? '') ?? served ?? location.href.replace(/#.*/, '');
}

/** A link or a fragment, for other people. */
export function publicLink(link: string, base: string = publicBase()): string {
  return base + link.slice(link.indexOf('#'));
}
