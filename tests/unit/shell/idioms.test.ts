import { describe, expect, test } from 'vitest';
import { fixture, jsonLines, play } from '../../support/play';

async function run(script: string, files = {}) {
  return (await play({ cluster: 'empty', files, steps: [script] })).steps[0]!;
}

describe.each(['shell-idioms', 'more-shell-idioms'])('%s', (name) => {
  const [{ files }, ...idioms] = jsonLines(fixture(`vectors/${name}.jsonl`));

  test('each gives what the real tools gave', async () => {
    for (const idiom of idioms) {
      const { stdout, exitCode } = await run(idiom.command, files);
      expect.soft({ command: idiom.command, stdout, fails: exitCode !== 0 }).toEqual(idiom);
    }
  });
});

test.each([
  ["grep '\\(a\\)\\1' <<< aa", /\\1 inside a pattern is not supported/],
  ["grep -P 'a(?!b)' <<< a", /lookahead/],
  ['sed l <<< a', /command l is not supported/],
  ["awk 'BEGIN { IGNORECASE = 1 }'", /IGNORECASE is not supported/],
  ['column <<< a', /column -t/],
  ['sort -R <<< a', /option -R is not supported/],
  ['TZ=Asia/Tokyo date', /only time zone/],
  ["yq -n 'now'", /now is not supported/],
  ["yq -n 'nope'", /no expression of yq's[^]*nope\/0 is not defined/],
  ["jq -n 'def f: f; f'", /limit of steps/],
  [`jq -n '"x" * 1e9'`, /256 MB/],
  ["sed ':a; ba' <<< a", /limit of steps/],
  ["awk 'function f() { f() } BEGIN { f() }'", /nested/],
])('%s is refused', async (script, message) => {
  const { stdout, stderr, exitCode } = await run(script);
  expect(stderr).toMatch(message);
  expect([stdout, exitCode === 0]).toEqual(['', false]);
});

test.each([
  ["sleep 90; jq -n 'now | todate'", '"2026-01-01T00:01:30Z"\n'],
  [`jq -n '"x" * 1e9' 2>/dev/null || jq -n '[1, 2] | add'`, '3\n'],
  ["yq '{n: .a} | .m //= 2' <<< 'a: 1'", 'n: 1\nm: 2\n'],
  [`yq 'if .a > 0 then "many" else "none" end' <<< 'a: 1'`, 'many\n'],
  ['clear', ''],
])('%s', async (script, stdout) => {
  expect((await run(script)).stdout).toBe(stdout);
});
