import { MAIN_SERVER } from '../../../api/key';
import type { Resource } from '../../../model/resource';
import { commandLine } from '../../../shell/typing';

type Target = Pick<Resource, 'kind' | 'object'>;

function contextFlag(server: string): string[] {
  return server === MAIN_SERVER ? [] : ['--context', server];
}

/** `oc VERB RESOURCE NAME -n NAMESPACE …`. It names all, so it means the same in any project and any cluster. */
export function oc(verb: string, { kind, object }: Target, flags: string[], server: string = MAIN_SERVER): string {
  const { name, namespace } = object.metadata;
  return commandLine(
    'oc',
    ...contextFlag(server),
    verb,
    kind.id,
    name,
    ...(namespace ? ['-n', namespace] : []),
    ...flags,
  );
}

export function mergePatch(target: Target, patch: object): string {
  return oc('patch', target, ['--type=merge', '-p', JSON.stringify(patch)]);
}

export function apply(manifest: object, server: string = MAIN_SERVER): string {
  return `${commandLine('echo', JSON.stringify(manifest))} | ${commandLine('oc', ...contextFlag(server), 'apply', '-f', '-')}`;
}
