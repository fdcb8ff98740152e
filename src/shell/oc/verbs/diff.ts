import { structuredPatch } from 'diff';
import { Secrets } from '../../../api/kinds/core';
import { fieldsOf, mergePatch, valueAt } from '../../../api/merge-patch';
import { LAST_APPLIED } from '../../../api/metadata';
import { annotationOf, isDeleting, type KubeObject } from '../../../api/object';
import { compareText } from '../../../engine/order';
import type { Verb } from '../../command';
import { fail, Failure } from '../../failure';
import type { Arguments } from '../../flags';
import type { Invocation } from '../../invocation';
import { toYaml } from '../../serialize';
import { FILE_FLAGS, readObjects, type FileObject } from '../files';
import { applied } from '../last-applied';
import { lookUp } from '../targets';
import { send } from '../writer';

// k8s.io/kubectl v0.34, pkg/cmd/diff/diff.go. It writes a file for each object into two folders, and runs `diff -u -N`.

interface Versions {
  file: string;
  live: string;
  merged: string;
}

/** Of a Secret, only which keys change is shown. */
function masked(object: KubeObject, other: KubeObject | undefined, when: 'before' | 'after'): KubeObject {
  const others = fieldsOf(valueAt(other, 'data'));
  const masks = Object.entries(fieldsOf(valueAt(object, 'data'))).map(([key, value]) => [
    key,
    Object.hasOwn(others, key) && others[key] !== value ? `*** (${when})` : '***',
  ]);
  return masks.length > 0 ? mergePatch(object, { data: Object.fromEntries(masks) }) : object;
}

function versionsOf(call: Invocation, args: Arguments, item: FileObject): Versions {
  const { kind, version, namespace = '', name, manifest } = item;
  if (!name) fail('resource name may not be empty');
  const live = lookUp(call, args, item)[0]?.object;
  const merged = send(call, item, { dryRun: true, validation: 'warn' }, (endpoint) => {
    if (!live) return endpoint.create(manifest);
    // Unlike an apply, it leaves the record of the last one as it is.
    const annotations = { [LAST_APPLIED]: annotationOf(live, LAST_APPLIED) ?? null };
    return endpoint.replace(live, mergePatch(applied(live, manifest), { metadata: { annotations } }));
  });
  if (live && isDeleting(live))
    call.warn(`Warning: Detected changes to resource ${name} which is currently being deleted.`);
  const isSecret = kind.id === Secrets.id;
  return {
    file: [...(kind.group ? [kind.group] : []), version.name, kind.kind, namespace, name].join('.'),
    live: live ? toYaml(isSecret ? masked(live, merged, 'before') : live) : '',
    merged: toYaml(isSecret ? masked(merged, live, 'after') : merged),
  };
}

/** An empty range is named by the line before it. */
function rangeOf(start: number, lines: number): string {
  return lines === 1 ? String(start) : `${lines === 0 ? start - 1 : start},${lines}`;
}

function diffLines({ file, live, merged }: Versions, timestamp: string): string[] {
  const [from, to] = [`/tmp/LIVE-1/${file}`, `/tmp/MERGED-1/${file}`];
  const time = `${timestamp.slice(0, 19).replace('T', ' ')}.000000000 +0000`;
  return [
    `diff -u -N ${from} ${to}`,
    `--- ${from}\t${time}`,
    `+++ ${to}\t${time}`,
    ...structuredPatch('', '', live, merged, '', '', { context: 3 }).hunks.flatMap((hunk) => [
      `@@ -${rangeOf(hunk.oldStart, hunk.oldLines)} +${rangeOf(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ]),
  ];
}

export default {
  name: 'diff',
  usage: '-f FILE',
  summary: 'Show what apply would change. It exits with 1 if there is any change, and with 2 on an error.',
  errorCode: 2,
  flags: {
    ...FILE_FLAGS,
    'server-side': { type: 'boolean', inert: true, help: 'Track which writer owns each field.' },
    'force-conflicts': { type: 'boolean', inert: true, help: 'Take fields over from other writers.' },
    'field-manager': { type: 'string', inert: true, help: 'Who owns the fields.' },
    'show-managed-fields': { type: 'boolean', inert: true, help: 'Show who owns each field.' },
  },
  async run(call, args): Promise<void> {
    if (args.positionals.length > 0) fail(`Unexpected args: [${args.positionals.join(' ')}]`);
    if (call.variable('KUBECTL_EXTERNAL_DIFF')) call.notice('KUBECTL_EXTERNAL_DIFF has no effect here.');
    const items = await readObjects(call, args, 'diff');
    // What could not be read has been reported, and leaves nothing to show.
    if (call.exitCode !== 0) throw new Failure('');
    const changed = items.map((item) => versionsOf(call, args, item)).filter(({ live, merged }) => live !== merged);
    for (const versions of changed.sort((a, b) => compareText(a.file, b.file)))
      call.print(diffLines(versions, call.world.engine.clock.timestamp()).join('\n'));
    if (changed.length > 0) call.exitCode = 1;
  },
} satisfies Verb;
