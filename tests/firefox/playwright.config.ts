import { execSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';
import chromiumConfig from '../playwright.config';

const executablePath =
  process.env.FIREFOX_PATH ||
  execSync('command -v firefox-esr || command -v firefox || true', { encoding: 'utf8' }).trim();
if (!executablePath) throw new Error('No Firefox was found. Install firefox-esr, or name one in FIREFOX_PATH.');

// The `moz-firefox` channel drives a stock Firefox, over WebDriver BiDi.
export default defineConfig({
  ...chromiumConfig,
  testDir: '.',
  outputDir: '../../test-results',
  workers: 1,
  use: {
    ...chromiumConfig.use,
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: { executablePath },
  },
  webServer: { ...chromiumConfig.webServer, cwd: '..' } as typeof chromiumConfig.webServer,
});
