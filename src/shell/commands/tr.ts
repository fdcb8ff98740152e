import { unescaped } from '../text/bytes';
import { Pattern } from '../text/pattern';
import { textTool, type Tool } from '../text/tool';

const EVERY_BYTE = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));
const ONE = String.raw`\\[0-7]{1,3}|\\?[^]`;
const MEMBER = new RegExp(String.raw`(\[:\w+:\])|(\[=.=\]|\[(?:${ONE})\*\d*\])|(${ONE})(?:-(${ONE}))?`, 'g');

function membersOf(tool: Tool, set: string): string[] {
  return [...set.matchAll(MEMBER)].flatMap(([whole, named, rare, from = '', to = from]) => {
    if (rare) tool.unsupported(rare);
    const pattern = named && new Pattern(tool, [`[${named}]`], { syntax: 'basic', of: 'grep' });
    if (pattern) return EVERY_BYTE.filter((byte) => pattern.test(byte));
    const [first, last] = [unescaped(from), unescaped(to)];
    if (first > last) tool.fail(`range-endpoints of '${whole}' are in reverse collating sequence order`);
    return EVERY_BYTE.filter((byte) => first <= byte && byte <= last);
  });
}

export default textTool({
  names: ['tr'],
  options: '+ c|C|complement d|delete s|squeeze-repeats t|truncate-set1',
  async run(tool, options) {
    const { operands } = options;
    const [deletes, squeezes] = [options.has('d'), options.has('s')];
    const [least, most] = [deletes === squeezes ? 2 : 1, deletes && !squeezes ? 1 : 2];
    if (operands.length < least) tool.fail('missing operand');
    if (operands.length > most) tool.fail(`extra operand '${operands[most]}'`);
    const [listed = [], second] = operands.map((set) => membersOf(tool, set));
    const first = options.has('c') ? EVERY_BYTE.filter((byte) => !listed.includes(byte)) : listed;
    if (second?.length === 0 && !deletes) tool.fail('when not truncating set1, string2 must be non-empty');
    const changed = (byte: string, at: number): string =>
      deletes ? '' : (second?.[at] ?? (options.has('t') ? undefined : second?.at(-1)) ?? byte);
    const changes = new Map(first.map((byte, at) => [byte, changed(byte, at)]));
    const squeezed = new Set(squeezes ? (second ?? first) : []);
    const translated = (await tool.read('-')).replace(/[^]/g, (byte) => changes.get(byte) ?? byte);
    tool.write(translated.replace(/([^])\1+/g, (run, byte) => (squeezed.has(byte) ? byte : run)));
  },
});
