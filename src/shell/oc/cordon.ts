import { mergePatch } from '../../api/merge-patch';
import type { Node } from '../../api/kinds/node';
import type { Verb } from '../command';
import { fail } from '../failure';
import type { Arguments, Flags } from '../flags';
import type { Invocation } from '../invocation';
import { findTargets, SELECTOR_FLAGS, type Target } from './targets';
import { WRITE_FLAGS, Writer } from './writer';

export const NODE_FLAGS: Flags = { ...SELECTOR_FLAGS, ...WRITE_FLAGS };

/** Reads `NODE…`, `node/NODE…` or a selector. */
export function findNodes(call: Invocation, args: Arguments): Promise<Target[]> {
  const names = args.positionals.map((word) => word.replace(/^(no|nodes?)\//, ''));
  if (names.length === 0 && !args.has('selector')) fail('name a Node, or select some with -l');
  return findTargets(call, args, ['nodes', ...names]);
}

export function setCordon(writer: Writer, target: Target, cordoned: boolean): void {
  const outcome = cordoned ? 'cordoned' : 'uncordoned';
  const node: Node = target.object;
  if ((node.spec?.unschedulable ?? false) === cordoned) return writer.done(target, node, `already ${outcome}`);
  const patch = { spec: { unschedulable: cordoned || null } };
  const result =
    writer.dryRun === 'client'
      ? mergePatch(node, patch)
      : writer.send(target, (endpoint) => endpoint.patch(node, 'merge', patch));
  writer.done(target, result, outcome);
}

export function cordonVerb(name: 'cordon' | 'uncordon', summary: string): Verb {
  return {
    name,
    aliases: [`adm ${name}`],
    usage: 'NODE…',
    summary,
    completes: 'nodes',
    flags: NODE_FLAGS,
    async run(call, args): Promise<void> {
      const writer = new Writer(call, args);
      for (const target of await findNodes(call, args)) setCordon(writer, target, name === 'cordon');
    },
  };
}
