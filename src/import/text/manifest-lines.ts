import { cleaned, indentOf, type Line } from './lines';
import { ELLIPSIS } from './output';
import { headingOf } from './sections';

// Which lines of a text are a manifest's.

export const FIRST_FIELD = /^(?:apiVersion|kind):\s*\S+\s*(?:#.*)?$/;
export const MANIFEST_LINE = /^(?:$|\s|#|---|\.\.\.$|- |[{}[\]]|[a-z][A-Za-z]*:(?:\s|$))/;

const LOOK_AHEAD = 2000;

/** A text that is manifests and nothing else. It may be very large, and is not searched for prose. */
export function isManifestFile(text: string): boolean {
  const body = cleaned(text);
  if (/^\s*[{[]\s*["{]/.test(body))
    return /"(?:apiVersion|kind)"\s*:/.test(body) && /[}\]]\s*$/.test(body) && !/^[^\s{}[\]"]/m.test(body);
  const first = /^(?!\s*(?:#|---|$)).*/m.exec(body)?.[0] ?? '';
  return (
    /^(?:apiVersion|kind|items|metadata):\s*\S*\s*(?:#.*)?$/.test(first) &&
    !/^(?![\s#]|---|\.\.\.$|- |[a-z][A-Za-z]*:(?:\s|$)|$)/m.test(body)
  );
}

function jsonLength(lines: readonly Line[], start: number): number {
  let depth = 0;
  for (let at = start, line = lines[at]; line; line = lines[++at]) {
    const { text, block, typed } = line;
    if (typed || block !== lines[start]?.block || !/^\s*(?:$|[{}[\]"\d.]|true|false|null)/.test(text))
      return at - start;
    const bare = text.replace(/"(?:[^"\\]|\\.)*"/g, '');
    depth += bare.replace(/[^{[]/g, '').length - bare.replace(/[^}\]]/g, '').length;
    if (depth <= 0) return at - start + 1;
  }
  return lines.length - start;
}

/** How many lines from `start` are JSON, or a run of YAML fields that has an `apiVersion` or a `kind`. */
export function manifestLength(lines: readonly Line[], start: number): number {
  const first = lines[start];
  if (!first) return 0;
  if (/^\s*(?:\[\s*)?\{\s*(?:["“]|$)|^\[\s*$/.test(first.text)) return jsonLength(lines, start);
  if (!/^\s*(?:apiVersion|kind|metadata|items|spec|data|status):\s*\S*\s*(?:#.*|\{.*)?$/.test(first.text)) return 0;
  const margin = indentOf(first.text);
  const textAt = (at: number): string | undefined => {
    const line = lines[at];
    const inside = line && !line.typed && line.block === first.block;
    return inside && (line.text === '' || indentOf(line.text) >= margin) ? line.text.slice(margin) : undefined;
  };
  const belongs = (text: string | undefined): boolean =>
    text !== undefined &&
    (MANIFEST_LINE.test(text) || ELLIPSIS.test(text)) &&
    !/^#+ ?(?:oc|kubectl) |^#{2,} |^- [A-Z][a-z]* \w/.test(text);
  let [end, named] = [start, false];
  let blockIndent = Infinity;
  for (; belongs(textAt(end)); end++) {
    const text = textAt(end) ?? '';
    // A tracker may indent its prose more than the manifest before it.
    if (text.trim() && indentOf(text) <= blockIndent) {
      if (/^\s+\d{1,2}[.)] +[A-Za-z]+ \S/.test(text) || (/^\s+[A-Z]\w+ .*:$/.test(text) && headingOf(text)))
        return named ? end - start : 0;
      blockIndent = /[:-] [|>][-+\d]*$/.test(text) ? indentOf(text) : Infinity;
    }
    named ||= /^(?:apiVersion|kind):/.test(text);
    if (!named && end - start > LOOK_AHEAD) return 0;
  }
  // Stopping at a mistake would silently lose the rest of the object, so the parser gets to name it.
  const broken =
    textAt(end - 1)?.trim() && textAt(end) !== undefined && /^\s+(?:- )?[\w./-]+:/.test(textAt(end + 1) ?? '');
  return named ? end - start + (broken ? 2 : 0) : 0;
}
