import { ignoring } from '../../../api/errors';
import { keyFor } from '../../../api/key';
import { ConfigMaps, type ConfigMap } from '../../../api/kinds/core';
import { sameJson } from '../../../api/merge-patch';
import { nameOf, type Manifest } from '../../../api/object';
import type { Index } from '../../../api/table';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { MIRRORED_CONFIG, NODE_POOL_KEY } from '../api/names';
import { KUBELET_CONFIG, ownDocuments, RUNTIME_CONFIG, tunesNodes, tuningConfigs, unregistered } from './config';
import { MIRROR_KEPT } from './rules';
import { mirroredConfigKinds, mirroredConfigsMutable, mirrorTripsOnImageConfigs } from './switches';
import type { MirrorChange, Start, Work } from './work';

// nto.go, BuildMirrorConfigs and reconcileMirroredConfigs: the copies of a pool's configs that node tuning reads.

const MIRRORED = { none: [], containerRuntime: [RUNTIME_CONFIG], alsoKubelet: [RUNTIME_CONFIG, KUBELET_CONFIG] };

const byMirroringPool: Index = ({ metadata: { namespace, labels } }): string[] =>
  labels?.[MIRRORED_CONFIG] === undefined ? [] : [`${namespace}/${labels[NODE_POOL_KEY]}`];

export function mirrorsOf({ pool, namespace }: Start, { view }: Reconcile): ConfigMap[] {
  return view.lookup(ConfigMaps, byMirroringPool, `${namespace}/${nameOf(pool)}`);
}

function mirroredTypes(start: Start, reconcile: Reconcile): string[] {
  return start.pool.spec.config?.length && tunesNodes(start, reconcile)
    ? MIRRORED[reconcile.switchValue(mirroredConfigKinds)]
    : [];
}

function wantedMirrors(start: Start, reconcile: Reconcile): Manifest<ConfigMap>[] {
  const { pool, namespace } = start;
  const types = mirroredTypes(start, reconcile);
  const originals = ownDocuments(start, reconcile).flatMap(({ map, type }) => (types.includes(type) ? map : []));
  return [...new Set(originals)].map((map) => ({
    metadata: {
      namespace,
      name: `${nameOf(map)}-${nameOf(pool)}`,
      labels: { [MIRRORED_CONFIG]: 'true', [NODE_POOL_KEY]: nameOf(pool) },
    },
    immutable: !reconcile.switchValue(mirroredConfigsMutable),
    data: map.data,
  }));
}

export function mirrorChanges(start: Start, reconcile: Reconcile): MirrorChange[] {
  const [existing, wanted] = [mirrorsOf(start, reconcile), wantedMirrors(start, reconcile)];
  const names = new Set([...existing, ...wanted].map(({ metadata }) => metadata.name ?? ''));
  return [...names]
    .map((name) => ({
      name,
      has: existing.find(({ metadata }) => metadata.name === name),
      wants: wanted.find(({ metadata }) => metadata.name === name),
    }))
    .filter(({ has, wants }) => !has || !wants || !sameJson(has.data, wants.data));
}

/** validateMirroredConfigs. Node tuning makes a KubeletConfig of a PerformanceProfile, and that counts too; its name here is a stand-in. */
function secondKubeletConfig(start: Start, reconcile: Reconcile): string | undefined {
  const types = mirroredTypes(start, reconcile);
  if (!types.includes(KUBELET_CONFIG)) return undefined;
  const own = ownDocuments(start, reconcile).filter(({ type }) => types.includes(type));
  const generated = tuningConfigs(start, reconcile).profiles > 0 ? [`nto-kc-${reconcile.name}`] : [];
  if (generated.length + own.filter(({ type }) => type === KUBELET_CONFIG).length < 2) return undefined;
  return `failed to validate mirrored configs: more than a single KubeletConfig ConfigMap is associated with NodePool ${reconcile.name}. please delete the redundant configs: NTO generated KubeletConfigs [${generated.join(' ')}] user provided KubeletConfigs [${own.map(({ map }) => nameOf(map)).join(' ')}]`;
}

function undecodable(start: Start, reconcile: Reconcile): string | undefined {
  const foreign = ownDocuments(start, reconcile).find(({ type }) => /^(config|operator)\.openshift\.io\//.test(type));
  return foreign && reconcile.switchValue(mirrorTripsOnImageConfigs)
    ? `configmap "${nameOf(foreign.map)}" yaml document failed validation: error decoding config: ${unregistered(foreign.manifest)}`
    : undefined;
}

/** What the API server answers to an update of an immutable copy. */
function frozenCopy(start: Start, reconcile: Reconcile): string | undefined {
  const frozen = mirrorChanges(start, reconcile).find(({ has, wants }) => has?.immutable && wants?.immutable);
  return (
    frozen &&
    `failed to reconcile mirrored ${start.namespace}/${frozen.name} ConfigMap: ConfigMap "${frozen.name}" is invalid: data: Forbidden: field is immutable when \`immutable\` is set`
  );
}

export function mirrorProblem(start: Start, reconcile: Reconcile): string | undefined {
  if (!start.pool.spec.config?.length) return undefined;
  return undecodable(start, reconcile) ?? secondKubeletConfig(start, reconcile) ?? frozenCopy(start, reconcile);
}

/** The problem as a condition gives it. That came with the copies of KubeletConfigs; before, only an Event told. */
export function reportedMirrorProblem(start: Start, reconcile: Reconcile): string | undefined {
  return mirroredTypes(start, reconcile).includes(KUBELET_CONFIG) ? mirrorProblem(start, reconcile) : undefined;
}

export function keepMirror({ staleMirrors, namespace }: Work, reconcile: Reconcile): void {
  const { name, has, wants } = required(staleMirrors.shift());
  const about = [keyFor(ConfigMaps, namespace, name)];
  reconcile.note(MIRROR_KEPT, { mirror: name, wanted: wants !== undefined }, { about });
  reconcile.write((client) => {
    if (!wants) return ignoring('NotFound', () => client.delete(ConfigMaps, required(has)));
    return has
      ? client.update(ConfigMaps, { ...has, data: wants.data, immutable: wants.immutable })
      : ignoring('AlreadyExists', () => client.create(ConfigMaps, wants));
  });
}
