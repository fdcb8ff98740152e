import { execSync } from 'node:child_process';
import { launch, type Page } from 'puppeteer-core';
import { test as base } from '../support/page';

function firefoxPath() {
  const onPath = execSync('command -v firefox-esr || command -v firefox || true', { encoding: 'utf8' }).trim();
  const path = process.env.FIREFOX_PATH || onPath;
  if (!path) throw new Error('No Firefox was found. Install firefox-esr, or name one in FIREFOX_PATH.');
  return path;
}

// Playwright needs its own build of Firefox. Puppeteer drives a stock one, over WebDriver BiDi.
export const test = base.extend<object, { firefox: Page }>({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use, { project }) => {
      const defaultViewport = project.use.viewport;
      const extraPrefsFirefox = { 'ui.prefersReducedMotion': 1 };
      const executablePath = firefoxPath();
      const browser = await launch({ browser: 'firefox', executablePath, defaultViewport, extraPrefsFirefox });
      await use(await browser.newPage());
      await browser.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});
