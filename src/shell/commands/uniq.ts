import { linesOf, upperCase } from '../text/bytes';
import { textTool } from '../text/tool';

export default textTool({
  names: ['uniq'],
  options: 'c|count d|repeated D u|unique i|ignore-case f|skip-fields: s|skip-chars: w|check-chars:',
  async run(tool, options) {
    const [file = '-', output = '/dev/stdout'] = options.operands;
    const [fields, skipped, compared] = ['f', 's', 'w'].map((name) =>
      options.has(name) ? tool.count(options.last(name) ?? '', 'number') : undefined,
    );
    const leading = new RegExp(`^(?:[ \\t]*(?:[^ \\t]+|$)){0,${fields ?? 0}}`);
    const keyOf = (line: string): string =>
      (options.has('i') ? upperCase(line) : line).replace(leading, '').slice(skipped).slice(0, compared);
    const runs: string[][] = [];
    for (const line of linesOf(await tool.read(file))) {
      const run = runs.at(-1);
      if (run && keyOf(run[0] ?? '') === keyOf(line)) run.push(line);
      else runs.push([line]);
    }
    const lines = runs
      .filter(({ length }) => (length > 1 ? !options.has('u') : !options.has('d') && !options.has('D')))
      .flatMap((run) =>
        options.has('D') ? run : (options.has('c') ? `${String(run.length).padStart(7)} ` : '') + run[0],
      );
    await tool.save(output, lines.map((line) => `${line}\n`).join(''));
  },
});
