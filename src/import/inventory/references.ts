import { CAPI_GROUP, INFRA_GROUP } from '../../controllers/cluster-api/api/names';
import { INFRA_PROVIDERS } from '../../controllers/cluster-api/api/infrastructure';
import { HostedClusters } from '../../controllers/hypershift/api/kinds';
import { CAPI_NAMESPACE } from '../../controllers/machine-api/api/names';
import { PLATFORMS } from '../../platforms';
import { CLUSTER_NAME } from '../../cluster/cluster-api-install';
import { hostedClusterManifest } from '../../cluster/hosted-cluster-manifest';
import { OWNER_ANNOTATION } from '../../controllers/autoscaler';
import { clusterAround } from '../../shell/generate/control-plane';
import { KUBEADM_PLANE } from '../noun';
import { asPasted, isLive, textAt, titleOf, type Pasted } from '../objects';
import type { ImportReport } from '../report';
import type { Inventory } from './inventory';
import { V1BETA1 } from './manifests';
import { isKubeadmPlane, titleOfResource, type Resource, type Setting } from './resource';

// What the input refers to, but does not hold.

function cluster(name: string, namespace: string | undefined): Pasted {
  return { apiVersion: `${CAPI_GROUP}/v1beta1`, kind: 'Cluster', metadata: { name, namespace }, spec: {} };
}

function hostedCluster(name: string, namespace: string | undefined, { platform, versions }: Setting): Pasted {
  return asPasted(
    HostedClusters,
    hostedClusterManifest(name, namespace ?? 'clusters', platform, versions.openshift ?? 'main'),
  );
}

/** A control plane runs once a Cluster names it. `sim load` sees to that for one that was dumped. */
function clusterOfPlane(plane: Resource, given: readonly Pasted[], { platform }: Setting): Pasted[] {
  const { name, namespace = 'default', cluster: clusterName, object } = plane;
  if ((object && isLive(object)) || given.some((one) => textAt(one, 'spec.controlPlaneRef.name') === name)) return [];
  return clusterAround({ name, namespace, cluster: clusterName, platform }, V1BETA1);
}

const TEMPLATE_PATHS = ['spec.template.spec', 'spec.machineTemplate', 'spec.machineTemplate.spec'];

function templateOf(
  object: Pasted,
  group: Resource | undefined,
  { platform }: Setting,
  typeInText: (group: Resource | undefined) => string | undefined,
): Pasted[] {
  const [kind, name] = ['kind', 'name'].map((field) =>
    TEMPLATE_PATHS.map((path) => textAt(object, `${path}.infrastructureRef.${field}`)).find(Boolean),
  );
  if (!kind || !name || (object.kind === KUBEADM_PLANE && isLive(object))) return [];
  const { templates, typeField } = INFRA_PROVIDERS[platform];
  const known = templates.kind === kind;
  const spec = {
    template: { spec: known ? { [typeField]: typeInText(group) ?? PLATFORMS[platform].workerType } : {} },
  };
  const namespace = object.metadata.namespace ?? group?.namespace;
  return [
    { apiVersion: known ? templates.apiVersion : `${INFRA_GROUP}/v1beta1`, kind, metadata: { name, namespace }, spec },
  ];
}

const BOOTSTRAP_PATHS = ['spec.template.spec.bootstrap.configRef', 'spec.bootstrap.configRef'];
const CLUSTER_PART_PATHS = ['spec.infrastructureRef', 'spec.controlPlaneRef'];

/** What a Cluster API object needs to be there, and needs nothing of. */
function standInsOf(object: Pasted): Pasted[] {
  return (object.kind === 'Cluster' ? CLUSTER_PART_PATHS : BOOTSTRAP_PATHS).flatMap((path) => {
    const [kind, name, group, version] = ['kind', 'name', 'apiGroup', 'apiVersion'].map((field) =>
      textAt(object, `${path}.${field}`),
    );
    const apiVersion = version ?? (group && `${group}/v1beta2`);
    const { namespace } = object.metadata;
    return kind && name && apiVersion ? [{ apiVersion, kind, metadata: { name, namespace }, spec: {} }] : [];
  });
}

function homeOf(object: Pasted, setting: Setting): Pasted[] {
  const name = textAt(object, 'spec.clusterName');
  const { namespace } = object.metadata;
  return name ? [object.kind === 'NodePool' ? hostedCluster(name, namespace, setting) : cluster(name, namespace)] : [];
}

/** What the given objects and the inventory refer to, and nothing creates. `typeInText` is for a template that is left out. */
export function missingObjects(
  given: readonly Pasted[],
  inventory: Inventory,
  typeInText: (group: Resource | undefined) => string | undefined,
  report: ImportReport,
): Pasted[] {
  const { setting, resources } = inventory;
  const present = new Set([
    ...given.map(titleOf),
    ...resources.filter(({ origin }) => origin === 'given').map(titleOfResource),
  ]);
  if (!setting.bare) present.add(`${setting.cluster === 'hypershift' ? 'HostedCluster' : 'Cluster'} ${CLUSTER_NAME}`);
  const planes = inventory.groups.filter(isKubeadmPlane).flatMap((plane) => clusterOfPlane(plane, given, setting));
  const homes = inventory.groups.flatMap(({ noun, cluster: name, namespace }) => {
    if (isKubeadmPlane({ noun })) return [];
    if (noun.kind === 'NodePool') return [hostedCluster(name, namespace, setting)];
    const elsewhere = name === CLUSTER_NAME && setting.cluster === 'cluster-api' && namespace !== 'default';
    if (elsewhere) present.delete(`Cluster ${CLUSTER_NAME}`);
    return noun.api === 'cluster' ? [cluster(name, namespace)] : [];
  });
  // `sim load` supplies these for a dump.
  for (const object of given.filter((one) => isLive(one) && one.kind !== 'NodePool'))
    for (const implied of [...homeOf(object, setting), ...standInsOf(object)]) present.add(titleOf(implied));
  const templates = given.flatMap((object) =>
    templateOf(object, inventory.named(object.metadata.name), setting, typeInText),
  );
  const referred = given.flatMap((object) => homeOf(object, setting));
  const supplied = [...planes, ...homes, ...referred, ...templates, ...given.flatMap(standInsOf)].filter((wanted) => {
    const title = titleOf(wanted);
    if (present.has(title)) return false;
    present.add(title);
    report.assumed.push(`${title} is referred to but missing, and was supplied with defaults.`);
    return true;
  });
  noteAbsent(given, new Set([...present, ...resources.map(titleOfResource)]), report);
  const mirrored =
    setting.bare &&
    setting.cluster === 'openshift-tech-preview' &&
    ![...given, ...supplied].some(({ kind, metadata }) => kind === 'Cluster' && metadata.namespace === CAPI_NAMESPACE);
  return mirrored ? [...supplied, cluster(inventory.groups[0]?.cluster ?? CLUSTER_NAME, CAPI_NAMESPACE)] : supplied;
}

/** What cannot be made up, or is not needed. */
function noteAbsent(given: readonly Pasted[], present: ReadonlySet<string>, report: ImportReport): void {
  const note = (title: string, sentence: string): void => {
    if (!present.has(title) && !report.assumed.includes(sentence)) report.assumed.push(sentence);
  };
  for (const object of given) {
    const target = object.kind === 'MachineAutoscaler' && `MachineSet ${textAt(object, 'spec.scaleTargetRef.name')}`;
    if (target)
      note(
        target,
        `${titleOf(object)} aims at ${target}, which is missing. Import that set with it, or it scales nothing.`,
      );
    const owner = object.metadata.annotations?.[OWNER_ANNOTATION];
    const autoscaler = typeof owner === 'string' && `MachineAutoscaler ${owner.split('/').at(-1)}`;
    if (autoscaler)
      note(
        autoscaler,
        `${titleOf(object)} names ${autoscaler}, which is missing. Its bounds are kept, as annotations.`,
      );
  }
}
