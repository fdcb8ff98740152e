import type { Verb } from '../../command';
import { fail } from '../../failure';
import { splitAt } from '../../flags';
import { splitPairs } from '../metadata-verb';
import { isVariableName } from '../pairs';
import { changeContainers, type Container } from '../pod-template';
import { TARGET_FLAGS } from '../targets';
import { WRITE_FLAGS } from '../writer';

/** `pair` is `NAME=VALUE`, or `NAME-` to remove it. */
function withVariable({ env = [], ...container }: Container, pair: string): Container {
  const [left, value] = splitAt(pair, '=');
  const name = value === undefined ? left.slice(0, -1) : left;
  if (!isVariableName(name)) fail(`"${name}" is not a valid key name`);
  const at = env.findIndex((one) => one.name === name);
  const changed = [...env];
  changed.splice(at < 0 ? env.length : at, 1, ...(value === undefined ? [] : [{ name, ...(value && { value }) }]));
  return changed.length > 0 ? { ...container, env: changed } : container;
}

export default {
  name: 'set env',
  usage: 'TYPE NAME… KEY=VALUE|KEY-…',
  summary: "Set or remove environment variables of a workload's pods.",
  completes: 'objects',
  flags: {
    ...TARGET_FLAGS,
    ...WRITE_FLAGS,
    containers: { type: 'string', short: 'c', help: 'Only this container.' },
  },
  run(call, args): Promise<void> {
    const { names, pairs } = splitPairs(args.positionals);
    if (pairs.length === 0) fail('at least one environment variable must be provided');
    const only = args.string('containers') ?? '*';
    const isChosen = ({ name }: Container): boolean => only === '*' || name === only;
    return changeContainers(call, args, names, 'env updated', ({ containers }) => {
      if (!containers.some(isChosen)) fail(`unable to find container named "${only}"`);
      return { containers: containers.map((one) => (isChosen(one) ? pairs.reduce(withVariable, one) : one)) };
    });
  },
} satisfies Verb;
