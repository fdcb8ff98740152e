import { ReplicaSets, type ReplicaSet } from '../../../api/kinds/workloads';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf } from '../../../api/object';
import { revisionOf } from '../../../controllers/kubernetes';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { withUncheckedFields } from '../describe/description';
import { podTemplateLines } from '../describe/pod';
import { OUTPUT_FLAGS } from '../output';
import { historyOf } from '../rollout/history';
import { ROLLOUT_FLAGS, ROLLOUT_USAGE, visitWorkloads } from '../rollout/workloads';
import { tabbed } from '../tab-writer';
import { Writer } from '../writer';

const CHANGE_CAUSE = 'kubernetes.io/change-cause';

function causeOf(set: ReplicaSet): string | undefined {
  return annotationOf(set, CHANGE_CAUSE) || set.spec.template.metadata?.annotations?.[CHANGE_CAUSE];
}

function revisionText(set: ReplicaSet): string {
  const cause = causeOf(set);
  const template = mergePatch(set.spec.template, cause ? { metadata: { annotations: { [CHANGE_CAUSE]: cause } } } : {});
  return `with revision #${revisionOf(set)}\n${podTemplateLines(template).join('\n')}\n`;
}

function tableText(sets: ReplicaSet[]): string {
  const rows = sets.map((set) => `${revisionOf(set)}\t${causeOf(set) ?? '<none>'}`);
  return `\n${rows.length > 0 ? tabbed(['REVISION\tCHANGE-CAUSE', ...rows]) : 'No rollout history found.'}`;
}

export default {
  name: 'rollout history',
  usage: ROLLOUT_USAGE,
  summary: 'List the revisions of a Deployment.',
  completes: 'objects',
  flags: {
    ...ROLLOUT_FLAGS,
    ...OUTPUT_FLAGS,
    revision: { type: 'integer', help: 'Print the pod template of this revision.' },
  },
  run(call, args): Promise<void> {
    const writer = new Writer(call, args);
    const revision = args.integer('revision') ?? 0;
    if (revision < 0) fail(`revision must be a positive integer: ${revision}`);
    return visitWorkloads(call, args, {
      workload(target): void {
        const sets = historyOf(call, target, 'history viewer').history.filter(
          (set) => !revision || revisionOf(set) === revision,
        );
        const chosen = revision > 0 && (sets[0] ?? fail('unable to find the specified revision'));
        if (writer.printer) return sets.forEach((set) => writer.done({ ...target, kind: ReplicaSets }, set, ''));
        writer.done(
          target,
          target.object,
          chosen ? withUncheckedFields(target, () => revisionText(chosen)) : tableText(sets),
        );
      },
    });
  },
} satisfies Verb;
