import { compareText } from '../../engine/order';
import type { Scenario } from '../../scenario/format';
import { importSources, requireImportable, type ImportReport, type Source } from '../../import/import';
import { withoutBulk } from '../../import/must-gather';
import { readLink } from '../../scenario/link';
import { isLink } from '../../scenario/link-text';
import { requireWithinLimit } from '../../scenario/readable';
import type { Picked } from './picked';

/** A scenario that was made, or the text of one that was given as it is. */
export type Imported = { scenario: Scenario; variant?: string; report: ImportReport } | { text: string };

/** A scenario has `format` as a top-level key, in YAML or in JSON. */
const SCENARIO = /^format\s*:\s*\d|^(?:\{\s*|[ \t]{1,4})"format"\s*:\s*\d/m;

export function textOfFile(file: File): Promise<string> {
  requireWithinLimit(file.size, `${file.name} is`);
  return file.text();
}

export async function importPicked(pasted: string, picked: Picked[]): Promise<Imported> {
  const sources: Source[] = pasted.trim() ? [{ name: 'pasted text', text: pasted }] : [];
  let length = 0;
  for (const { path, file } of picked.toSorted((a, b): number => compareText(a.path, b.path))) {
    requireImportable(file.size);
    const text = withoutBulk(path, await file.text());
    requireImportable((length += text.length));
    sources.push({ name: path, text });
  }
  const only = sources.length === 1 ? sources[0]?.text : undefined;
  if (only && isLink(only)) {
    const { scenario, variant } = await readLink(only);
    return { scenario, variant, report: { used: ['The scenario in the link.'], assumed: [], skipped: [] } };
  }
  return only && SCENARIO.test(only) ? { text: only } : importSources(sources);
}
