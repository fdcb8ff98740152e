import { linesOf, unescaped } from '../text/bytes';
import type { Options } from '../text/options';
import { textTool, type Tool } from '../text/tool';

const SOME_FAILED = 123;

/** The items of each line that has any, without their quotes. Unless `blanksPart`, a line is one item. */
function itemsByLine(tool: Tool, bytes: string, blanksPart: boolean): string[][] {
  const item = blanksPart ? /(?:"[^"]*"|'[^']*'|\\.|[^ \t])+/gs : /[^ \t].*/gs;
  const unquoted = (text: string): string =>
    text.replace(
      /"([^"]*)"|'([^']*)'|\\(.)|["']/gs,
      (quote, double, single, escaped) =>
        double ?? single ?? escaped ?? tool.fail(`unmatched ${quote}; quotes are special unless you use -0 or -d`),
    );
  return linesOf(bytes)
    .map((line) => (line.match(item) ?? []).map(unquoted))
    .filter(({ length }) => length > 0);
}

function inGroups<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** The command lines to run. */
async function plan(tool: Tool, options: Options): Promise<string[][]> {
  const command = options.operands.length > 0 ? options.operands : ['echo'];
  // Of the three ways to group, the last wins; but -n 1 leaves -I alone.
  const mode = options.latest('I', 'i', 'L', ...(options.last('n') === '1' && options.latest('I', 'i') ? [] : ['n']));
  const replaces = mode === 'I' || mode === 'i';
  const bytes = await tool.read(options.last('a') ?? '-');
  const delimiter = options.has('0') ? '\0' : unescaped(options.last('d') ?? '');
  if (delimiter.length > 1) tool.fail('the delimiter must be a single character');
  const lines = delimiter ? linesOf(bytes, delimiter).map((item) => [item]) : itemsByLine(tool, bytes, !replaces);
  if (replaces)
    return lines.map(([item = '']) =>
      command.map((word, at) => (at === 0 ? word : word.split(options.last(mode) || '{}').join(item))),
    );
  const size = mode ? tool.count(options.last(mode) ?? '', 'number') || tool.fail(`-${mode} must be at least 1`) : 1;
  if (lines.length === 0) return options.has('r') ? [] : [command];
  const batches = mode === 'n' ? inGroups(lines.flat(), size) : inGroups(lines, mode ? size : lines.length);
  return batches.map((batch) => [...command, ...batch.flat()]);
}

/** Only one thing happens at a time in a run, so `-P` changes nothing. */
export default textTool({
  names: ['xargs'],
  options:
    '+ 0|null a|arg-file: d|delimiter: I: i|replace? L|max-lines: n|max-args: P|max-procs: r|no-run-if-empty t|verbose',
  async run(tool, options) {
    for (const words of await plan(tool, options)) {
      if (options.has('t')) await tool.save('/dev/stderr', `${words.join(' ')}\n`);
      const { stdout, exitCode } = await tool.spawn(words);
      tool.write(stdout);
      if (exitCode === 255) tool.fail(`${words[0]}: exited with status 255; aborting`, 124);
      if (exitCode === 126 || exitCode === 127) tool.fail(`${words[0]}: could not be run`, exitCode);
      if (exitCode !== 0) tool.call.exitCode = SOME_FAILED;
    }
  },
});
