import { Editor } from '../text/sed/editor';
import { parseScript } from '../text/sed/parse';
import { textTool } from '../text/tool';

export default textTool({
  names: ['sed'],
  options: 'n|quiet|silent e|expression: f|file: E|r|regexp-extended i|in-place? s|separate z|null-data u|unbuffered',
  async run(tool, options) {
    const { operands } = options;
    const parts: string[] = [];
    for (const [name, value] of options.given)
      if ('ef'.includes(name)) parts.push(name === 'e' ? value : await tool.read(value));
    const script = parts.length > 0 ? parts.join('\n') : (operands.shift() ?? tool.fail('no script was given'));
    const suffix = options.last('i');
    if (suffix !== undefined && operands.length === 0) tool.fail('no input files');
    const commands = parseScript(tool, script, options.has('E') ? 'extended' : 'basic');
    const editor = new Editor(tool, commands, options.has('n'), options.has('z') ? '\0' : '\n');
    const inputs = await tool.inputs(operands);
    if (tool.call.exitCode !== 0) tool.call.exitCode = 2;
    for (const stream of suffix !== undefined || options.has('s') ? inputs.map((input) => [input]) : [inputs]) {
      const edited = await editor.edit(stream);
      const [{ name = '', bytes = '' } = {}] = stream;
      if (suffix) await tool.save(name + suffix, bytes);
      await tool.save(suffix === undefined ? '/dev/stdout' : name, edited);
      if (editor.hasQuit) return;
    }
  },
});
