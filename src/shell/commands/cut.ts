import { linesOf } from '../text/bytes';
import { textTool, type Tool } from '../text/tool';

function rangesIn(tool: Tool, list: string): [number, number][] {
  return list.split(/[, ]/).map((range) => {
    const [, from, dash, to] = /^(?=.*\d)(\d*)(-?)(\d*)$/.exec(range) ?? tool.fail(`invalid field value '${range}'`);
    const [first, last] = [Number(from || 1), dash ? Number(to || Infinity) : Number(from)];
    if (first === 0) tool.fail('fields and positions are numbered from 1');
    return first > last ? tool.fail('invalid decreasing range') : [first, last];
  });
}

export default textTool({
  names: ['cut'],
  options: 'f|fields: c|characters|b|bytes: d|delimiter: s|only-delimited complement output-delimiter:',
  async run(tool, options) {
    const [list, ...more] = [...options.all('f'), ...options.all('c')];
    if (list === undefined || more.length > 0)
      return tool.fail('you must specify one list of bytes, characters, or fields');
    const byField = options.has('f');
    if (!byField && ['d', 's', 'output-delimiter'].some((name) => options.has(name)))
      tool.fail('a delimiter may be specified only when operating on fields');
    const delimiter = byField ? (options.last('d') ?? '\t') || '\0' : '';
    if (delimiter.length > 1) tool.fail('the delimiter must be a single character');
    const ranges = rangesIn(tool, list);
    const wanted = (_: string, at: number): boolean =>
      ranges.some(([first, last]) => first <= at + 1 && at < last) !== options.has('complement');
    for (const { bytes } of await tool.inputs(options.operands))
      for (const line of delimiter === '\n' ? [bytes.replace(/\n$/, '')] : linesOf(bytes)) {
        if (line.includes(delimiter))
          tool.print(
            line
              .split(delimiter)
              .filter(wanted)
              .join(options.last('output-delimiter') ?? delimiter),
          );
        else if (!options.has('s')) tool.print(line);
      }
  },
});
