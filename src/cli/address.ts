import type { Server } from 'node:http';
import { Option } from 'commander';
import { isLoopback, parseBase } from '../scenario/link-base';
import { BadInput } from '../scenario/problem';

export const HOST = '127.0.0.1';
export const DEFAULT_PORT = 4173;
export const BASE_VARIABLE = 'MACHINE_PLAYGROUND_BASE';

/** Where a server that listens on `HOST` is reached. */
export function urlOf(server: Server): string {
  const address = server.address();
  if (!address || typeof address === 'string') throw new Error('The server listens on no port.');
  return `http://${HOST}:${address.port}/`;
}

/** The public address that the environment names, if any. */
export function publicBase(): string | undefined {
  const text = process.env[BASE_VARIABLE]?.trim();
  const base = text ? parseBase(text) : undefined;
  if (text && !base) throw new BadInput(`${BASE_VARIABLE} must be an http or https address, not "${text}".`);
  return base;
}

export function baseOption(): Option {
  return new Option('--base <url>', `where the page is served; $${BASE_VARIABLE} by default, or else loopback`);
}

/** What goes before a link's fragment, given the `--base` option. */
export function linkBase(option: string | undefined): string {
  return option?.replace(/#.*/, '') ?? publicBase() ?? `http://${HOST}:${DEFAULT_PORT}/`;
}

export function noteIfLoopback(link: string): void {
  if (!isLoopback(link)) return;
  console.error(
    `Note: this link opens only on this computer. For others, send the scenario file, or set ${BASE_VARIABLE} to where the page is published.`,
  );
}
