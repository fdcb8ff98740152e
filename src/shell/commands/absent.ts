import type { Command } from '../command';
import { Failure } from '../failure';

const NO_NETWORK = 'The playground has no network. Put the text under "files".';
const NO_CHANCE = 'Chance cannot be replayed. Use a fixed value, or metadata.generateName.';
const NO_EDITOR = 'Use sed -i, yq -i, or a here-document.';
const NO_CLOUD = 'Use sim instance or sim fail to act on the cloud.';

const ADVICE: Record<string, string> = {
  watch: 'Use oc get -w, or a loop with sleep.',
  trap: 'Put the clean-up in a later step.',
  yes: 'Nothing asks questions. For repeated lines, use seq or a loop.',
  bc: 'Use $((…)), awk or jq -n.',
  curl: NO_NETWORK,
  wget: NO_NETWORK,
  shuf: NO_CHANCE,
  uuidgen: NO_CHANCE,
  vi: NO_EDITOR,
  vim: NO_EDITOR,
  aws: NO_CLOUD,
  az: NO_CLOUD,
  gcloud: NO_CLOUD,
  ssh: 'Use sim node NODE not-ready to break a Node.',
};

/** Commands that users bring along, with what to use instead. */
export default {
  names: Object.keys(ADVICE),
  run({ name }): void {
    throw new Failure(`${name}: not available here. ${ADVICE[name]}`, 127);
  },
} satisfies Command;
