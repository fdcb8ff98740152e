// The entry point `machine-playground/playwright`. Its public types are in types/playwright.d.ts.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { test as base } from '@playwright/test';
import sirv from 'sirv';
import { HOST } from './address';
import { PlaygroundPage } from './playground-page';
import type { Playground } from './types/playwright';

export { expect } from '@playwright/test';

export const test = base.extend<{ playground: Playground }, { playgroundUrl: string }>({
  playgroundUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use): Promise<void> => {
      // The bundle is in dist/node, beside the built page.
      const server = createServer(sirv(fileURLToPath(new URL(/* @vite-ignore */ '../page', import.meta.url))));
      await once(server.listen(0, HOST), 'listening');
      await use(`http://${HOST}:${(server.address() as AddressInfo).port}/`);
      server.close().closeAllConnections();
    },
    { scope: 'worker' },
  ],
  playground: ({ page, playgroundUrl }, use): Promise<void> => use(new PlaygroundPage(page, playgroundUrl)),
});
