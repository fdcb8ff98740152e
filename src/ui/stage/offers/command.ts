import { MAIN_SERVER } from '../../../api/key';
import type { KubeObject } from '../../../api/object';
import { commandLine } from '../../../shell/typing';
import { resourceOf } from '../model/objects';

function contextFlag(server: string): string[] {
  return server === MAIN_SERVER ? [] : ['--context', server];
}

/** `oc VERB RESOURCE NAME -n NAMESPACE …`. It names all, so it means the same in any project and any cluster. */
export function oc(verb: string, object: KubeObject, flags: string[], server: string = MAIN_SERVER): string {
  const { name, namespace } = object.metadata;
  return commandLine(
    'oc',
    ...contextFlag(server),
    verb,
    resourceOf(object),
    name,
    ...(namespace ? ['-n', namespace] : []),
    ...flags,
  );
}

export function mergePatch(object: KubeObject, patch: object): string {
  return oc('patch', object, ['--type=merge', '-p', JSON.stringify(patch)]);
}

export function apply(manifest: object, server: string = MAIN_SERVER): string {
  return `${commandLine('echo', JSON.stringify(manifest))} | ${commandLine('oc', ...contextFlag(server), 'apply', '-f', '-')}`;
}

/** `{a: {b: value}}` for the path `a.b`. */
export function nested(path: string, value: unknown): object {
  return path.split('.').reduceRight((inner, field): object => ({ [field]: inner }), value) as object;
}
