import { sentencesOf, wasNotRun, withoutMarkup } from '../steps/prose';
import { intentOf, isLook } from '../steps/step';
import { mentionsIn } from '../steps/subjects';
import type { Piece } from '../text/extract';
import type { Inventory } from './inventory';

const WATCHERS: Record<string, string> = {
  MachineHealthCheck: 'a health check',
  PodDisruptionBudget: 'a disruption budget',
  ClusterAutoscaler: 'the autoscaler',
  MachineAutoscaler: 'the autoscaler',
};
const DENIED = /\b(?:no|not|without|never|none|neither|nor|unlike|if|like)\b|n't\b/i;
const A_BUDGET = /disruption|pdb/i;

/** What the ticket says acts on its machines, and yet gives nothing of. A run without it would judge another cluster. */
export function unexplainedIn(pieces: readonly Piece[], inventory: Inventory): string[] {
  const { resources, steps, setting } = inventory;
  const lastLook = steps.findLast(isLook);
  const scales =
    setting.cluster === 'hypershift' ||
    steps.some(
      (step) => intentOf(step)?.verb === 'autoscaler' || /autoscaler/.test(step.type === 'typed' ? step.text : ''),
    );
  const present = new Set([
    ...resources.map(({ noun, fields }) => WATCHERS[fields.max === undefined ? noun.kind : 'ClusterAutoscaler']),
    ...(scales ? [WATCHERS.ClusterAutoscaler] : []),
    ...(setting.cluster === 'hypershift' ? [WATCHERS.MachineHealthCheck] : []),
  ]);
  const told = pieces.filter(
    ({ type, section, line }) =>
      ['prose', 'item'].includes(type) &&
      !['expected', 'workaround', 'version', 'other'].includes(section) &&
      line <= (lastLook?.line ?? Infinity),
  );
  const spoken = told
    .flatMap(({ text }) => sentencesOf(withoutMarkup(text.slice(0, 4000))))
    .flatMap((sentence) => {
      const isStatement =
        sentence.split(' ').length > 4 &&
        !wasNotRun(sentence) &&
        !/^(?:Cause|Fix|Result|Consequence|Component)/.test(sentence);
      const mentions = isStatement ? mentionsIn(sentence, new Set()) : [];
      return mentions.filter(
        ({ noun, start }) =>
          !DENIED.test(sentence.slice(0, start)) && (noun.kind !== 'PodDisruptionBudget' || A_BUDGET.test(sentence)),
      );
    });
  const missing = new Set(
    spoken.flatMap(({ noun }) => WATCHERS[noun.kind] ?? []).filter((watcher) => !present.has(watcher)),
  );
  return [...missing].map(
    (watcher) => `The ticket speaks of ${watcher}, but does not give its settings. Add its manifest to the text.`,
  );
}
