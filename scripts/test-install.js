// `npm run test:install` tries each way of getting the package, on what is committed. It needs the npm registry.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const ROOT = new URL('..', import.meta.url);
const GIT_URL = `git+${ROOT.href}`;
const SCENARIO = 'delete-annotation-ignored';

const scratch = mkdtempSync(join(tmpdir(), 'machine-playground-'));
/** Without the settings of the `npm run` that started this, as in a user's own shell. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?:package_|lifecycle_|config_local_prefix)/.test(name)),
);

/** @type {(cwd: string, command: string, ...args: string[]) => string} */
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** Starts a command that serves the page, and fetches the page and its script.
 * @type {(cwd: string, command: string, ...args: string[]) => Promise<void>} */
async function checkServes(cwd, command, ...args) {
  const server = spawn(command, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(server.stdout)) {
    const [, address] = /^Machine Playground is at (\S+)/.exec(line) ?? [];
    if (!address) continue;
    try {
      const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text()) ?? [];
      assert.ok(script, 'the page names its script');
      return assert.equal((await fetch(new URL(script, address))).status, 200);
    } finally {
      // The whole group, since `npm start` runs the server in a shell.
      process.kill(-Number(server.pid));
      await once(server, 'exit');
    }
  }
  assert.fail(`${command} ended without serving the page`);
}

/** @type {(bin: string) => Promise<void>} */
async function checkBin(bin) {
  assert.equal(JSON.parse(run(scratch, bin, 'run', SCENARIO, '--json')).ok, true);
  await checkServes(scratch, bin, '--port', '0');
}

/** @type {(name: string, source: string) => Promise<void>} */
async function checkAsDependency(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', source);
  await checkBin(join(project, 'node_modules/.bin/machine-playground'));
  const program = `import { bundledScenario, simulate } from 'machine-playground';
    console.log((await simulate(bundledScenario('${SCENARIO}'))).ok);`;
  assert.equal(run(project, 'node', '--input-type=module', '-e', program).trim(), 'true');
}

try {
  const clone = join(scratch, 'clone');
  run(scratch, 'git', 'clone', '--quiet', fileURLToPath(ROOT), clone);
  await checkServes(clone, 'npm', 'start', '--', '--port', '0');
  console.log('ok: npm start in a fresh clone');

  const tarball = run(clone, 'npm', 'pack').trim().split('\n').at(-1) ?? '';
  await checkAsDependency('from-tarball', join(clone, tarball));
  console.log('ok: from a tarball');

  await checkAsDependency('from-git', GIT_URL);
  console.log('ok: from a git URL');

  const prefix = join(scratch, 'global');
  run(scratch, 'npm', 'install', '--global', '--prefix', prefix, '--no-audit', '--no-fund', GIT_URL);
  await checkBin(join(prefix, 'bin/machine-playground'));
  console.log('ok: globally, from a git URL');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
