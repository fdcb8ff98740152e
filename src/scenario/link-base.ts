/** Beside the page. It holds the public address of the playground, or nothing. */
export const BASE_FILE = 'public-base.txt';

/** What goes before a link's fragment. Undefined for what is no web address. */
export function parseBase(text: string): string | undefined {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username ? url.href.replace(/#.*/, '') : undefined;
}

/** Whether an address leads only to the computer that it is opened on. */
export function isLoopback(address: string): boolean {
  const hostname = URL.canParse(address) ? new URL(address).hostname : '';
  return /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}
