import { Failure } from '../failure';

export type Tag = 'map' | 'seq' | 'str' | 'int' | 'float' | 'bool' | 'null' | 'timestamp';
export type Style = '' | 'double' | 'single' | 'literal' | 'folded' | 'flow';

const PLAIN_TAGS: [Tag, RegExp][] = [
  ['null', /^(|~|null|Null|NULL)$/],
  ['bool', /^(true|True|TRUE|false|False|FALSE)$/],
  ['int', /^[-+]?(\d+|0x[\da-fA-F]+|0o[0-7]+)$/],
  ['float', /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/],
  ['timestamp', /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)?)?$/],
];
const MOST_NODES = 3_000_000;

export function refuse(problem: string): never {
  throw new Failure(`Error: ${problem}`);
}

/** What a scalar without quotes is. */
export function plainTag(text: string): Tag {
  return PLAIN_TAGS.find(([, pattern]) => pattern.test(text))?.[0] ?? 'str';
}

let nodesLeft = MOST_NODES;

/** Each run of yq may make only so many nodes, since a short expression can double its input again and again. */
export function refillNodes(): void {
  nodesLeft = MOST_NODES;
}

/** A YAML value as it was written, with its place. yq changes these where they stand. */
export class YamlNode {
  children: YamlNode[] = [];
  style: Style = '';
  headComment = '';
  lineComment = '';
  footComment = '';
  parent?: YamlNode;
  /** In its parent, if that is a map. */
  key?: YamlNode;
  origin = { document: 0, file: 0 };
  /** Of a document: the comments and `---` before it. */
  leading = '';
  /** Under eval-all, operators see all documents at once. */
  together = false;

  constructor(
    public tag: Tag,
    public text: string = '',
  ) {
    if (--nodesLeft < 0) refuse(`the expression made over ${MOST_NODES} values`);
  }

  get isScalar(): boolean {
    return this.tag !== 'map' && this.tag !== 'seq';
  }

  get isNumber(): boolean {
    return this.tag === 'int' || this.tag === 'float';
  }

  get isTrue(): boolean {
    return this.tag !== 'null' && (this.tag !== 'bool' || this.text.toLowerCase() === 'true');
  }

  get source(): YamlNode['origin'] {
    return this.parent?.source ?? this.origin;
  }

  child(key: string): YamlNode | undefined {
    return this.children.find((child) => child.key?.text === key);
  }

  /** Takes the node itself as its last child. */
  adopt(child: YamlNode, key?: YamlNode): YamlNode {
    this.children.push(Object.assign(child, { parent: this, key }));
    return child;
  }

  /** Adds copies. In a map they keep their keys. */
  withCopies(children: readonly YamlNode[]): this {
    for (const child of children) this.adopt(child.copy(), this.tag === 'map' ? child.key : undefined);
    return this;
  }

  /** A new value that counts as coming from the same document. */
  derived(tag: Tag, text: string | number | boolean = ''): YamlNode {
    return Object.assign(new YamlNode(tag, String(text)), { origin: this.source });
  }

  /** Of the same kind and look, with other children. */
  holding(children: readonly YamlNode[]): YamlNode {
    return Object.assign(this.derived(this.tag), this, { children: [] }).withCopies(children);
  }

  copy(): YamlNode {
    return this.holding(this.children);
  }

  /** Takes another's value, and keeps its own comments and, for a value of its kind, its own style. */
  become(other: YamlNode): void {
    if (other === this) return;
    if (this.tag !== other.tag || this.style === '' || (this.text === '' && this.children.length === 0))
      this.style = other.style;
    const { children } = other;
    Object.assign(this, { tag: other.tag, text: other.text, children: [] });
    this.withCopies(children);
    this.lineComment = other.lineComment || this.lineComment;
  }

  descendants(): YamlNode[] {
    return [this, ...this.children.flatMap((child) => child.descendants())];
  }
}

export function plain(text: string | number | boolean): YamlNode {
  return new YamlNode(plainTag(String(text)), String(text));
}

export function text(value: string): YamlNode {
  return new YamlNode('str', value);
}
