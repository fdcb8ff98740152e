import { textTool } from '../text/tool';

export default textTool({
  names: ['cmp'],
  options: 's|silent|quiet',
  troubleCode: 2,
  async run(tool, options) {
    const [first = tool.fail('missing operand'), second = '-'] = options.operands;
    const [a, b] = [await tool.read(first), await tool.read(second)];
    if (a === b) return;
    tool.call.exitCode = 1;
    if (options.has('s')) return;
    let at = 0;
    while (a[at] === b[at]) at++;
    if (at === a.length || at === b.length) tool.fail(`EOF on ${at === a.length ? first : second} after byte ${at}`, 1);
    tool.print(`${first} ${second} differ: char ${at + 1}, line ${a.slice(0, at).split('\n').length}`);
  },
});
