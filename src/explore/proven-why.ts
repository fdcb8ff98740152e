import { parseKey, type Key } from '../api/key';
import { explain, type Explanation } from '../cluster/why/explain';
import { API_SERVER, type Reason } from '../cluster/why/reason';
import type { Records, When } from '../cluster/why/records';
import { fitted } from '../cluster/why/summary';
import { kinOf } from './turn/inquiry';
import type { WrongTurn } from './wrong-turn';

/** The switch of a wrong turn, as the first sentence of an answer. */
export function causeOf({ switch: faulty, reconcile, stage, moment, did, key }: WrongTurn): Reason | undefined {
  if (!faulty) return undefined;
  const { name, switchValue, means, better, alongWith, place } = faulty;
  const { atMs } = moment;
  return {
    atMs,
    actor: reconcile?.controller ?? place,
    who: reconcile?.who ?? (place === 'admission' ? API_SERVER : (did?.who ?? 'Cloud')),
    text: means,
    subject: did?.subject ?? reconcile?.key ?? key,
    unusual: 'cause',
    stage:
      reconcile && stage !== undefined
        ? { chart: reconcile.chart, state: stage, key: reconcile.key, ...moment }
        : undefined,
    comparisons: [],
    switches: [{ name, switchValue, means }],
    release: [better, ...alongWith].map((one) => one.means).join(' '),
  };
}

/** `explain`, led by the cause that trials have shown, for an object that the wrong turn has touched by then. */
export function explainWith(
  records: Records,
  turn: WrongTurn | undefined,
  key: Key,
  when: When,
): Explanation | undefined {
  const explanation = explain(records, key, when);
  const cause = turn && when.atMs >= turn.moment.atMs ? causeOf(turn) : undefined;
  const touched = (one: Key | undefined): boolean => !!one && kinOf(records, key, when.writeCount).has(one);
  if (!turn || !cause || ![turn.key, cause.subject].some(touched)) return explanation;
  const { did } = turn;
  // Bookkeeping and a write that carries no decision add nothing to the switch's own sentence.
  const shown = did && (did.decides || did.actor === 'api-server') ? [did] : [];
  if (explanation) {
    const told = explanation.summary.some(({ text }) => text === did?.text);
    return { ...explanation, summary: [cause, ...fitted([...(told ? [] : shown), ...explanation.summary])] };
  }
  if (key !== turn.key) return undefined;
  const { kind, name } = parseKey(key);
  const title = records.model.api.catalog.withId(kind)?.kind ?? kind;
  return {
    key,
    kind: title,
    name,
    atMs: when.atMs,
    standing: 'refused',
    summary: [cause, ...shown],
    causes: shown,
    holds: [],
  };
}
