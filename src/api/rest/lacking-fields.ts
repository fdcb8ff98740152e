import type { Profile } from '../../versions/profile';
import type { Kind } from '../kind';
import { isJsonObject } from '../merge-patch';

/** Whether there is a value at a path. A list stands for each of its items. */
function has(value: unknown, [field, ...rest]: string[]): boolean {
  if (field === undefined) return value !== undefined && value !== null;
  if (Array.isArray(value)) return value.some((item) => has(item, [field, ...rest]));
  return isJsonObject(value) && has(value[field], rest);
}

/** A sentence for each field of an object that its release does not have. */
export function lackingFields({ kind, group }: Kind, object: object, profile: Profile): string[] {
  return profile
    .lacking(`${kind}.${group}`, (path) => has(object, path.split('.')))
    .map((path) => `This release's ${kind} has no ${path}. A real cluster would refuse or drop that field.`);
}
