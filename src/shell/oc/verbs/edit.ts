import type { Verb } from '../../command';
import { fail } from '../../failure';
import { FILE_FLAGS, parseFile } from '../files';
import { toYaml } from '../../serialize';
import { findTargets } from '../targets';
import { VALIDATE_FLAGS, Writer } from '../writer';

const SCRATCH_FILE = '/tmp/oc-edit.yaml';

export default {
  name: 'edit',
  usage: 'TYPE NAME… | TYPE/NAME…',
  summary: "Change objects with the command in KUBE_EDITOR or EDITOR, such as sed -i, or in the page's editor.",
  completes: 'objects',
  flags: { ...FILE_FLAGS, ...VALIDATE_FLAGS },
  async run(call, args): Promise<void> {
    const targets = await findTargets(call, args);
    const editor =
      call.variable('KUBE_EDITOR') ||
      call.variable('EDITOR') ||
      fail(
        `oc edit opens in the page's editor. In a script, use oc patch, or set KUBE_EDITOR to a command such as "sed -i s/old/new/".`,
      );
    const writer = new Writer(call, args, 'strict');
    for (const target of targets) {
      const before = toYaml(target.object);
      await call.writeFile(SCRATCH_FILE, before);
      const { exitCode, stderr } = await call.execute(`${editor} ${SCRATCH_FILE}`);
      call.stderr += stderr;
      if (exitCode !== 0) fail(`there was a problem with the editor "${editor}"`);
      const after = await call.readFile(SCRATCH_FILE);
      const [edited] = parseFile(after, SCRATCH_FILE);
      if (after === before || !edited) call.warn('Edit cancelled, no changes made.');
      else
        writer.done(
          target,
          writer.send(target, (endpoint) => endpoint.replace(target.object, edited)),
          'edited',
        );
    }
  },
} satisfies Verb;
