import type { StringMap } from '../../api/object';
import { fail } from '../failure';
import { splitAt, type Arguments, type Flags } from '../flags';
import type { Invocation } from '../invocation';

export const DATA_FLAGS: Flags = {
  'from-literal': { type: 'repeated', help: 'An entry, as KEY=VALUE.' },
  'from-file': { type: 'list', help: 'An entry from a file, as FILE or KEY=FILE.' },
};

/** The entries of a new ConfigMap or Secret. */
export async function readData(call: Invocation, args: Arguments): Promise<StringMap> {
  const entries = args.list('from-literal').map((literal): [string, string] => {
    const [key, value] = splitAt(literal, '=');
    return [key, value ?? fail(`invalid literal source ${literal}, expected key=value`)];
  });
  for (const source of args.list('from-file')) {
    const [key, file] = splitAt(source, '=');
    entries.push([file ? key : key.slice(key.lastIndexOf('/') + 1), await call.readFile(file ?? key)]);
  }
  return Object.fromEntries(entries);
}
