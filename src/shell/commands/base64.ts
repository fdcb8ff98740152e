import { textTool } from '../text/tool';

const WRAP_COLUMNS = '76';

export default textTool({
  names: ['base64'],
  options: 'd|decode w|wrap:',
  async run(tool, options) {
    const bytes = await tool.read(options.operands[0] ?? '-');
    if (options.has('d')) {
      const text = bytes.replaceAll('\n', '');
      const [valid = ''] = /^[\w+/=]*/.exec(text.replaceAll('_', '!')) ?? [];
      const quartets = valid.match(/.{1,4}/g) ?? [];
      const broken = quartets.findIndex((quartet) => !/^[^=]{2}([^=].|==)$/.test(quartet));
      tool.write(
        quartets
          .slice(0, broken < 0 ? undefined : broken)
          .map(atob)
          .join(''),
      );
      return broken < 0 && valid === text ? undefined : tool.fail('invalid input');
    }
    const columns = tool.count(options.last('w') ?? WRAP_COLUMNS, 'wrap size');
    tool.write(columns === 0 ? btoa(bytes) : btoa(bytes).replace(new RegExp(`.{1,${columns}}`, 'g'), '$&\n'));
  },
});
