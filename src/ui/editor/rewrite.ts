import { isMap, isSeq, parseDocument, type Document } from 'yaml';
import { isJsonObject, sameJson } from '../../api/merge-patch';
import type { Scenario } from '../../scenario/format';
import { parseScenario, scenarioText } from '../../scenario/parse';

/** The text of `scenario`, with the comments and layout of `text` wherever the two agree. */
export function rewrite(text: string, scenario: Scenario): string {
  const before = parseScenario(text);
  if (sameJson(before, scenario)) return text;
  try {
    const document = parseDocument(text);
    change(document, [], before, scenario);
    const rewritten = document.toString({ lineWidth: 0 });
    if (sameJson(parseScenario(rewritten), scenario)) return rewritten;
  } catch {
    // A change to an anchor reaches its aliases too, or leaves them with nothing to name.
  }
  return scenarioText(scenario);
}

function change(document: Document, path: (string | number)[], before: unknown, after: unknown): void {
  if (sameJson(before, after)) return;
  const node = document.getIn(path, true);
  if (after === undefined) document.deleteIn(path);
  else if (isMap(node) && isJsonObject(before) && isJsonObject(after)) {
    for (const key of Object.keys({ ...before, ...after })) change(document, [...path, key], before[key], after[key]);
  } else if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
    const unused = new Map(before.map((item, index): [unknown, unknown] => [node.items[index], item]));
    node.items = after.map((item): unknown => {
      const [kept] = [...unused].find(([, value]): boolean => sameJson(value, item)) ?? [];
      unused.delete(kept);
      return kept ?? document.createNode(item);
    });
  } else document.setIn(path, document.createNode(after));
}
