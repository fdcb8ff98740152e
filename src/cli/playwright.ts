// The entry point `machine-playground/playwright`.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestType,
} from '@playwright/test';
import sirv from 'sirv';
import { HOST, urlOf } from './address';
import type { Playground } from './playground';
import { PlaygroundPage } from './playground-page';

export { expect } from '@playwright/test';
export type { Finding } from '../engine/trace';
export type { Scenario } from '../scenario/format';
export type { MachineFilter, Playground, Time, Verdict } from './playground';

/** Playwright's `test`, with `playground`. Each worker serves the page on loopback, at `playgroundUrl`. */
export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & { playground: Playground },
  PlaywrightWorkerArgs & PlaywrightWorkerOptions & { playgroundUrl: string }
> = base.extend<{ playground: Playground }, { playgroundUrl: string }>({
  playgroundUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      // The bundle is in dist/node, beside the built page.
      const server = createServer(sirv(fileURLToPath(new URL(/* @vite-ignore */ '../page', import.meta.url))));
      await once(server.listen(0, HOST), 'listening');
      await use(urlOf(server));
      server.close().closeAllConnections();
    },
    { scope: 'worker' },
  ],
  playground: ({ page, playgroundUrl }, use) => use(new PlaygroundPage(page, playgroundUrl)),
});
