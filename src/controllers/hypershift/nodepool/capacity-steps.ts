import { MIN_SIZE_ANNOTATION } from '../../cluster-api/api/names';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { capacityKeys } from '../../autoscaler/provider/switches';
import { hostedTemplatesHaveStatus } from '../../cluster-api/switches';
import { upstreamCapacityKeys } from '../switches';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import {
  hasStatusCapacity,
  NO_CAPACITY,
  poolAnnotations,
  upstreamAnnotations,
  type AnnotationPatch,
} from '../scale-from-zero/annotations';
import { ask, awaitAnswer } from '../scale-from-zero/lookup';
import { CAPACITY_LEFT_TO_TEMPLATE, CAPACITY_WRITTEN } from '../scale-from-zero/rules';
import { capacityWriter } from '../scale-from-zero/support';
import { causeOf, CAUSES, POOL_UNSEEN, type Cause } from '../scale-from-zero/unseen';
import { childKey, childKind, childLabel, type Work } from './work';

// Scale from zero: nodepool_controller.go, reconcileScaleFromZeroAnnotations.

function changes({ child }: Work, annotations: AnnotationPatch): boolean {
  return mergePatch(child, { metadata: { annotations } }) !== child;
}

function annotate(work: Work, reconcile: Reconcile, annotations: AnnotationPatch): void {
  reconcile.write(
    (client) => client.patch(childKind(work.pool), required(work.child), { metadata: { annotations } }),
    (reply) => void (work.child = reply),
  );
}

function whyUnseen({ pool, child, template, provider, lookup }: Work, reconcile: Reconcile): Cause | undefined {
  if (!pool.spec.autoScaling || !child || annotationOf(child, MIN_SIZE_ANNOTATION) !== '0') return undefined;
  return causeOf({
    child,
    template,
    autoscalerReadsLegacyKeys: reconcile.installation.hostedProfile.switchValue(capacityKeys) !== 'upstream',
    hasProvider: provider !== undefined,
    deploymentsOnly: capacityWriter(reconcile) === 'machineDeploymentsOnly',
    templateGetsCapacity:
      reconcile.switchValue(hostedTemplatesHaveStatus) && ['AWS', 'Azure'].includes(pool.spec.platform.type),
    typeUnknown: lookup !== undefined && !lookup.work.size,
  });
}

export const capacityGuards = {
  notAutoscaling: ({ pool }: Work): boolean => !pool.spec.autoScaling,
  noProvider: ({ provider, pool }: Work): Verdict => given(!provider, { platform: pool.spec.platform.type }),
  leftToOtherController: (_: Work, reconcile: Reconcile): boolean => capacityWriter(reconcile) !== 'nodePool',
  templateHasCapacity: ({ template }: Work): boolean => hasStatusCapacity(template),
  providerBusy: ({ lookup }: Work): boolean => lookup?.busy === true,
  sizeKnown: ({ lookup }: Work): Verdict => given(lookup?.work.size !== undefined, { type: lookup?.work.type }),
};

export const capacityActions = {
  dropCapacity(work: Work, reconcile: Reconcile): void {
    if (!changes(work, NO_CAPACITY)) return;
    const facts = { child: childLabel(work), template: required(work.target).template?.name ?? '' };
    reconcile.note(CAPACITY_LEFT_TO_TEMPLATE, facts, { about: [childKey(work)] });
    annotate(work, reconcile, NO_CAPACITY);
  },
  askProvider(work: Work, reconcile: Reconcile): void {
    const { instanceType } = required(work.target?.template);
    work.lookup = ask(reconcile, required(work.provider).chart, instanceType, reconcile.key);
  },
  awaitAnswer,
  writeCapacity(work: Work, reconcile: Reconcile): void {
    const { type = '', size } = work.lookup?.work ?? {};
    const known = required(size);
    const annotations = {
      ...poolAnnotations(work.pool, known),
      ...(reconcile.switchValue(upstreamCapacityKeys) && upstreamAnnotations(known)),
    };
    if (!changes(work, annotations)) return;
    const facts = { child: childLabel(work), type, cpu: known.cpu, memoryMiB: known.memoryMiB };
    reconcile.note(CAPACITY_WRITTEN, facts, { about: [childKey(work)] });
    annotate(work, reconcile, annotations);
  },
  logUnknownType({ lookup }: Work, reconcile: Reconcile): void {
    const { type, retryMs } = lookup?.work ?? {};
    reconcile.log(
      `Failed to set scale-from-zero annotations${retryMs ? ', will retry' : ''}: instance type "${type}" not found`,
      'error',
    );
    if (retryMs) reconcile.pollAfter(retryMs);
  },
  explainCapacity(work: Work, reconcile: Reconcile): void {
    const cause = whyUnseen(work, reconcile);
    const stuck = cause && work.child?.spec.replicas === 0 ? CAUSES[cause] : undefined;
    reconcile.badge(reconcile.key, 'capacity', stuck && { label: stuck.badge, tone: 'alarm' });
    if (cause) reconcile.note(POOL_UNSEEN, { pool: reconcile.name, cause }, { about: [childKey(work)] });
    // Nothing that a real cluster shows points at this cause, and the pool's owner did nothing wrong.
    if (stuck && cause === 'keysUnread')
      reconcile.notice(`${POOL_UNSEEN.say({ pool: reconcile.name, cause })} ${stuck.remedy}`);
  },
};
