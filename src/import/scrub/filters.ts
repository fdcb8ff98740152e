import type { Documents } from './documents';
import { hole, spelled, type Flow, type Text } from './flow';
import { termsIn } from './mask';
import { isTechnical } from './vocabulary';

// jq, yq and sed both look for text and write it. What they write is judged by where it lands.

interface Surroundings {
  readonly flow: Flow;
  readonly documents: Documents;
  file(name: Text): string;
  assign(name: string, value: Text): void;
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const PATH = String.raw`(?:\.\w+|\.?${STRING}|\.?\[[^\]]*\])+`;
const ASSIGNMENT = new RegExp(
  String.raw`(${PATH})\s*(?:[|+*]|//)?=(?!=)\s*(${STRING}|[{[](?:${STRING}|[^"|)])*[}\]]|\ue000[^\ue000]*\ue000)`,
  'g',
);
const SUBSTITUTION = /s([^\w\s\\\ue000])((?:\\.|(?!\1).)*)\1((?:\\.|(?!\1).)*)\1/g;

function keysOf(path: Text): string[] {
  return [...spelled(path).matchAll(/"([^"]*)"|\.(\w+)/g)].map(([, quoted, bare]) => quoted ?? bare ?? '');
}

/** Returns the rest of the program. */
function jqAssignments({ flow, documents }: Surroundings, program: Text): Text {
  const variables = /\$ENV\.(\w+)|\benv\.(\w+)|\b(?:str)?env\((\w+)\)|\$(\w+)/g;
  const withHoles = program.replace(variables, (whole, ...names: (string | undefined)[]) => {
    flow.mask.search(whole);
    return hole(names.slice(0, 4).join(''));
  });
  return withHoles.replace(ASSIGNMENT, (_, path: Text, value: Text) => {
    // YAML wants a space after a key.
    const yaml = value.replace(new RegExp(`${STRING}|:`, 'g'), (match) => (match === ':' ? ': ' : match));
    flow.send(yaml, documents.at(keysOf(path)));
    return path;
  });
}

/** A replacement is read if it names a field that is, or if what it replaces was. Returns the rest of the program. */
function sedSubstitutions({ flow, documents }: Surroundings, program: Text): Text {
  return program.replace(SUBSTITUTION, (_, delimiter: string, pattern: Text, replacement: Text) => {
    const [, key] = /(\w+)"?:(?!\/)/.exec(`${replacement} ${pattern}`) ?? [];
    const keys = key === 'name' || key === 'namespace' ? ['metadata', key] : [key ?? ''];
    flow.lastly(() => {
      const replacesRead = termsIn(pattern).some((term) => term.length > 2 && flow.isInReadValue(term));
      const value = replacement.replace(/^.*?\w"?:(?!\/)\s*"?|"$/g, '');
      if (key) flow.send(value, documents.valueAt(keys));
      else if (replacesRead) flow.send(replacement, flow.read);
      // It may land anywhere, as in what `oc get` printed.
      flow.send(
        replacement,
        flow.literally('replacement', (literal) => flow.mask.keep(termsIn(literal).every(isTechnical) ? literal : '')),
      );
    });
    return ['s', pattern, ''].join(delimiter);
  });
}

/** Tells the flow what a filter does with its words. Returns the contents of the files that it may read. */
export function filterArguments(shell: Surroundings, name: string, typed: readonly Text[]): Text[] {
  const { flow } = shell;
  const words = [...typed];
  const files: Text[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (/^--arg(?:json)?$/.test(word)) shell.assign(spelled(words.shift() ?? ''), words.shift() ?? '');
    else if (name === 'sed' && new RegExp(SUBSTITUTION).test(word))
      flow.send(sedSubstitutions(shell, word), flow.searched);
    else if (name === 'jq' || name === 'yq') files.push(hole(shell.file(jqAssignments(shell, word))));
    else files.push(hole(shell.file(word)));
  }
  return files;
}
