import type { Command } from './command';

export const COMMANDS: readonly Command[] = Object.values(
  import.meta.glob<Command>('./commands/*.ts', { eager: true, import: 'default' }),
);

/** The commands of just-bash that give the same result on every run. Those in `commands/` replace or wrap them. */
export const ALLOWED_BUILT_INS = (
  'awk base64 basename bash cat chmod clear column comm cp cut diff dirname echo egrep env expand expr false fgrep ' +
  'find fold grep head hostname join jq ln ls md5sum mkdir mv nl od paste printenv printf pwd readlink rev rm rmdir ' +
  'sed seq sh sha1sum sha256sum split tac tail tee touch tr true unexpand uniq wc which whoami xargs'
).split(' ');
