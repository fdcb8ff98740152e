import type { Key } from '../../api/key';
import type { Explanation } from '../../cluster/why/explain';
import { explainWith } from '../../explore/proven-why';
import type { Moment } from '../session/moment';
import { shownTurn } from '../story/turn.query';
import type { RunContext } from '../worker/context';
import { indexRecords } from './records';

const SUGGESTED_KINDS = ['NodePool', 'MachineDeployment', 'MachineSet', 'Machine'];
const MAX_SUGGESTIONS = 8;

export interface Suggestion {
  key: Key;
  kind: string;
  name: string;
  gone: boolean;
}

/** The wrong turn takes further runs to find, so it leads the answer only once it is `known`. */
export async function whyAt(
  context: RunContext,
  key: Key,
  moment: Moment,
  known: boolean,
): Promise<Explanation | undefined> {
  return explainWith(context.cached(indexRecords), known ? await shownTurn(context) : undefined, key, moment);
}

/** The objects that changed last. Those that are gone cannot be picked on the stage. */
export function whySuggestions({ run: { trace } }: RunContext, writeCount: number): Suggestion[] {
  const found = new Map<Key, Suggestion>();
  for (let index = writeCount - 1; index >= 0 && found.size < MAX_SUGGESTIONS; index--) {
    const write = trace.writes[index];
    if (!write || found.has(write.key) || !SUGGESTED_KINDS.includes(write.object.kind)) continue;
    const { key, object, verb } = write;
    found.set(key, { key, kind: object.kind, name: object.metadata.name, gone: verb === 'delete' });
  }
  return [...found.values()].sort((a, b) => SUGGESTED_KINDS.indexOf(a.kind) - SUGGESTED_KINDS.indexOf(b.kind));
}
