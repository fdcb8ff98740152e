import { AwkInterpreter } from '../text/awk/interpreter';
import { parseProgram } from '../text/awk/parse';
import { textTool } from '../text/tool';

export default textTool({
  names: ['awk', 'gawk'],
  options: '+ F|field-separator: v|assign: f|file:',
  troubleCode: 2,
  async run(tool, options) {
    const { operands } = options;
    const files = (await Promise.all(options.all('f').map((file) => tool.read(file)))).join('\n');
    const source = options.has('f') ? files : (operands.shift() ?? tool.fail('no program was given'));
    const settings = options.given.flatMap(([name, value]) =>
      name === 'f' ? [] : name === 'F' ? `FS=${value}` : value,
    );
    await new AwkInterpreter(tool, parseProgram(tool, source), operands).run(settings);
  },
});
