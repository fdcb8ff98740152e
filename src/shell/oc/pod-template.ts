import { mergePatch, valueAt } from '../../api/merge-patch';
import { fail } from '../failure';
import type { Arguments } from '../flags';
import type { Invocation } from '../invocation';
import { findTargets, titleOf } from './targets';
import { Writer } from './writer';

export interface Container {
  name: string;
  image?: string;
  env?: { name: string; value?: string }[];
}

interface Containers {
  containers: Container[];
  initContainers?: Container[];
}

const POD_SPEC_PATHS = ['spec.template.spec', 'spec.jobTemplate.spec.template.spec', 'spec'];

/** What the `set` verbs share. As kubectl does, it says nothing of an object that `change` leaves as it was. */
export async function changeContainers(
  call: Invocation,
  args: Arguments,
  names: readonly string[],
  outcome: string,
  change: (pod: Containers) => Containers,
): Promise<void> {
  const writer = new Writer(call, args);
  for (const target of await findTargets(call, args, names))
    call.attempt(() => {
      const { object } = target;
      const path =
        POD_SPEC_PATHS.find((one) => Array.isArray(valueAt(object, `${one}.containers`))) ??
        fail(`${titleOf(target)} is not a pod, and has no pod template`);
      const changed: object = change(valueAt(object, path) as Containers);
      const patch = path.split('.').reduceRight((inner, key) => ({ [key]: inner }), changed);
      const local = mergePatch(object, patch);
      if (local === object) return;
      const result =
        writer.dryRun === 'client' ? local : writer.send(target, (endpoint) => endpoint.patch(object, 'merge', patch));
      writer.done(target, result, outcome);
    });
}
