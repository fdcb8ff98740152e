import { textTool } from '../text/tool';

/** With no terminal to fill, a pager prints everything. */
export default textTool({
  names: ['less'],
  options: 'S R r F X',
  async run(tool, { operands }) {
    for (const { bytes } of await tool.inputs(operands)) tool.write(bytes);
  },
});
