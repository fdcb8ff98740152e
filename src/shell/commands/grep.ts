import { linesOf } from '../text/bytes';
import type { Options } from '../text/options';
import { Pattern } from '../text/pattern';
import { textTool, type Input, type Tool } from '../text/tool';

const SYNTAXES = { G: 'basic', E: 'extended', F: 'fixed', P: 'perl' } as const;
const IMPLIED: Record<string, keyof typeof SYNTAXES> = { egrep: 'E', fgrep: 'F' };

async function patternOf(tool: Tool, options: Options): Promise<Pattern | undefined> {
  const listed = options.has('e') || options.has('f');
  const typed = listed ? options.all('e') : [options.operands.shift() ?? tool.fail('no pattern was given')];
  const sources = typed.flatMap((text) => text.split('\n'));
  for (const file of options.all('f')) sources.push(...linesOf(await tool.read(file)));
  const letter = options.latest('G', 'E', 'F', 'P') ?? IMPLIED[tool.call.name] ?? 'G';
  const syntax = SYNTAXES[letter];
  const whole = options.has('x') ? 'line' : options.has('w') ? 'word' : undefined;
  return sources.length > 0
    ? new Pattern(tool, sources, { syntax, of: 'grep', whole, ignoreCase: options.has('i') })
    : undefined;
}

async function filesUnder({ call }: Tool, path: string): Promise<string[]> {
  const { fs } = call.bash;
  const found: string[] = [];
  const walk = async (name: string): Promise<void> => {
    const entry = await fs.lstat(call.pathOf(name || '.')).catch(() => undefined);
    if (!entry?.isDirectory) return void found.push(name);
    for (const child of (await fs.readdir(call.pathOf(name || '.'))).sort())
      await walk(name ? `${name.replace(/\/$/, '')}/${child}` : child);
  };
  await walk(path);
  return found;
}

class Search {
  found = false;
  private printed = false;

  constructor(
    private readonly tool: Tool,
    private readonly options: Options,
    private readonly pattern: Pattern | undefined,
    private readonly withNames: boolean,
  ) {}

  through({ name, bytes }: Input): void {
    const { tool, options } = this;
    const lines = linesOf(bytes);
    const title = name === '-' ? '(standard input)' : name;
    const matching = [...lines.keys()].filter((at) => !!this.pattern?.test(lines[at] ?? '') !== options.has('v'));
    const selected = matching.slice(0, this.number('m'));
    this.found ||= selected.length > 0;
    const listing = options.latest('l', 'L');
    if (options.has('q')) return;
    if (listing) return selected.length > 0 === (listing === 'l') ? tool.print(title) : undefined;
    if (options.has('c')) return tool.print(`${this.withNames ? `${title}:` : ''}${selected.length}`);
    this.printLines(title, lines, selected);
  }

  private number(name: string): number | undefined {
    const text = this.options.last(name);
    return text === undefined ? undefined : this.tool.count(text, 'number');
  }

  private printLines(title: string, lines: string[], selected: number[]): void {
    const { tool, options } = this;
    const [before, after] = ['B', 'A'].map((side) => this.number(side) ?? this.number('C') ?? this.number('#'));
    const separates = (before ?? after) !== undefined && !options.has('no-group-separator');
    const chosen = new Set(selected);
    let next: number | undefined;
    for (const at of selected) {
      const from = Math.max(at - (before ?? 0), next ?? 0);
      if (separates && this.printed && from !== next) tool.print('--');
      this.printed = true;
      for (next = from; next <= at + (after ?? 0) && next < lines.length; next++) {
        const [line = '', mark] = [lines[next], chosen.has(next) ? ':' : '-'];
        const prefix = (this.withNames ? title + mark : '') + (options.has('n') ? `${next + 1}${mark}` : '');
        if (!options.has('o')) tool.print(prefix + line);
        else
          for (const {
            groups: [text],
          } of this.pattern?.matches(line) ?? [])
            if (text) tool.print(prefix + text);
      }
    }
  }
}

export default textTool({
  names: ['grep', 'egrep', 'fgrep'],
  options:
    'G|basic-regexp E|extended-regexp F|fixed-strings P|perl-regexp e|regexp: f|file: i|ignore-case v|invert-match ' +
    'w|word-regexp x|line-regexp c|count l|files-with-matches L|files-without-match m|max-count: o|only-matching ' +
    'q|quiet|silent s|no-messages H|with-filename h|no-filename n|line-number A|after-context: B|before-context: ' +
    'C|context: # no-group-separator r|R|recursive a|text I line-buffered color|colour?',
  troubleCode: 2,
  async run(tool, options) {
    const { call } = tool;
    if (options.last('color') === 'always') tool.unsupported('colour');
    const pattern = await patternOf(tool, options);
    const { operands } = options;
    const files = options.has('r') ? [] : operands;
    if (options.has('r'))
      for (const path of operands.length > 0 ? operands : ['']) files.push(...(await filesUnder(tool, path)));
    const several = operands.length > 1 || files[0] !== operands[0];
    const search = new Search(tool, options, pattern, (options.latest('H', 'h') ?? (several ? 'H' : 'h')) === 'H');
    for (const input of await tool.inputs(files)) search.through(input);
    if (options.has('s')) call.stderr = '';
    if (call.exitCode === 0 || (search.found && options.has('q'))) call.exitCode = search.found ? 0 : 1;
  },
});
