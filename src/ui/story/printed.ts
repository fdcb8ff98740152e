import { isJsonObject, valueAt } from '../../api/merge-patch';
import type { Printed } from '../../shell/shell';

// What a command asked for, read from its words.

const FLAG_WITH_VALUE = /^(-[nolL]|--(namespace|output|selector|context|field-selector|sort-by|template))$/;

/** The kinds and names that an `oc get` asks for. */
export function targetOf({ words }: Printed): string | undefined {
  const [, verb, ...names] = words.filter(
    (word, index) => !word.startsWith('-') && !FLAG_WITH_VALUE.test(words[index - 1] ?? ''),
  );
  const selector = /(?:^| )(?:-l ?|--(?:field-)?selector[ =])(\S+)/.exec(words.join(' '))?.[1];
  const target = names.map((name) => name.replace(/\.[\w.-]+\//, ' ').replace('/', ' ')).join(' ');
  return verb === 'get' ? target + (selector ? ` with ${selector}` : '') : undefined;
}

export function fieldsOf({ words }: Printed): string[] {
  const template = words.find((word) => word.includes('jsonpath=')) ?? '';
  return [...template.matchAll(/\{\.+([^}]+)\}/g)].map(([, path = '']) =>
    path
      .replace(/^items\[\*\]\./, '')
      .replace(/\[\?\(@\.\w+==["']([^"']+)["']\)\]/g, '[$1]')
      .replaceAll('\\', ''),
  );
}

export function subjectOf(printed: Printed): string {
  const [target, fields] = [targetOf(printed), fieldsOf(printed)];
  if (!target) return printed.words.join(' ');
  return fields.length > 0 ? `${fields.join(', ')} of ${target}` : target;
}

/** The objects that an `oc get` printed by name or as JSON, each as `kind/name`. Undefined for any other output. */
export function listedBy(printed: Printed): string[] | undefined {
  const { words, output } = printed;
  const format = /(?:^| )(?:-o ?|--output[ =])=?(name|json)(?: |$)/.exec(words.join(' '))?.[1];
  if (!format || targetOf(printed) === undefined) return undefined;
  const lines = output.split('\n').filter(Boolean);
  if (format === 'name')
    return lines.every((line) => /^\S+\/\S+$/.test(line))
      ? lines.map((line) => line.replace(/\..*\//, '/'))
      : undefined;
  try {
    const parsed: unknown = JSON.parse(output);
    const listed = valueAt(parsed, 'items');
    const items: unknown[] = Array.isArray(listed) ? listed : [parsed];
    const names = items
      .filter(isJsonObject)
      .flatMap(({ kind, metadata }) =>
        typeof kind === 'string' && isJsonObject(metadata) ? `${kind.toLowerCase()}/${metadata.name}` : [],
      );
    return names.length === items.length ? names : undefined;
  } catch {
    return undefined;
  }
}
