import type { Command } from './command';

export const COMMANDS: readonly Command[] = Object.values(
  import.meta.glob<Command>('./commands/*.ts', { eager: true, import: 'default' }),
);

/** The commands of just-bash that are repeatable and true to GNU's. Those in `commands/` replace or wrap them. */
export const ALLOWED_BUILT_INS = (
  'alias basename bash cat chmod cp diff dirname echo expand false find fold hostname join ln ls md5sum mkdir mv ' +
  'pwd readlink rev rm rmdir sh sha1sum sha256sum split tee touch true unalias unexpand which whoami'
).split(' ');
