import { isMap, isNode, isScalar, LineCounter, parseDocument, stringify, visit, type CST, type Document } from 'yaml';
import type * as z from 'zod';
import { messageOf } from '../engine/message-of';
import { yamlProblem } from '../shell/manifests';
import { asTyped } from '../shell/typing';
import { inconsistencies, type Fault, type Path } from './consistency';
import { scenarioSchema, type Scenario } from './format';
import { BadInput, type Problem } from './problem';
import { requireText, requireWithinLimit } from './readable';

const MAX_PROBLEMS = 20;

/** Reads a scenario from YAML or JSON. Throws `BadInput`, with a line for each problem. */
export function parseScenario(text: string): Scenario {
  requireWithinLimit(text.length, 'The scenario is');
  requireText(text, 'The scenario');
  const source = new Source(text);
  const first = checked(source.value());
  const isMended = Array.isArray(first) && first.filter(({ path }) => source.readAsTyped(path)).length > 0;
  return accepted(isMended ? checked(source.value()) : first, (fault) => source.place(fault));
}

/** Checks a scenario that a program built, or that came out of a link. */
export function checkScenario(value: unknown): Scenario {
  return accepted(checked(value), (fault) => ({ message: describe(fault) }));
}

function accepted(result: Scenario | Fault[], problemOf: (fault: Fault) => Problem): Scenario {
  if (Array.isArray(result)) throw new BadInput(result.slice(0, MAX_PROBLEMS).map(problemOf));
  return result;
}

export function scenarioText(scenario: Scenario): string {
  return stringify(scenario, { lineWidth: 0, aliasDuplicateObjects: false });
}

/** The line on which a field of a valid scenario starts, such as `['steps', 2]`. */
export function lineOf(text: string, path: Path): number | undefined {
  return new Source(text).place({ path, message: '' }).line;
}

function checked(value: unknown): Scenario | Fault[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    return [{ path: [], message: 'a scenario is a YAML mapping that starts with "format: 1"' }];
  }
  if ('apiVersion' in value) {
    return [
      {
        path: ['apiVersion'],
        message: 'this is a Kubernetes manifest, not a scenario; `import` makes a scenario from it',
      },
    ];
  }
  const result = scenarioSchema.safeParse(value);
  const faults = result.success ? inconsistencies(result.data) : result.error.issues.flatMap(issueFaults);
  // The schema's own copy has its fields in another order than their author's.
  return faults.length > 0 ? faults : (value as Scenario);
}

function issueFaults(issue: z.core.$ZodIssue): Fault[] {
  if (issue.code !== 'unrecognized_keys')
    return [{ path: issue.path, message: issue.message.replace(/^Invalid (input|option): /, '') }];
  const message = issue.path.at(-1) === 'switches' ? 'there is no such switch' : 'there is no such field';
  return issue.keys.map((key): Fault => ({ path: [...issue.path, key], message }));
}

function describe({ path, message }: Fault): string {
  const field = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`)).join('');
  return field ? `${field.slice(1)}: ${message}` : message;
}

/** A quote or a bracket that has no partner. Of several, one inside another, it is the innermost. */
function firstUnclosed(document: Document): { mark: string; offset: number } | undefined {
  let found: { mark: string; offset: number; end: number } | undefined;
  visit(document, {
    Node: (_, { srcToken: token, range }) => {
      const mark = token && unclosedMark(token);
      if (mark && range && (!found || token.offset < found.end)) found = { mark, offset: token.offset, end: range[1] };
    },
  });
  return found;
}

function unclosedMark(token: CST.Token): string | undefined {
  if (token.type === 'flow-collection')
    return token.end[0]?.source === (token.start.source === '[' ? ']' : '}') ? undefined : token.start.source;
  if (token.type !== 'single-quoted-scalar' && token.type !== 'double-quoted-scalar') return undefined;
  return token.source.length > 1 && token.source.at(-1) === token.source[0] ? undefined : 'quote';
}

/** A scenario's YAML, with the place of everything in it. */
class Source {
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(text: string) {
    const options = { lineCounter: this.lines, prettyErrors: false, merge: true, keepSourceTokens: true };
    this.document = parseDocument(asTyped(text), options);
    const [error] = this.document.errors;
    if (error) {
      const { mark, offset = Infinity } = firstUnclosed(this.document) ?? {};
      // The parser complains where it gives up, which may be many lines further on.
      if (offset <= error.pos[0])
        throw new BadInput([{ message: `this ${mark} is never closed`, ...this.position(offset) }]);
      const message =
        error.code === 'MULTIPLE_DOCS'
          ? 'a scenario is one YAML document; put manifests under `files`'
          : yamlProblem(error);
      throw new BadInput([{ message, ...this.position(error.pos[0]) }]);
    }
    visit(this.document, {
      // A variant called 4.20 is not called 4.2.
      Pair: (_, { key }) => void (isScalar(key) && typeof key.value === 'number' && (key.value = key.source)),
      Alias: (_, alias, ancestors) => {
        const anchored = alias.resolve(this.document);
        if (!ancestors.some((ancestor) => ancestor === anchored)) return;
        throw new BadInput([
          { message: 'an alias cannot be inside its own anchor', ...this.position(alias.range?.[0] ?? 0) },
        ]);
      },
    });
  }

  value(): unknown {
    try {
      return this.document.toJS();
    } catch (error) {
      throw new BadInput(`The YAML cannot be expanded: ${messageOf(error)}`);
    }
  }

  /**
   * Where the format wants text, takes an unquoted `4.20`, `0` or `true` as it was typed.
   * A field left empty becomes empty. Returns whether anything changed.
   */
  readAsTyped(path: Path): boolean {
    const node = this.document.getIn(path, true);
    if (!isScalar(node) || typeof node.value === 'string' || path[0] === 'format') return false;
    const textual = node.value !== null || path.at(-1) === 'equals' || path.at(-2) === 'env' || path.at(-2) === 'files';
    if (textual) node.value = node.source;
    else if (path.length === 2 && path[0] === 'variants') this.document.setIn(path, this.document.createNode({}));
    else if (typeof path.at(-1) === 'string') this.document.deleteIn(path);
    return true;
  }

  place(fault: Fault): Problem {
    for (let depth = fault.path.length; depth > 0; depth--) {
      const parent = this.document.getIn(fault.path.slice(0, depth - 1), true);
      const last = fault.path[depth - 1];
      const node = isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && key.value === last)?.key
        : this.document.getIn(fault.path.slice(0, depth), true);
      if (isNode(node) && node.range) return { message: describe(fault), ...this.position(node.range[0]) };
    }
    return { message: describe(fault), line: 1, column: 1 };
  }

  private position(offset: number): { line: number; column: number } {
    const { line, col } = this.lines.linePos(offset);
    return { line, column: col };
  }
}
