import { mergePatch } from '../../../api/merge-patch';
import { hasTemplateOf, revisionOf, sharedAnnotations, unhashed } from '../../../controllers/kubernetes';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { withUncheckedFields } from '../describe/description';
import { podTemplateLines } from '../describe/pod';
import { OUTPUT_FLAGS } from '../output';
import { historyOf } from '../rollout/history';
import { ROLLOUT_FLAGS, ROLLOUT_USAGE, visitWorkloads } from '../rollout/workloads';
import type { Target } from '../targets';
import { WRITE_FLAGS, Writer } from '../writer';

/** k8s.io/kubectl v0.34, pkg/polymorphichelpers/rollback.go, DeploymentRollbacker. It returns the outcome. */
function rollBack(writer: Writer, target: Target, revision: number): string {
  const { deployment, history } = historyOf(writer.call, target, 'rollbacker');
  const set =
    revision === 0
      ? (history.at(-2) ?? fail(`no rollout history found for deployment "${deployment.metadata.name}"`))
      : (history.find((one) => revisionOf(one) === revision) ??
        fail(`unable to find specified revision ${revision} in history`));
  if (writer.dryRun === 'client')
    return `${withUncheckedFields(target, () => podTemplateLines(set.spec.template)).join('\n')}\n`;
  if (deployment.spec.paused)
    fail("you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again");
  if (hasTemplateOf(set, deployment)) return `skipped rollback (current template already matches revision ${revision})`;
  const dropped = Object.fromEntries(Object.keys(sharedAnnotations(deployment)).map((key) => [key, null]));
  const annotations = { ...dropped, ...sharedAnnotations(set) };
  const restored = { ...deployment, spec: { ...deployment.spec, template: unhashed(set.spec.template) } };
  writer.send(target, (endpoint) => endpoint.replace(deployment, mergePatch(restored, { metadata: { annotations } })));
  return 'rolled back';
}

export default {
  name: 'rollout undo',
  usage: ROLLOUT_USAGE,
  summary: 'Give a Deployment the template of an earlier revision.',
  completes: 'objects',
  flags: {
    ...ROLLOUT_FLAGS,
    ...OUTPUT_FLAGS,
    'dry-run': WRITE_FLAGS['dry-run'],
    'to-revision': { type: 'integer', help: 'The revision; the one before the last by default.' },
  },
  run(call, args): Promise<void> {
    const writer = new Writer(call, args);
    return visitWorkloads(call, args, {
      // With -o, kubectl prints the object as it was before.
      workload: (target) =>
        writer.done(target, target.object, rollBack(writer, target, args.integer('to-revision') ?? 0)),
    });
  },
} satisfies Verb;
