// Installs what a fresh clone lacks. `node scripts/setup.js browser` also makes sure of a Chromium.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, rmSync, lstatSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { systemChromium } from './chromium.js';

/** @type {(command: string) => unknown} */
const run = (command) => execSync(command, { stdio: 'inherit' });

// The flags are for `npm install -g <git URL>`, which runs this with global settings and no dev dependencies.
if (!existsSync('node_modules/vite'))
  run('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund');

// That same install links the package to its temporary clone, and would leave the link dangling.
if (process.env.npm_config_global === 'true' && process.cwd().includes('git-clone')) {
  const installed = join(process.env.npm_config_global_prefix ?? '', 'lib/node_modules/machine-playground');
  if (
    lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() &&
    realpathSync(installed) === realpathSync('.')
  ) {
    rmSync(installed);
    // The link also took the place of the one dependency, which npm had already unpacked there.
    cpSync('node_modules/xstate', join(installed, 'node_modules/xstate'), { recursive: true });
  }
}

if (process.argv.includes('browser') && !systemChromium()) run('npx playwright install chromium');
