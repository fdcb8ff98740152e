import type { InfraTemplate, Machine } from '../../cluster-api/api/types';
import { ignoring } from '../../../api/errors';
import { MANAGED_LABEL_PREFIX, NODE_POOL_KEY, PULL_SECRET_LABEL } from '../api/names';
import type { NodePool } from '../api/types';
import { keyFor, keyOf } from '../../../api/key';
import { CapiMachines, CapiMachineSets } from '../../cluster-api/api/kinds';
import { Secrets } from '../../../api/kinds/core';
import { sameJson } from '../../../api/merge-patch';
import { annotationOf, nameOf, type ObjectMeta, type TemplateMeta } from '../../../api/object';
import { containsAll } from '../../../api/selector';
import { required } from '../../../engine/required';
import { given, type Verdict } from '../../../runtime/chart';
import type { Reconcile } from '../../../runtime/reconcile';
import { byPool, poolId } from '../pools';
import { labelsPullSecretNodes } from '../switches';
import { nodeMetadata } from './child';
import { updatingTemplate } from './conditions';
import { keepMirror, mirrorChanges } from './mirrors';
import { IGNITION_REACHED } from './signals';
import { recordTarget } from './rollout-steps';
import {
  IGNITION_FETCHED,
  MACHINE_LABELLED,
  NO_MACHINES,
  SECRET_WRITTEN,
  TEMPLATE_CREATED,
  TEMPLATE_DELETED,
  TEMPLATE_OVERWRITTEN,
  TOKEN_RESTORED,
} from './rules';
import { reportsTemplateRollout, restoreKeepsIgnitionReached } from './switches';
import { isInPlace, setConditions, type MachineTemplate, type Work } from './work';

// What a pool's Machines need: Secrets to boot from, a template, and the labels and taints for their Nodes.

const RESTORED = 'hypershift.openshift.io/restored-from-backup';

function ownMetadata({ pool, namespace }: Work, name: string): Partial<ObjectMeta> {
  return { name, namespace, annotations: { [NODE_POOL_KEY]: poolId(pool) } };
}

/** Upstream also deletes a wanted template that no set uses yet, only to create it again. */
function unusedTemplates(
  { pool, child }: Work,
  { name, infra }: MachineTemplate,
  { view }: Reconcile,
): InfraTemplate[] {
  const users = view.lookup(CapiMachineSets, byPool, poolId(pool));
  if (users.length === 0) return [];
  const used = [name, ...[child, ...users].map((user) => user?.spec.template.spec.infrastructureRef.name)];
  return view.lookup(infra.templates, byPool, poolId(pool)).filter((found) => !used.includes(nameOf(found)));
}

/** propagateLabelsAndTaintsToMachines. Until 3aa05f0ec0 a controller of its own put the extra label on the Node. */
function machineMetadata(pool: NodePool, reconcile: Reconcile): TemplateMeta {
  const { labels, annotations } = nodeMetadata(pool);
  const isSynced = ['AWS', 'Azure'].includes(pool.spec.platform.type) && reconcile.switchValue(labelsPullSecretNodes);
  return {
    labels: { ...labels, ...(isSynced && { [MANAGED_LABEL_PREFIX + PULL_SECRET_LABEL]: 'true' }) },
    annotations,
  };
}

function lackingMetadata(machines: Machine[], { labels, annotations }: TemplateMeta): Machine[] {
  const [hasLabels, hasAnnotations] = [containsAll(labels), containsAll(annotations)];
  return machines.filter(({ metadata }) => !hasLabels(metadata.labels) || !hasAnnotations(metadata.annotations));
}

function isRestored({ cluster }: Work, reconcile: Reconcile): boolean {
  return annotationOf(cluster, RESTORED) !== undefined && reconcile.switchValue(restoreKeepsIgnitionReached);
}

export const supplyGuards = {
  mirrorStale: ({ staleMirrors }: Work): boolean => staleMirrors.length > 0,
  secretMissing: ({ missingSecrets }: Work): boolean => missingSecrets.length > 0,
  configNewlyFetched(work: Work, reconcile: Reconcile): boolean {
    const { machines, namespace } = work;
    const target = required(work.target);
    const token = reconcile.view.get(Secrets, namespace, target.tokenSecret);
    if (!token || annotationOf(token, IGNITION_REACHED)) return false;
    // A Machine that had its Node before there was this token will never ask for it.
    const fetched = ({ metadata, spec, status }: Machine): unknown =>
      spec.providerID &&
      spec.bootstrap.dataSecretName === target.userDataSecret &&
      (!status?.nodeRef || metadata.creationTimestamp >= token.metadata.creationTimestamp);
    return isRestored(work, reconcile) || machines.some(fetched);
  },
  platformHasNoMachines: ({ target, pool }: Work): Verdict =>
    given(!required(target).template, { platform: pool.spec.platform.type }),
  templateUnused: ({ unusedTemplates }: Work): boolean => unusedTemplates.length > 0,
  templateMissing: ({ template, target }: Work): Verdict =>
    given(!template, { template: required(target).template?.name }),
  templateEdited: ({ editedTemplate }: Work): boolean => editedTemplate !== undefined,
  machineLacksLabels: ({ unlabelled }: Work): boolean => unlabelled.length > 0,
};

export const supplyActions = {
  listNeeds(work: Work, reconcile: Reconcile): void {
    const { pool, namespace, machines } = work;
    const target = required(work.target);
    const secrets = [target.tokenSecret, target.userDataSecret];
    work.missingSecrets = secrets.filter((name) => !reconcile.view.get(Secrets, namespace, name));
    work.staleMirrors = mirrorChanges(work, reconcile);
    if (!target.template) return;
    work.unusedTemplates = unusedTemplates(work, target.template, reconcile);
    work.template = reconcile.view.get(target.template.infra.templates, namespace, target.template.name);
    if (target.template.keepsName && !sameJson(work.template?.spec?.template?.spec, target.template.spec))
      work.editedTemplate = work.template;
    work.unlabelled = isInPlace(pool) ? [] : lackingMetadata(machines, machineMetadata(pool, reconcile));
    if (reconcile.switchValue(reportsTemplateRollout))
      setConditions(work, reconcile, [updatingTemplate(pool, target.template.name)]);
  },
  keepMirror,
  createSecret(work: Work, reconcile: Reconcile): void {
    const secret = required(work.missingSecrets.shift());
    reconcile.note(SECRET_WRITTEN, { secret }, { about: [keyFor(Secrets, work.namespace, secret)] });
    reconcile.write((client) =>
      ignoring('AlreadyExists', () => client.create(Secrets, { metadata: ownMetadata(work, secret), type: 'Opaque' })),
    );
  },
  markFetched(work: Work, reconcile: Reconcile): void {
    const { namespace } = work;
    const target = required(work.target);
    const token = { metadata: { namespace, name: target.tokenSecret } };
    reconcile.note(isRestored(work, reconcile) ? TOKEN_RESTORED : IGNITION_FETCHED, { secret: target.tokenSecret });
    reconcile.write((client) =>
      client.patch(Secrets, token, { metadata: { annotations: { [IGNITION_REACHED]: 'True' } } }),
    );
  },
  skipMachines(work: Work, reconcile: Reconcile): void {
    const platform = work.pool.spec.platform.type;
    reconcile.note(NO_MACHINES, { pool: reconcile.name, platform });
    if (platform === 'None') recordTarget(work);
    else reconcile.notice(`NodePool ${reconcile.name} gets no Machines: platform ${platform} is not simulated.`);
  },
  deleteTemplate({ unusedTemplates, target }: Work, reconcile: Reconcile): void {
    const template = required(unusedTemplates.shift());
    const { templates } = required(required(target).template).infra;
    reconcile.note(TEMPLATE_DELETED, { template: nameOf(template) }, { about: [keyOf(templates, template)] });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(templates, template)));
  },
  createTemplate(work: Work, reconcile: Reconcile): void {
    const { name, infra, instanceType, spec } = required(work.target?.template);
    const manifest = { metadata: ownMetadata(work, name), spec: { template: { spec } } };
    reconcile.note(
      TEMPLATE_CREATED,
      { template: name, type: instanceType },
      { about: [keyFor(infra.templates, work.namespace, name)] },
    );
    reconcile.write(
      (client) => client.create(infra.templates, manifest),
      (reply) => void (work.template = reply),
    );
  },
  updateTemplate(work: Work, reconcile: Reconcile): void {
    const { name, infra, spec } = required(work.target?.template);
    const template = required(work.editedTemplate);
    work.editedTemplate = undefined;
    const about = [keyOf(infra.templates, template)];
    reconcile.note(TEMPLATE_OVERWRITTEN, { template: name }, { about });
    reconcile.write((client) => client.update(infra.templates, { ...template, spec: { template: { spec } } }));
  },
  labelMachine({ pool, unlabelled }: Work, reconcile: Reconcile): void {
    const machine = required(unlabelled.pop());
    reconcile.note(MACHINE_LABELLED, { machine: nameOf(machine) }, { about: [keyOf(CapiMachines, machine)] });
    reconcile.write((client) =>
      ignoring('NotFound', () => client.patch(CapiMachines, machine, { metadata: machineMetadata(pool, reconcile) })),
    );
  },
};
