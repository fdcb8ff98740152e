import { isMap, isNode, isScalar, isSeq, parseDocument, visit, type Document, type Node } from 'yaml';
import { isJsonObject, sameJson } from '../../api/merge-patch';
import type { Scenario } from '../../scenario/format';
import { parseScenario, scenarioText } from '../../scenario/parse';
import { asTyped } from '../../shell/typing';

/** The text of `scenario`, with the comments of `text`, and its layout wherever the two agree. */
export function rewrite(text: string, scenario: Scenario): string {
  const before = parseScenario(text);
  if (sameJson(before, scenario)) return text;
  // A change to an anchor reaches its aliases too, or leaves them with nothing to name. Then they are written out.
  for (const keepAliases of [true, false]) {
    try {
      const document: Document = parseDocument(asTyped(text), { merge: true });
      document.contents = changed(document, document.contents, before, scenario, keepAliases);
      const rewritten = document.toString({ lineWidth: 0 });
      if (sameJson(parseScenario(rewritten), scenario)) return rewritten;
    } catch {
      continue;
    }
  }
  return scenarioText(scenario);
}

/** `node` stands for `before`. The result stands for `after`. */
function changed(document: Document, node: unknown, before: unknown, after: unknown, keepAliases: boolean): Node {
  const descend = (child: unknown, from: unknown, to: unknown): Node => changed(document, child, from, to, keepAliases);
  if (isNode(node) && (keepAliases || isScalar(node)) && sameJson(before, after)) return node;
  if (isMap(node) && isJsonObject(before) && isJsonObject(after)) {
    const nameOf = (key: unknown): string => (isScalar(key) ? (key.source ?? String(key.value)) : String(key));
    const inherited = (name: string): boolean => keepAliases && sameJson(before[name], after[name]);
    const stays = (name: string): boolean => after[name] !== undefined || (name === '<<' && keepAliases);
    const gone = node.items.filter(({ key }) => !stays(nameOf(key)));
    node.items = node.items.filter((pair) => !gone.includes(pair));
    for (const [name, value] of Object.entries(after)) {
      const pair = node.items.find(({ key }) => nameOf(key) === name);
      if (pair) pair.value = descend(pair.value, before[name], value);
      else if (value !== undefined && !inherited(name)) node.items.push(document.createPair(name, value));
    }
    return withCommentsOf(
      gone.flatMap(({ key, value }) => [key, value]),
      node,
    );
  }
  if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
    const unused = new Map(before.map((item, index): [unknown, unknown] => [node.items[index], item]));
    const take = (fits: (value: unknown) => boolean): [unknown, unknown] | undefined => {
      const found = [...unused].find(([, value]) => fits(value));
      unused.delete(found?.[0]);
      return found;
    };
    // An item that is new takes the place, and the comments, of one that went.
    const same = after.map((item) => take((value) => sameJson(value, item)));
    node.items = after.map((item, index) =>
      descend(...(same[index] ?? take(() => true) ?? [undefined, undefined]), item),
    );
    return withCommentsOf([...unused.keys()], node);
  }
  const fresh: Node = document.createNode(after);
  if (!isScalar(node) || !isScalar(fresh)) return withCommentsOf([node], fresh);
  return Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore });
}

/** Puts the comments of nodes that go on the one that stays. */
function withCommentsOf(gone: readonly unknown[], heir: Node): Node {
  const comments = [heir.commentBefore];
  for (const node of gone.filter(isNode))
    visit(node, { Node: (_, inner) => void comments.push(inner.commentBefore, inner.comment) });
  heir.commentBefore = comments.filter(Boolean).join('\n') || undefined;
  return heir;
}
