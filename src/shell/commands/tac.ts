import { wholeLines } from '../text/bytes';
import { textTool } from '../text/tool';

export default textTool({
  names: ['tac'],
  options: '',
  async run(tool, { operands }) {
    for (const { bytes } of await tool.inputs(operands)) tool.write(wholeLines(bytes).reverse().join(''));
  },
});
