import { defineConfig } from '@playwright/test';
import { systemChromium } from '../scripts/chromium.js';
import { THOROUGH } from './support/seeded';

const port = Number(process.env.E2E_PORT ?? 4817);

export default defineConfig({
  testDir: 'e2e',
  outputDir: '../test-results',
  workers: 2,
  grepInvert: THOROUGH ? undefined : /@thorough/,
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  // Playwright would spend 20 s in each process transpiling the built simulator.
  build: { external: ['**/dist/**'] },
  use: {
    // Under a sub-path, as on a static host.
    baseURL: `http://127.0.0.1:${port}/playground/`,
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
    launchOptions: { executablePath: systemChromium() },
  },
  webServer: { command: `node support/serve-page.js ${port}`, port },
});
