import jsonPatch, { type Operation } from 'fast-json-patch';
import { ApiError } from '../errors';
import { fieldsOf, isJsonObject, mergePatch, type JsonObject } from '../merge-patch';

export type PatchType = 'merge' | 'json' | 'strategic';

/** The `patchMergeKey` of the lists in k8s.io/api v0.36 that the playground's kinds have. Other lists are replaced. */
const MERGE_KEYS = new Map(
  Object.entries({
    containers: 'name',
    initContainers: 'name',
    env: 'name',
    volumes: 'name',
    imagePullSecrets: 'name',
    volumeMounts: 'mountPath',
    ports: 'containerPort',
    conditions: 'type',
    addresses: 'type',
    ownerReferences: 'uid',
    topologySpreadConstraints: 'topologyKey',
  }),
);

/** Each `copy` can double an object. */
const MAX_COPIES = 8;
const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];

function undecodable(patch: unknown, goType: string): ApiError {
  const found = Array.isArray(patch) ? 'array' : typeof patch;
  return new ApiError(
    'BadRequest',
    `error decoding patch: json: cannot unmarshal ${found} into Go value of type ${goType}`,
  );
}

/** Throws `ApiError` if the patch does not fit. */
export function applyPatch(target: object, type: PatchType, patch: unknown): JsonObject {
  if (type === 'json') return applyOperations(target, patch);
  if (!isJsonObject(patch)) throw undecodable(patch, 'map[string]interface {}');
  return fieldsOf(type === 'merge' ? mergePatch(target, patch) : strategicMerge(target, patch, ''));
}

function applyOperations(target: object, patch: unknown): JsonObject {
  if (!Array.isArray(patch) || !patch.every(isJsonObject)) throw undecodable(patch, '[]handlers.jsonPatchOp');
  const rejected = new ApiError('Invalid', 'the server rejected our request due to an error in our request');
  if (patch.some(({ op }) => !OPERATIONS.some((known) => known === op))) throw rejected;
  if (patch.filter(({ op }) => op === 'copy').length > MAX_COPIES) throw rejected;
  let result: unknown = JSON.parse(JSON.stringify(target));
  try {
    for (const operation of structuredClone(patch) as unknown as Operation[]) {
      // The server's library lets `replace` set a key that an object lacks.
      const sets = operation.op === 'replace' && !/\/(\d+|-)$/.test(operation.path);
      result = jsonPatch.applyOperation(result, sets ? { ...operation, op: 'add' } : operation, true).newDocument;
    }
  } catch {
    throw rejected;
  }
  if (!isJsonObject(result)) throw rejected;
  return result;
}

function strategicMerge(target: unknown, patch: unknown, field: string): unknown {
  if (Array.isArray(patch)) return mergeList(Array.isArray(target) ? target : [], patch, field);
  if (!isJsonObject(patch)) return patch;
  const merged: JsonObject = isJsonObject(target) && patch.$patch !== 'replace' ? { ...target } : {};
  for (const [key, change] of Object.entries(patch)) {
    if (key.startsWith('$') || key === '__proto__') continue;
    if (change === null || (isJsonObject(change) && change.$patch === 'delete')) Reflect.deleteProperty(merged, key);
    else merged[key] = strategicMerge(merged[key], change, key);
  }
  return merged;
}

function mergeList(target: unknown[], patch: unknown[], field: string): unknown[] {
  if (field === 'finalizers') return [...new Set([...patch, ...target])];
  const key = MERGE_KEYS.get(field);
  if (!key || !patch.every(isJsonObject)) return patch;
  const items = patch.filter((item) => item.$patch !== 'replace');
  if (items.length < patch.length) return items;
  let merged = target;
  const added: unknown[] = [];
  for (const item of items) {
    if (item[key] === undefined)
      throw new ApiError('BadRequest', `an item of ${field} does not contain declared merge key: ${key}`);
    const at = merged.findIndex((existing) => fieldsOf(existing)[key] === item[key]);
    if (item.$patch === 'delete') merged = merged.filter((_, index) => index !== at);
    else if (at < 0) added.push(strategicMerge({}, item, ''));
    else merged = merged.with(at, strategicMerge(merged[at], item, ''));
  }
  return [...added, ...merged];
}

/** The merge patch that removes what `before` has and `after` lacks. */
export function removalsBetween(before: unknown, after: unknown): JsonObject {
  const removals: JsonObject = {};
  if (!isJsonObject(before) || !isJsonObject(after)) return removals;
  for (const key in before) {
    const nested = removalsBetween(before[key], after[key]);
    if (after[key] === undefined) removals[key] = null;
    else if (Object.keys(nested).length > 0) removals[key] = nested;
  }
  return removals;
}
