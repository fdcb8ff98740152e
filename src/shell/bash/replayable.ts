import { Failure } from '../failure';

const NAME_ADVICE = 'Use a fixed name, or metadata.generateName.';
const TIME_ADVICE = 'Use $(date +%s), which reads the simulated clock.';
const UNREPEATABLE = new Map([
  ['RANDOM', NAME_ADVICE],
  ['SRANDOM', NAME_ADVICE],
  ['SECONDS', TIME_ADVICE],
  ['EPOCHSECONDS', TIME_ADVICE],
  ['EPOCHREALTIME', TIME_ADVICE],
]);

type SyntaxNode = Record<string, unknown>;

function problemOf(node: SyntaxNode): string | undefined {
  if (node.type === 'Statement' && node.background)
    return '"&" cannot be replayed. To run a command beside the steps, put it under "actions" with a time.';
  if (node.type === 'Pipeline' && node.timed) return `"time" reads the real clock. ${TIME_ADVICE}`;
  const variable = node.type === 'ParameterExpansion' ? node.parameter : node.type === 'ArithVariable' && node.name;
  const name = node.type === 'ArithBracedExpansion' ? /^\w*/.exec(String(node.content))?.[0] : variable;
  const advice = UNREPEATABLE.get(String(name));
  if (advice) return `$${name} cannot be replayed. ${advice}`;
  // The text of an `eval` is parsed only as it runs.
  const evaluated = node.type === 'SimpleCommand' && JSON.stringify(node.name).includes('"value":"eval"');
  const hidden =
    evaluated && [...UNREPEATABLE].find(([word]) => new RegExp(`\\b${word}\\b`).test(JSON.stringify(node.args)));
  if (hidden) return `$${hidden[0]} cannot be replayed. ${hidden[1]}`;
  const literal = node.type === 'Literal' || node.type === 'SingleQuoted';
  if (literal && /%\([^()]*%[^()]*\)T/.test(String(node.value)))
    return `printf's %(…)T reads the real clock. ${TIME_ADVICE}`;
  return undefined;
}

/** Throws a `Failure` for the first thing in a syntax tree that would differ from one run to the next. */
export function requireReplayable(tree: unknown, line: number = 1): void {
  if (typeof tree !== 'object' || tree === null) return;
  const node = tree as SyntaxNode;
  const here = firstLine(node) ?? line;
  const problem = problemOf(node);
  if (problem) throw new Failure(`bash: line ${here}: ${problem}`, 2);
  for (const key in node) requireReplayable(node[key], here);
}

/** Only commands carry a line. */
function firstLine(node: SyntaxNode | undefined): number | undefined {
  if (typeof node?.line === 'number') return node.line;
  const children = node?.pipelines ?? node?.commands;
  return Array.isArray(children) ? firstLine(children[0]) : undefined;
}
