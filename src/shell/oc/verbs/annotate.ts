import type { Verb } from '../../command';
import { changeMetadata, METADATA_FLAGS } from '../metadata-verb';

export default {
  name: 'annotate',
  usage: 'TYPE NAME… KEY=VALUE… KEY-…',
  summary: 'Set or remove annotations.',
  completes: 'objects',
  flags: METADATA_FLAGS,
  run: (call, args) =>
    changeMetadata(call, args, {
      field: 'annotations',
      noun: 'annotation',
      refusal: (clashes) =>
        `--overwrite is false but found the following declared annotation(s): ${clashes.join('; ')}`,
      outcome: () => 'annotated',
    }),
} satisfies Verb;
