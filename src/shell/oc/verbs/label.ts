import { labelValueProblem } from '../../../api/metadata';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { changeMetadata, METADATA_FLAGS } from '../metadata-verb';

export default {
  name: 'label',
  usage: 'TYPE NAME… KEY=VALUE… KEY-…',
  summary: 'Set or remove labels.',
  completes: 'objects',
  flags: METADATA_FLAGS,
  run: (call, args) =>
    changeMetadata(call, args, {
      field: 'labels',
      noun: 'label',
      checkValue(pair, value): void {
        const problem = labelValueProblem(value);
        if (problem) fail(`invalid label value: "${pair}": ${problem}`);
      },
      refusal: (clashes) => `${clashes[0]}, and --overwrite is false`,
      outcome(before, changes): string {
        const removals = [...changes.keys()].filter((key) => changes.get(key) === null);
        for (const key of removals) if (before?.[key] === undefined) call.print(`label "${key}" not found.`);
        if (removals.some((key) => before?.[key] !== undefined)) return 'unlabeled';
        const same = before && [...changes].every(([key, value]) => (before[key] ?? null) === value);
        return same ? 'not labeled' : 'labeled';
      },
    }),
} satisfies Verb;
