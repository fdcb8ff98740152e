import { ApiError } from '../../../api/errors';
import { sameJson } from '../../../api/merge-patch';
import { subresourceOf } from '../../../api/rest/endpoint';
import { applyPatch } from '../../../api/rest/patches';
import { apiVersionOfResource } from '../../../api/rest/resource';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { ManifestError, readDocuments } from '../../manifests';
import { asTyped } from '../../typing';
import { FILE_FLAGS } from '../files';
import { findTargets } from '../targets';
import { PATCH_TYPES, SUBRESOURCE_FLAGS, subresourceFlag, WRITE_FLAGS, Writer } from '../writer';

/** kubectl sends text that begins with a brace as it is, and reads any other as YAML. */
function readPatch(typed: string): unknown {
  const text = asTyped(typed).trim();
  if (text.startsWith('{')) {
    try {
      JSON.parse(text);
    } catch {
      const unclosed = text.split(/[{[]/).length > text.split(/[}\]]/).length;
      const cause = unclosed ? 'unexpected end of JSON input' : 'invalid character: it is not JSON';
      throw new ApiError('BadRequest', `error decoding patch: ${cause}`);
    }
  }
  try {
    return readDocuments(text)[0]?.value;
  } catch (error) {
    if (!(error instanceof ManifestError)) throw error;
    return fail(`unable to parse ${JSON.stringify(text)}: yaml: ${error.message}`);
  }
}

export default {
  name: 'patch',
  usage: 'TYPE NAME --type=merge -p PATCH',
  summary: 'Change fields of an object.',
  completes: 'objects',
  flags: {
    ...FILE_FLAGS,
    ...WRITE_FLAGS,
    ...SUBRESOURCE_FLAGS,
    patch: { type: 'string', short: 'p', help: 'The patch, as JSON or YAML.' },
    'patch-file': { type: 'string', help: 'A file that holds the patch.' },
    type: { type: 'string', choices: PATCH_TYPES, help: 'Custom resources need json or merge.' },
  },
  async run(call, args): Promise<void> {
    const file = args.string('patch-file');
    const text = file ? await call.readFile(file) : args.string('patch');
    const patch = readPatch(text || fail('must specify --patch or --patch-file containing the contents of the patch'));
    const type = args.choice('type', PATCH_TYPES) ?? 'strategic';
    const subresource = subresourceFlag(args);
    const writer = new Writer(call, args);
    const local = writer.dryRun === 'client';
    for (const target of await findTargets(call, args)) {
      const { kind, object } = target;
      if (
        type === 'strategic' &&
        !kind.builtIn &&
        subresource !== 'scale' &&
        !(kind.inert && !kind.group.includes('.'))
      )
        fail(
          `application/strategic-merge-patch+json is not supported by ${apiVersionOfResource(target)}, Kind=${kind.kind}: the body of the request was in an unknown format - accepted media types include: application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml`,
        );
      const before = subresourceOf(target, object, subresource);
      const result = local
        ? { metadata: object.metadata, ...applyPatch(before, type, patch) }
        : writer.send(target, (endpoint) => endpoint.patch(object, type, patch, subresource));
      writer.done(target, result, sameJson(result, before) ? 'patched (no change)' : 'patched', '');
    }
  },
} satisfies Verb;
