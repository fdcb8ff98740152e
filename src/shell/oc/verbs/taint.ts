import { Nodes, type Node, type Taint } from '../../../api/kinds/node';
import { mergePatch } from '../../../api/merge-patch';
import { keyProblem, labelValueProblem } from '../../../api/metadata';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { splitAt } from '../../flags';
import { findTargets, TARGET_FLAGS } from '../targets';
import { WRITE_FLAGS, Writer } from '../writer';

const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

/** Reads `key[=value]:effect`. One to remove may leave out its effect. */
function parseTaint(spec: string, removing: boolean): Taint {
  const [pair, effect = ''] = splitAt(spec, ':');
  const [key, value] = splitAt(pair, '=');
  const problem = keyProblem(key) ?? labelValueProblem(value ?? '');
  if (problem || (!effect && !removing)) fail(`invalid taint spec: ${spec}${problem ? `, ${problem}` : ''}`);
  if (effect && !EFFECTS.includes(effect)) fail(`invalid taint effect: ${effect}, unsupported taint effect`);
  return { key, ...(value && { value }), effect };
}

function covers(pattern: Taint, { key, effect }: Taint): boolean {
  return pattern.key === key && (!pattern.effect || pattern.effect === effect);
}

function retaint(node: Node, added: Taint[], removed: Taint[], overwrite: boolean): Taint[] {
  const present = node.spec?.taints ?? [];
  const isPresent = (pattern: Taint): boolean => present.some((taint) => covers(pattern, taint));
  const clashes = added.filter(isPresent).map(({ key }) => key);
  if (clashes.length > 0 && !overwrite)
    fail(
      `node ${node.metadata.name} already has ${clashes.join(',')} taint(s) with same effect(s) and --overwrite is false`,
    );
  const absent = removed.find((pattern) => !isPresent(pattern));
  if (absent) fail(`taint "${absent.key}${absent.effect && `:${absent.effect}`}" not found`);
  return [...added, ...present.filter((taint) => ![...added, ...removed].some((pattern) => covers(pattern, taint)))];
}

export default {
  name: 'taint',
  aliases: ['adm taint'],
  usage: 'node NAME… KEY[=VALUE]:EFFECT… KEY[:EFFECT]-…',
  summary: "Add or remove a Node's taints.",
  completes: 'objects',
  flags: { ...TARGET_FLAGS, ...WRITE_FLAGS, overwrite: { type: 'boolean', help: 'Allow a taint to be replaced.' } },
  async run(call, args): Promise<void> {
    const isChange = (word: string): boolean => /[=:]|-$/.test(word);
    const specs = args.positionals.filter(isChange);
    if (specs.length === 0) fail('at least one taint update is required');
    const added = specs.filter((spec) => !spec.endsWith('-')).map((spec) => parseTaint(spec, false));
    const removed = specs.filter((spec) => spec.endsWith('-')).map((spec) => parseTaint(spec.slice(0, -1), true));
    const overwrite = args.boolean('overwrite');
    const outcome =
      overwrite || (added.length > 0 && removed.length > 0) ? 'modified' : added.length > 0 ? 'tainted' : 'untainted';
    const writer = new Writer(call, args);
    for (const target of await findTargets(
      call,
      args,
      args.positionals.filter((word) => !isChange(word)),
    )) {
      const { kind, object } = target;
      if (kind.id !== Nodes.id) fail(`invalid resource type ${kind.plural}, only node types are supported`);
      const taints = retaint(object, added, removed, overwrite);
      const patch = { spec: { taints: taints.length > 0 ? taints : null } };
      const result =
        writer.dryRun === 'client'
          ? mergePatch(object, patch)
          : writer.send(target, (endpoint) => endpoint.patch(object, 'merge', patch));
      writer.done(target, result, outcome);
    }
  },
} satisfies Verb;
