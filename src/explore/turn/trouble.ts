import { Events } from '../../api/kinds/core';
import { keyFor, parseKey, type Key } from '../../api/key';
import { isA } from '../../api/kind';
import { isDeleting, type Write } from '../../api/object';
import { beginsDeletion, isDecisive } from '../../cluster/why/chain';
import type { Records, When } from '../../cluster/why/records';
import { countWhile } from '../../engine/order';
import type { Finding } from '../../engine/trace';
import { expectationName } from '../../scenario/expectation-name';
import type { Run, StepResult } from '../../scenario/simulate';

/** What went wrong in a run: an expectation that broke, or else a finding. */
export type Trouble = When & ({ step: StepResult; finding?: undefined } | { finding: Finding; step?: undefined });

export function momentAt({ trace }: Run, atMs: number): When {
  return { atMs, writeCount: countWhile(trace.writes, (write) => write.atMs <= atMs) };
}

export function brokenAt(run: Run, step: StepResult): Trouble {
  return { step, ...momentAt(run, step.decidedAtMs ?? step.endMs) };
}

export function firstTrouble(run: Run): Trouble | undefined {
  const step = run.steps.find(({ held }) => held === false);
  const [finding] = run.trace.findings;
  return step ? brokenAt(run, step) : finding && { finding, ...momentAt(run, finding.atMs) };
}

/** Whether another run gets past a trouble. One that is cut short shows nothing. */
export function isFreeOf(run: Run, { step, finding }: Trouble): boolean {
  if (run.limit) return false;
  if (!step) return !run.trace.findings.some(({ check }) => check === finding.check);
  const same = run.steps.filter(
    (other) => other.held !== undefined && expectationName(other) === expectationName(step),
  );
  return (same.find(({ index }) => index === step.index) ?? same[0])?.held === true;
}

/** The write that a check reported on; or, for a check that waits, the last change to what it is about. */
export function writeBehind(records: Records, { atMs, subject, writeCount = 0 }: Finding): Write | undefined {
  const last = records.trace.writes[writeCount - 1];
  if (last?.atMs === atMs) return last;
  const life = records.writesTo(subject ?? '', writeCount);
  const object = life.at(-1)?.object;
  return life.findLast(object && isDeleting(object) ? beginsDeletion : isDecisive) ?? last;
}

/** An Event stands for the object that it is about. */
function standsFor(records: Records, key: Key): Key {
  const object = records.writesTo(key, Infinity)[0]?.object;
  if (!object || !isA(Events, object)) return key;
  const { namespace, name } = object.involvedObject;
  const kind = records.model.api.catalog.of(object.involvedObject);
  return kind ? keyFor(kind, namespace, name, parseKey(key).server) : key;
}

/** The objects that an expectation named, or else those that it listed, the last changed first. */
export function objectsOf(records: Records, { step, finding, writeCount }: Trouble): Key[] {
  const exists = (key: Key): boolean => records.writesTo(key, writeCount).length > 0;
  const asked = step ? (step.keysRead ?? []) : [finding.subject ?? ''];
  const named = asked.filter(exists);
  if (named.length > 0) return named;
  const lists = asked.map(parseKey).filter(({ name }) => !name);
  const listed = records.trace.writes
    .slice(0, writeCount)
    .filter(({ server, kind, object }) =>
      lists.some(
        (list) =>
          list.server === server && list.kind === kind && ['', object.metadata.namespace].includes(list.namespace),
      ),
    );
  return [...new Set(listed.reverse().map(({ key }) => standsFor(records, key)))].filter(exists);
}
