import { defineConfig, type PlaywrightTestConfig } from '@playwright/test';
import everyday from '../playwright.config';

export default defineConfig({
  ...everyday,
  testDir: '.',
  outputDir: '../../test-results',
  workers: 1,
  webServer: { ...everyday.webServer, cwd: '..' } as PlaywrightTestConfig['webServer'],
});
