import type { Kind } from '../api/kind';
import { newCatalog } from '../controllers/registry';
import { isInfraMachineKind, isInfraTemplateKind } from '../controllers/cluster-api/api/infrastructure';
import { isJsonObject, mergePatch, valueAt } from '../api/merge-patch';
import { LAST_APPLIED } from '../api/metadata';
import { groupOf, type KubeObject } from '../api/object';
import { ManifestError, readManifests, type TypedManifest } from '../shell/manifests';
import { BadInput } from '../scenario/problem';
import { isInMustGather } from './must-gather';
import type { Excerpt } from './report';
import { trimmed } from './trim';

/** A manifest as the user has it, in any API version. */
export type Pasted = TypedManifest;

const TIME_FIELD =
  /(?<=(?:Timestamp|Time|lastUpdated)"?: ?["']?)\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)/g;

/** Tools that rewrite YAML spell times in their own way. Kubernetes has one. */
function inUtc(time: string): string {
  const date = new Date(time.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'));
  return Number.isNaN(date.getTime()) ? time : `${date.toISOString().slice(0, 19)}Z`;
}

function badInput(excerpt: Excerpt, offset: number, message: string): BadInput {
  return new BadInput([{ message: `${excerpt.source}: ${message}`, line: excerpt.line + offset - 1 }]);
}

/** The YAML parser needs about a hundred times a text's size in memory, so a dump larger than this is read an object at a time. */
const WHOLE_BYTES = 500_000;

function inParts(whole: Excerpt): Excerpt[] {
  if (whole.text.length <= WHOLE_BYTES || /^\s*[{[]/.test(whole.text)) return [whole];
  let { line } = whole;
  // The items of a typed list, such as a PodList, may leave out their type.
  const [, version] = /^(apiVersion: .*\n)(?=items:|kind: \w+List$)/m.exec(whole.text) ?? [];
  const [, kind] = /^kind: (\w+)List$/m.exec(whole.text) ?? [];
  const typed = (item: string): string =>
    kind && version && !/^kind:/m.test(item) ? `${item}${version}kind: ${kind}\n` : item;
  return whole.text.split(/^(?=---|- )/m).flatMap((part): Excerpt[] => {
    const start = line;
    line += part.split('\n').length - 1;
    // What stands around a List's items is the List itself.
    if (!part.startsWith('- ')) return /^items:\s*$/m.test(part) ? [] : [{ ...whole, line: start, text: part }];
    const item = part.slice(0, /^[a-z]/m.exec(part)?.index);
    return [{ ...whole, line: start, text: typed(item.replace(/^[- ] /gm, '')) }];
  });
}

/** The objects in an excerpt, without the noise of `oc get`. Throws `BadInput`. */
export function objectsIn(excerpt: Excerpt): Pasted[] {
  const parts = inParts({ ...excerpt, text: excerpt.text.replace(TIME_FIELD, inUtc) });
  const objects = parts.flatMap(objectsInPart);
  return isInMustGather(excerpt.source) ? objects.flatMap((object) => trimmed(object) ?? []) : objects;
}

function objectsInPart(excerpt: Excerpt): Pasted[] {
  const { text } = excerpt;
  try {
    // A JSON array of objects, as `jq .items` prints it.
    return readManifests(/^\s*\[/.test(text) ? `{"kind":"List","items":${text}}` : text).map(
      ({ value, line }): Pasted => {
        const missing = ['apiVersion', 'kind'].find((field) => typeof value[field] !== 'string');
        if (missing)
          throw badInput(excerpt, line, `an object has no ${missing}. Paste the whole of \`oc get -o yaml\`.`);
        const meant = misspelledKind(String(value.apiVersion), String(value.kind));
        if (meant) throw badInput(excerpt, line, `there is no kind ${JSON.stringify(value.kind)}. Write "${meant}".`);
        const metadata = isJsonObject(value.metadata) ? value.metadata : {};
        const noise = {
          managedFields: null,
          resourceVersion: null,
          selfLink: null,
          ...(isJsonObject(metadata.annotations) && { annotations: { [LAST_APPLIED]: null } }),
        };
        return { ...value, metadata: mergePatch(metadata, noise) } as Pasted;
      },
    );
  } catch (error) {
    if (error instanceof ManifestError) throw badInput(excerpt, error.line, error.problem);
    throw error;
  }
}

const CATALOG = newCatalog();

/** The kind of the same API group that differs only in case, spaces or punctuation. */
function misspelledKind(apiVersion: string, typed: string): string | undefined {
  if (CATALOG.of({ apiVersion, kind: typed })) return undefined;
  const folded = (kind: string): string => kind.normalize('NFKC').toLowerCase().replace(/\W/g, '');
  return CATALOG.all().find(({ group, kind }) => group === groupOf(apiVersion) && folded(kind) === folded(typed))?.kind;
}

/** Why objects of a kind that is not modelled are left out. */
export function whyUnmodelled({ apiVersion, kind }: Pasted): string {
  if (kind === 'Secret') return 'its data is left out';
  if (kind === 'Namespace') return 'namespaces are made as needed';
  const inOtherGroup = !CATALOG.of({ apiVersion, kind }) && CATALOG.all().some((known) => known.kind === kind);
  return `nothing simulates it${inOtherGroup ? ` under apiVersion ${apiVersion}` : ''}`;
}

/** Whether anything in the playground would read it. */
export function isModelled(object: Pasted): boolean {
  if (object.kind === 'ConfigMap') return object.metadata.name === 'cluster-autoscaler-priority-expander';
  if (['Secret', 'Namespace', 'Event'].includes(object.kind)) return false;
  const kind = CATALOG.of(object) ?? newCatalog().ensure(object);
  return !(kind.inert ?? kind.partial) || isInfraMachineKind(kind) || isInfraTemplateKind(kind);
}

export function isClusterScoped(object: Pasted): boolean {
  return CATALOG.of(object)?.clusterScoped === true;
}

/** It was read from a cluster, and so has an age and a state to keep. */
export function isLive({ metadata }: Pasted): boolean {
  return typeof metadata.creationTimestamp === 'string';
}

export function titleOf({ kind, metadata }: Pasted): string {
  return `${kind} ${metadata.name ?? `${metadata.generateName ?? ''}…`}`;
}

export function identityOf({ apiVersion, kind, metadata }: Pasted): string {
  return [apiVersion.replace(/\/?v\d\w*$/, ''), kind, metadata.namespace, metadata.name ?? metadata.generateName].join(
    '/',
  );
}

/** A manifest of the playground's own making, as if it had been pasted: without the fields that are undefined. */
export function asPasted(
  { apiVersion, kind }: Pick<Kind, 'apiVersion' | 'kind'>,
  manifest: Partial<Record<'metadata' | 'spec' | 'status', object>>,
): Pasted {
  return mergePatch<Pasted>({ apiVersion, kind, metadata: {} }, manifest);
}

/** A pasted object, taken at its word to be of a kind. Only the server checks its fields. */
export function takenAs<T extends KubeObject>(object: Pasted): T {
  return mergePatch({ spec: {} } as T, object);
}

/** The text at a dotted path, if there is any. */
export function textAt(object: unknown, path: string): string | undefined {
  const value = valueAt(object, path);
  return typeof value === 'string' ? value : undefined;
}
