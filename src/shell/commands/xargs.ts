import type { Command } from '../command';

/** just-bash wants `-n 1` for `-n1`. Only one thing happens at a time in a run, so `-P` is dropped. */
function plainOptions([first, ...rest]: string[]): string[] {
  if (!first?.startsWith('-')) return first === undefined ? [] : [first, ...rest];
  const [, option, attached] = /^(-[PInd])(.*)$/s.exec(first) ?? [];
  const words = option ? [option, attached || (rest.shift() ?? '')] : [first];
  return [...(option === '-P' ? [] : words), ...plainOptions(rest)];
}

export default {
  names: ['xargs'],
  run: (call, words): Promise<void> => call.delegate(plainOptions(words)),
} satisfies Command;
