import { CAPI_GROUP, INFRA_GROUP } from '../api/cluster-api/names';
import { INFRA_PROVIDERS } from '../api/kinds/infrastructure';
import { CAPI_NAMESPACE, MAPI_GROUP, MAPI_NAMESPACE } from '../api/machine-api/names';
import { groupOf } from '../api/object';
import { PLATFORMS } from '../cloud/platforms';
import { CLUSTER_NAME } from '../cluster/cluster-api-install';
import { hostedClusterManifest } from '../cluster/hosted-cluster-manifest';
import { OWNER_ANNOTATION } from '../controllers/autoscaler/operator/target';
import type { Material } from './gather';
import { textAt, titleOf, type Pasted } from './objects';
import type { ImportReport } from './report';
import type { Settings } from './settings';

// What the input refers to, but does not hold.

function cluster(name: string, namespace: string | undefined): Pasted {
  return { apiVersion: `${CAPI_GROUP}/v1beta1`, kind: 'Cluster', metadata: { name, namespace }, spec: {} };
}

function hostedCluster(name: string, namespace: string | undefined, { platform, versions }: Settings): Pasted {
  return hostedClusterManifest(name, namespace ?? 'clusters', platform, versions.openshift) as unknown as Pasted;
}

function infraTemplate(kind: string, name: string, namespace: string | undefined, { platform }: Settings): Pasted {
  const { templates, typeField } = INFRA_PROVIDERS[platform];
  const known = templates.kind === kind;
  const spec = { template: { spec: known ? { [typeField]: PLATFORMS[platform].workerType } : {} } };
  return {
    apiVersion: known ? templates.apiVersion : `${INFRA_GROUP}/v1beta1`,
    kind,
    metadata: { name, namespace },
    spec,
  };
}

function referencesOf(object: Pasted, settings: Settings): Pasted[] {
  const { namespace } = object.metadata;
  const clusterName = textAt(object, 'spec.clusterName');
  if (!clusterName) return [];
  if (object.kind === 'NodePool') return [hostedCluster(clusterName, namespace, settings)];
  const [kind, name] = ['kind', 'name'].map((field): string | undefined =>
    textAt(object, `spec.template.spec.infrastructureRef.${field}`),
  );
  return [cluster(clusterName, namespace), ...(kind && name ? [infraTemplate(kind, name, namespace, settings)] : [])];
}

function flagOf(command: string, flag: string): string | undefined {
  return new RegExp(`\\s${flag}[ =]['"]?([a-z0-9][a-z0-9.-]*)`).exec(command)?.[1];
}

/** Objects to create along with the user's. */
export function missingObjects(
  { objects, files, commands }: Material,
  settings: Settings,
  report: ImportReport,
): Pasted[] {
  const given = [...objects, ...[...files.values()].flat()];
  const typed = commands.map(({ text }): string => text).join('\n');
  const forPools = commands.flatMap(({ text }): Pasted[] => {
    const name = /create\s+nodepool/.test(text) ? flagOf(text, '--cluster-name') : undefined;
    return name ? [hostedCluster(name, flagOf(text, '--namespace'), settings)] : [];
  });
  const forMirrors =
    settings.bare && settings.cluster === 'openshift-tech-preview' ? [cluster(CLUSTER_NAME, CAPI_NAMESPACE)] : [];
  const present = new Set([
    ...given.map(titleOf),
    ...(settings.bare ? [] : [`Cluster ${CLUSTER_NAME}`]),
    ...(settings.cluster === 'hypershift' && !settings.bare ? [`HostedCluster ${CLUSTER_NAME}`] : []),
  ]);
  const supplied = [...given.flatMap((object): Pasted[] => referencesOf(object, settings)), ...forPools].filter(
    (wanted): boolean => {
      const title = titleOf(wanted);
      if (
        present.has(title) ||
        (typed.includes(`kind: ${wanted.kind}\n`) && typed.includes(`name: ${wanted.metadata.name}\n`))
      )
        return false;
      present.add(title);
      report.assumed.push(`${title} is referred to but missing, and was supplied with defaults.`);
      return true;
    },
  );
  noteAbsent(given, present, report);
  return [...supplied, ...forMirrors.filter((wanted): boolean => !present.has(titleOf(wanted)))];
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
    const bootstrap = ['kind', 'name']
      .map((field): string => textAt(object, `spec.template.spec.bootstrap.configRef.${field}`) ?? '')
      .join(' ')
      .trim();
    if (bootstrap) note(bootstrap, `${bootstrap} is taken to be there and ready: bootstrap is not simulated.`);
  }
}

/** Commands that create the Machine API sets which a pasted table lists, and which nothing else creates. */
export function setsInTables(
  { objects, files, commands }: Material,
  settings: Settings,
  report: ImportReport,
): string[] {
  const sets = [...objects, ...[...files.values()].flat()].filter(
    ({ apiVersion, kind }): boolean => kind === 'MachineSet' && groupOf(apiVersion) === MAPI_GROUP,
  );
  const known = new Set(sets.map(({ metadata }): string | undefined => metadata.name));
  return commands.flatMap(({ output }, index): string[] => {
    if (!/^NAME +DESIRED +CURRENT +READY +AVAILABLE +AGE/.test(output.trimStart())) return [];
    const earlier = commands.slice(0, index).filter(({ text }): boolean => /\b(create|apply)\b/.test(text));
    return [...output.matchAll(/^([a-z0-9][a-z0-9.-]*) +(\d+)\b/gm)].flatMap(([, name = '', replicas]): string[] => {
      const made = earlier.some((command): boolean =>
        `${command.text}\n${command.output} `.split(/[\s/"']/).includes(name),
      );
      if (known.has(name) || made || (!settings.bare && name.startsWith(`${CLUSTER_NAME}-worker-`))) return [];
      known.add(name);
      report.assumed.push(
        `MachineSet ${name} is listed in the output but has no manifest, and was supplied with defaults.`,
      );
      return [newGroup('machinesets.machine.openshift.io', name, Number(replicas)) as string];
    });
  });
}

const GENERATORS: Record<string, string> = {
  'machinesets.machine.openshift.io': 'machineset NAME --api machine',
  'machinesets.cluster.x-k8s.io': 'machineset NAME --api cluster',
  'machinedeployments.cluster.x-k8s.io': 'machinedeployment NAME',
  'nodepools.hypershift.openshift.io': 'nodepool NAME',
};

/** The command that makes a group of machines of a kind, if there is one. `name` must be a valid object name. */
export function newGroup(kindId: string, name: string, replicas: number, namespace?: string): string | undefined {
  const generator = GENERATORS[kindId]?.replace('NAME', name);
  const home = namespace ?? (kindId.endsWith(MAPI_GROUP) ? MAPI_NAMESPACE : undefined);
  return generator && `sim new ${generator} --replicas ${replicas}${home ? ` -n ${home}` : ''} | oc apply -f -`;
}
