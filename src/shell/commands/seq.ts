import { DIRECTIVE, exactDouble, formatReal, layoutOf } from '../text/format';
import { readOptions } from '../text/options';
import { textTool } from '../text/tool';

export default textTool({
  names: ['seq'],
  run(tool, { operands: words }) {
    // A negative number is no option.
    const typed = words.map((word) => word.replace(/^-(?=\.?\d)/, ' -'));
    const options = readOptions('seq', typed, '+ s|separator: w|equal-width f|format:');
    const texts = options.operands.map((text) => text.trim());
    if (texts.length === 0 || texts.length > 3) tool.fail('it takes one to three numbers');
    const wrong = texts.find((text) => !/^[+-]?(\d+\.?\d*|\.\d+)$/.test(text));
    if (wrong !== undefined) tool.fail(`invalid floating point argument: '${wrong}'`);
    const lastText = texts.pop() ?? '';
    const [firstText = '1', stepText = '1'] = texts;
    const decimals = Math.max(...[firstText, stepText].map((text) => text.split('.')[1]?.length ?? 0));
    const [first = 0, step = 0, last = 0] = [firstText, stepText, lastText].map((text) =>
      Number(`${text}e${decimals}`),
    );
    if (step === 0) tool.fail(`invalid Zero increment value: '${stepText}'`);
    const ends = [first, Math.trunc(last)].map((end) => (end / 10 ** decimals).toFixed(decimals));
    const width = Math.max(...[firstText, lastText.replace(/\..*/, ''), ...ends].map(({ length }) => length));
    const format = options.last('f') ?? `%0${options.has('w') ? width : ''}.${decimals}f`;
    for (let value = first; step > 0 ? value <= last : value >= last; value += step) {
      tool.step(10);
      const text = format.replace(DIRECTIVE, (whole, flags, columns, precision, conversion) => {
        if (whole === '%%') return '%';
        if (!/[feg]/i.test(conversion)) tool.fail(`format '${format}' has unknown ${whole} directive`);
        return formatReal(
          exactDouble(value / 10 ** decimals),
          conversion,
          layoutOf(flags, columns, precision, () => 0),
        );
      });
      tool.write((value === first ? '' : (options.last('s') ?? '\n')) + text);
    }
    if (tool.call.stdout) tool.write('\n');
  },
});
