import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// The headless shell takes a quarter less CPU, since it draws no browser around the page.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/**
 * CHROMIUM_PATH, or a Chromium on PATH. Undefined leaves it to Playwright's own.
 * @returns {string | undefined}
 */
export function systemChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM_PATH || onPath.find((path) => existsSync(path));
}
