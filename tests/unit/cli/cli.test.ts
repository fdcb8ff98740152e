import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonLines } from '../../support/play';
import { THOROUGH } from '../../support/seeded';

// `npm test` builds it first.
const BIN = new URL('../../../dist/node/cli.js', import.meta.url).pathname;
const cli = (args: string[], input?: string) => spawnSync('node', [BIN, ...args], { input, encoding: 'utf8' });
const scratch = mkdtempSync(join(tmpdir(), 'machine-playground-'));

test('run prints JSON and a trace, and its link runs the same', () => {
  const trace = join(scratch, 'trace.jsonl');
  const { stdout, status } = cli(['run', 'delete-annotation-ignored', '--json', '--trace', trace]);
  const run = JSON.parse(stdout);
  expect([status, run.ok, run.steps.at(-1).held, run.findings[0].check]).toEqual([
    0,
    true,
    false,
    'marked-machine-spared',
  ]);
  const writes = jsonLines(readFileSync(trace, 'utf8'));
  expect(writes.find(({ actor, object }) => actor === 'user' && object.kind === 'MachineSet')).toMatchObject({
    atMs: 0,
    verb: 'create',
    object: { spec: { deletePolicy: 'Oldest' } },
  });

  const link = cli(['link', 'delete-annotation-ignored', '--base', 'https://example.com/p/']).stdout.trim();
  expect(link).toBe(
    `https://example.com/p/#format=1&scenario=delete-annotation-ignored&variant=reported&hash=${run.traceHash}`,
  );
  expect(JSON.parse(cli(['run', link, '--json']).stdout)).toEqual(run);
});

test('explain gives the cause, and the remedies that help', () => {
  const { why, cause, remedies } = JSON.parse(cli(['explain', 'hyperdisk-is-refused', '--json']).stdout);
  expect(why[0]).toEqual({ who: 'API server', text: expect.stringContaining('refuses the disk type hyperdisk') });
  expect(cause.switch).toBe('mapiTakesHyperdisk');
  expect(remedies).toContainEqual(expect.objectContaining({ kind: 'release', helps: true }));
});

test.runIf(THOROUGH)('a link on loopback says so, and one on a public base opens after a chat has wrapped it', () => {
  const link = (base: string) =>
    spawnSync('node', [BIN, 'link', '-'], {
      input: 'format: 1\ncluster: empty',
      encoding: 'utf8',
      env: { ...process.env, MACHINE_PLAYGROUND_BASE: base },
    });
  expect(link('').stderr).toMatch(/only on this computer.*send the scenario file/);
  expect(link('example.com').status).toBe(2);
  const { stdout, stderr } = link('https://example.com/p/');
  expect([stdout, stderr]).toEqual([expect.stringMatching(/^https:\/\/example\.com\/p\/#format=1/), '']);
  expect(cli(['run', '-'], `> <${stdout.trim().replaceAll('&', '&amp;').replace(/.{60}/g, '$&\n> ')}>.`).status).toBe(
    0,
  );
});

test('a failed step exits 1, and is a failure in JUnit XML', () => {
  const junit = join(scratch, 'junit.xml');
  const { stdout, status } = cli(
    ['run', '-', '--then', 'echo "<hi>"', '--then', 'false', '--junit', junit],
    'format: 1\ncluster: empty',
  );
  expect([status, stdout]).toEqual([1, expect.stringMatching(/<hi>\n.*FAILED.*NOT OK/s)]);
  expect(readFileSync(junit, 'utf8')).toMatch(/tests="2" failures="1".*&#60;hi&#62;/s);
});

test.each([
  [['run', '-'], 'format: 1\nstep: []', /standard input: line 2: step: there is no such field/],
  [['run', 'absent.yaml'], '', /not a file, a link or a bundled scenario/],
  [['run', 'rolling-update', '--variant', 'x'], '', /no variant "x"/],
  [['rn'], '', /no command "rn"/],
])('%j exits 2', (args, input, message) => {
  expect(cli(args, input)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('with no command, it serves the page on loopback', async () => {
  const server = spawn('node', [BIN, '--port', '0']);
  try {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(server.stdout, 'data')))!;
    expect(await (await fetch(address)).text()).toContain('Machine Playground');
  } finally {
    server.kill();
  }
});
