import type { InfraTemplate, MachineDeployment } from '../../cluster-api/api/types';
import type { NodePool } from '../api/types';
import { MachineDeployments } from '../../cluster-api/api/kinds';
import { instanceTypeOf } from '../../cluster-api/api/infrastructure';
import { mergePatch } from '../../../api/merge-patch';
import { annotationOf } from '../../../api/object';
import { required } from '../../../engine/required';
import { DAY } from '../../../engine/duration';
import type { Rule } from '../../../engine/rule';
import { given, type Chart, type Verdict } from '../../../runtime/chart';
import type { Companion, Reconcile } from '../../../runtime/reconcile';
import { parentPoolKeys } from '../pools';
import {
  CAPACITY_KEYS,
  deploymentAnnotations,
  hasStatusCapacity,
  NO_CAPACITY,
  type AnnotationPatch,
} from '../scale-from-zero/annotations';
import { ask, awaitAnswer, lookupChart, type Lookup } from '../scale-from-zero/lookup';
import { installedProvider } from '../scale-from-zero/provider';
import { CAPACITY_LEFT_TO_TEMPLATE, CAPACITY_WRITTEN } from '../scale-from-zero/rules';
import { OPERATOR, upstream } from '../source';

export interface Work {
  deployment: MachineDeployment;
  pool: NodePool | undefined;
  /** Absent unless it is an AWSMachineTemplate. */
  template: InfraTemplate | undefined;
  lookup?: Companion<Lookup>;
}

const source = upstream(`${OPERATOR}/machinedeployment/controller.go`, 'reconcile', '0b1ba21a59');

function readHere<F extends object>(rule: Rule<F>): Rule<F> {
  return { ...rule, id: rule.id.replace('nodepool/', 'machinedeployment-capacity/'), source };
}

const WRITTEN = readHere(CAPACITY_WRITTEN);
const LEFT_TO_TEMPLATE = readHere(CAPACITY_LEFT_TO_TEMPLATE);

export const regionTypes: Chart<Lookup> = lookupChart({
  id: 'aws-region-types',
  title: 'Instance types of an AWS region',
  platform: 'aws',
  call: 'EC2 DescribeInstanceTypes',
  cacheMs: DAY,
  source,
});

function annotate({ deployment }: Work, reconcile: Reconcile, annotations: AnnotationPatch, note: () => void): void {
  if (mergePatch(deployment, { metadata: { annotations } }) === deployment) return;
  note();
  reconcile.write((client) => client.patch(MachineDeployments, deployment, { metadata: { annotations } }));
}

export const guards = {
  noCredentials: (_: Work, reconcile: Reconcile): boolean =>
    installedProvider(reconcile.view, reconcile)?.name !== 'aws',
  noAwsTemplate: ({ template }: Work): boolean => !template,
  templateHasCapacity: ({ template }: Work): boolean => hasStatusCapacity(template),
  providerBusy: ({ lookup }: Work): boolean => lookup?.busy === true,
  sizeKnown: ({ lookup }: Work): Verdict => given(lookup?.work.size !== undefined, { type: lookup?.work.type }),
};

export const actions = {
  dropCapacity(work: Work, reconcile: Reconcile): void {
    const facts = { child: `MachineDeployment ${reconcile.name}`, template: work.template?.metadata.name ?? '' };
    annotate(work, reconcile, NO_CAPACITY, () => reconcile.note(LEFT_TO_TEMPLATE, facts));
  },
  askProvider(work: Work, reconcile: Reconcile): void {
    work.lookup = ask(reconcile, regionTypes, instanceTypeOf(work.template?.spec?.template?.spec) ?? '', reconcile.key);
  },
  awaitAnswer,
  writeCapacity(work: Work, reconcile: Reconcile): void {
    const { deployment, pool, lookup } = work;
    const size = required(lookup?.work.size);
    const facts = {
      child: `MachineDeployment ${reconcile.name}`,
      type: lookup?.work.type ?? '',
      cpu: size.cpu,
      memoryMiB: size.memoryMiB,
    };
    const annotations = deploymentAnnotations(pool, size, annotationOf(deployment, CAPACITY_KEYS.labels));
    annotate(work, reconcile, annotations, () => reconcile.note(WRITTEN, facts, { about: parentPoolKeys(deployment) }));
  },
  warnUnknownType({ deployment, lookup }: Work, reconcile: Reconcile): void {
    reconcile.event(
      deployment,
      'Warning',
      'UnknownInstanceType',
      `No capacity annotations: instance type ${lookup?.work.type} is unknown`,
    );
  },
};
