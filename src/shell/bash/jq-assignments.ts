import { Failure } from '../failure';

// just-bash's jq silently gives a wrong result when it assigns or deletes through a missing parent or a `select`.
// Its `setpath` and `map` are right, so every assignment is rewritten in those.

/** A token, or a bracketed run of them with its brackets. */
type Piece = string | Piece[];

const TOKEN = /"(?:[^"\\]|\\[^])*"|#.*|[.$]?[A-Za-z_]\w*|\/\/=?|[=!<>|+*/%-]=|\S|\s+/g;
const DELETED = '"<deleted by jq>"';
const ASSIGNMENTS = new Set(['=', '|=', '+=', '-=', '*=', '/=', '%=', '//=']);
const LOOSER = new Set('| , // ; : ( ) [ ] { } if then elif else end try catch'.split(' '));

function nest(filter: string): Piece[] {
  const open: Piece[][] = [[]];
  for (const token of filter.match(TOKEN) ?? []) {
    if ('([{'.includes(token)) open.push([]);
    open.at(-1)?.push(token.startsWith('#') ? ' ' : token);
    if (!')]}'.includes(token) || open.length === 1) continue;
    const group = open.pop() ?? [];
    open.at(-1)?.push(group);
  }
  return open.flat();
}

function textOf(piece: Piece): string {
  return typeof piece === 'string' ? piece : piece.map(textOf).join('');
}

/** A filter that gives its input with `change` applied at `path`. Unless it `creates`, a missing key stays missing. */
function update(path: Piece[], change: string, creates: boolean = true): string | undefined {
  const [first, ...rest] = path;
  if (first === undefined) return change;
  if (Array.isArray(first) && first[0] === '(') return update([...first.slice(1, -1), ...rest], change, creates);
  const condition = first === 'select' ? rest.shift() : undefined;
  const inner = update(rest, change, creates);
  if (inner === undefined || (typeof first === 'string' && /^(\s+|[.|])$/.test(first))) return inner;
  if (condition) return `(if ${textOf(condition)} then ${inner} else . end)`;
  const text = textOf(first);
  if (text === '[]') return `(if type == "array" then map(${inner}) else map_values(${inner}) end)`;
  const key = /^\.\w/.test(text)
    ? `"${text.slice(1)}"`
    : /^(".*")$|^\[("[^"]*"|\d+|\$\w+)\]$/.exec(text)?.slice(1).join('');
  if (key === undefined) return undefined;
  const set = `setpath([${key}]; (.[${key}] | ${inner}))`;
  return creates ? set : `(if has(${key}) then ${set} else . end)`;
}

function refuse(path: Piece[]): never {
  throw new Failure(
    `jq: error: cannot change ${textOf(path).trim()} here. Use fields, indexes, [] and select(…), or setpath.`,
    3,
  );
}

function assignment(path: Piece[], operator: string, value: string): string {
  const change = operator === '|=' ? value : operator === '=' ? '$assigned' : `(. ${operator.slice(0, -1)} $assigned)`;
  const updated = update(path, change) ?? refuse(path);
  return operator === '|=' ? ` (${updated}) ` : ` (${value} as $assigned | ${updated}) `;
}

/** Marks what each path of a `del` leads to, then drops everything marked. */
function deletion(paths: Piece[]): string {
  const each: Piece[][] = [[]];
  for (const piece of paths) {
    if (piece === ',') each.push([]);
    else each.at(-1)?.push(piece);
  }
  const marking = each.map((path): string => update(path, DELETED, false) ?? refuse(path));
  const kept = `if type == "array" then map(select(. != ${DELETED})) elif type == "object" then with_entries(select(.value != ${DELETED})) else . end`;
  return `(${marking.join(' | ')} | walk(${kept}))`;
}

/** Where the right side of an assignment ends. */
function valueEnd(pieces: Piece[], from: number): number {
  for (let at = from, depth = 0; at < pieces.length; at++) {
    const piece = pieces[at];
    if (piece === 'if') depth++;
    else if (piece === 'end' && depth > 0) depth--;
    else if (depth === 0 && typeof piece === 'string' && LOOSER.has(piece) && piece !== 'try' && piece !== 'catch')
      return at;
  }
  return pieces.length;
}

function rewrite(given: Piece[]): Piece[] {
  const pieces = given.map((piece): Piece => (Array.isArray(piece) ? rewrite(piece) : piece));
  for (const [at, piece] of pieces.entries()) {
    const paths = pieces[at + 1];
    if (piece === 'del' && Array.isArray(paths) && /select|\[\]/.test(textOf(paths)))
      pieces.splice(at, 2, deletion(paths.slice(1, -1)));
  }
  for (;;) {
    const at = pieces.findLastIndex((piece): boolean => typeof piece === 'string' && ASSIGNMENTS.has(piece));
    if (at < 0) return pieces;
    const start = pieces.slice(0, at).findLastIndex((piece) => typeof piece === 'string' && LOOSER.has(piece)) + 1;
    const end = valueEnd(pieces, at + 1);
    const value = `(${textOf(pieces.slice(at + 1, end))})`;
    pieces.splice(start, end - start, assignment(pieces.slice(start, at), String(pieces[at]), value));
  }
}

/** The same filter, in a form that just-bash runs as jq does. Throws a `Failure` if there is none. */
export function faithfulFilter(filter: string): string {
  const words = filter.match(TOKEN) ?? [];
  if (words.some((word, at): boolean => word === 'now' && words[at + 1] !== ':'))
    throw new Failure('jq: now reads the real clock. Use --argjson now "$(date +%s)" and $now.', 3);
  const local = words.find((word): boolean => word === 'localtime' || word === 'strflocaltime');
  if (local) throw new Failure(`jq: ${local} depends on the computer's time zone. Use gmtime or strftime.`, 3);
  return textOf(rewrite(nest(filter)));
}
