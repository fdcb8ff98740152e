import { plainTag, type YamlNode } from './node';

// The layout is that of go-yaml, as yq v4 sets it up.

const NEEDS_QUOTES = /^[\s,[\]{}#&*!|>'"%@`]|^[-?:](\s|$)|^(---|\.\.\.)|:(\s|$)|\s#|\s$/;

function scalar({ tag, text, style }: YamlNode, indent: string, inFlow: boolean): string {
  const multiline = text.includes('\n');
  // eslint-disable-next-line no-control-regex -- only double quotes can hold these
  const unprintable = /[\0-\x08\x0b-\x1f]| \n/.test(text) || (text.includes('\t') && !multiline);
  if (style === 'double' || unprintable || (multiline && inFlow)) return JSON.stringify(text);
  if (multiline || style === 'literal' || style === 'folded') {
    const chomping = text.endsWith('\n\n') ? '+' : text.endsWith('\n') ? '' : '-';
    return `|${/^[ \n]/.test(text) ? 2 : ''}${chomping}\n${text.replace(/\n$/, '').replace(/^(?=.)/gm, indent)}`;
  }
  if (tag === 'str' && style !== 'single' && plainTag(text) !== 'str') return JSON.stringify(text);
  const quoted =
    style === 'single' || (tag === 'str' && (NEEDS_QUOTES.test(text) || (inFlow && /[,[\]{}:]/.test(text))));
  return quoted ? `'${text.replaceAll("'", "''")}'` : text;
}

function inline(node: YamlNode, indent: string = '', inFlow: boolean = false): string {
  if (node.isScalar) return scalar(node, indent, inFlow);
  const items = node.children.map(
    (child) => (child.key ? `${inline(child.key, '', true)}: ` : '') + inline(child, '', true),
  );
  return node.tag === 'map' ? `{${items.join(', ')}}` : `[${items.join(', ')}]`;
}

function isBlock({ children, style }: YamlNode): boolean {
  return children.length > 0 && style !== 'flow';
}

function comment(text: string | undefined, indent: string): string {
  return text ? `${text.replace(/^(?=.)/gm, indent)}\n` : '';
}

function line(node: YamlNode, indent: string): string {
  const text = inline(node, indent);
  return `${node.lineComment ? text.replace(/$/m, () => ` ${node.lineComment}`) : text}\n`;
}

function block(node: YamlNode, indent: string, step: number): string {
  const entries = node.children.map((child) => {
    const { key } = child;
    const inner = indent + ' '.repeat(key ? step : 2);
    if (!key) {
      const item = isBlock(child) ? block(child, inner, step).slice(inner.length) : line(child, inner);
      return `${comment(child.headComment, indent)}${indent}- ${item}`;
    }
    const value = isBlock(child)
      ? `\n${comment(child.headComment, inner)}${block(child, inner, step)}`
      : ` ${line(child, inner)}`;
    return `${comment(key.headComment, indent)}${indent}${inline(key)}:${value === ' \n' ? '\n' : value}`;
  });
  return entries.join('') + comment(node.footComment, indent);
}

export function asYaml(node: YamlNode, step: number = 2): string {
  return comment(node.headComment, '') + (isBlock(node) ? block(node, '', Math.max(step, 2)) : line(node, '  '));
}

/** With a step of 0, on one line. */
export function asJson(node: YamlNode, step: number, indent: string = ''): string {
  const { tag, text, children } = node;
  if (tag === 'null' || tag === 'bool') return tag === 'null' ? 'null' : text.toLowerCase();
  if (node.isScalar)
    return node.isNumber ? (/^-?[1-9]\d*$/.test(text) ? text : String(Number(text))) : JSON.stringify(text);
  const inner = indent + ' '.repeat(step);
  const items = children.map(
    (child) => (child.key ? `${JSON.stringify(child.key.text)}:${step ? ' ' : ''}` : '') + asJson(child, step, inner),
  );
  const body = step > 0 && items.length > 0 ? `\n${inner}${items.join(`,\n${inner}`)}\n${indent}` : items.join(',');
  return tag === 'map' ? `{${body}}` : `[${body}]`;
}
