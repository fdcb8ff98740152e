import { linesOf } from '../text/bytes';
import { textTool } from '../text/tool';

export default textTool({
  names: ['nl'],
  options: 'b|body-numbering: w|number-width: s|number-separator: v|starting-line-number:',
  async run(tool, options) {
    const [style = 't', separator = '\t'] = [options.last('b'), options.last('s')];
    if (style !== 'a' && style !== 't') tool.unsupported(`-b ${style}`);
    const width = tool.count(options.last('w') ?? '6', 'width');
    let number = tool.count(options.last('v') ?? '1', 'line number');
    for (const line of (await tool.inputs(options.operands)).flatMap(({ bytes }) => linesOf(bytes)))
      tool.print(
        line || style === 'a'
          ? String(number++).padStart(width) + separator + line
          : ' '.repeat(width + separator.length),
      );
  },
});
