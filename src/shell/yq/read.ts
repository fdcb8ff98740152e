import { isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments, type Document } from 'yaml';
import { yamlProblem } from '../manifests';
import { plainTag, refuse, YamlNode, type Style } from './node';

const STYLES: Record<string, Style> = {
  QUOTE_DOUBLE: 'double',
  QUOTE_SINGLE: 'single',
  BLOCK_LITERAL: 'literal',
  BLOCK_FOLDED: 'folded',
};
const LEADING = /^(?:(?:[ \t]*#.*|---[ \t]*|)\n)*/;

function marked(comment: string | null | undefined): string {
  return comment ? comment.replace(/^(?=.)/gm, '#') : '';
}

/** Aliases and merge keys are written out. */
function converted(value: unknown, document: Document): YamlNode {
  if (isAlias(value)) return converted(value.resolve(document) ?? refuse(`unknown anchor '${value.source}'`), document);
  const node = new YamlNode(isMap(value) ? 'map' : isSeq(value) ? 'seq' : 'null');
  if (isScalar(value)) {
    node.text = String(value.value ?? '');
    node.style = STYLES[value.type ?? ''] ?? '';
    node.tag = node.style || value.tag?.endsWith(':str') ? 'str' : plainTag(node.text);
  }
  if (isSeq(value)) for (const item of value.items) node.adopt(converted(item, document));
  if (isMap(value))
    for (const pair of value.items) {
      const [key, child] = [converted(pair.key, document), converted(pair.value, document)];
      const merges = key.text === '<<';
      const merged = merges ? (child.tag === 'seq' ? child.children : [child]).flatMap(({ children }) => children) : [];
      for (const inherited of merged)
        if (!value.has(inherited.key?.text) && !node.child(inherited.key?.text ?? ''))
          node.adopt(inherited, inherited.key);
      if (!merges) node.adopt(child, key);
    }
  if ((isMap(value) || isSeq(value)) && value.flow) node.style = 'flow';
  if (!isNode(value)) return node;
  node.headComment = marked(value.commentBefore);
  node[node.isScalar || node.style === 'flow' ? 'lineComment' : 'footComment'] = marked(value.comment);
  return node;
}

export function readYaml(saved: string, name: string): YamlNode[] {
  const source = saved.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  const [leading = ''] = LEADING.exec(source) ?? [];
  const documents = parseAllDocuments(source.slice(leading.length), {
    schema: 'failsafe',
    uniqueKeys: false,
    logLevel: 'error',
  });
  return documents.map((document, at) => {
    const [error] = document.errors;
    if (error) refuse(`bad file '${name}': yaml: ${yamlProblem(error).replace(/:\n[^]*/, '')}`);
    const node = converted(document.contents, document);
    node.footComment ||= marked(document.comment);
    node.headComment ||= marked(document.commentBefore);
    return Object.assign(node, { leading: at === 0 ? leading : '' });
  });
}

export function withoutStyles(node: YamlNode): YamlNode {
  for (const inner of node.descendants().flatMap((value) => [value, value.key ?? value]))
    if (!/^(y|yes|n|no|on|off)$/i.test(inner.text)) inner.style = '';
  return node;
}

/** JSON values in a row. Read as YAML, they keep the order of their keys and the digits of their numbers. */
export function readJson(source: string, name: string): YamlNode[] {
  const nodes = readYaml(source.trim().replace(/(?<=[}\]"\w])\n+(?=[{["\w-])/g, '\n---\n'), name);
  for (const inner of nodes.flatMap((node) => node.descendants())) inner.style = (inner.key ?? inner).style = '';
  return nodes;
}
