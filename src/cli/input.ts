import { existsSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { text as readStream } from 'node:stream/consumers';
import { messageOf } from '../engine/message-of';
import { bundledNames, bundledText } from '../scenario/bundled';
import type { Scenario } from '../scenario/format';
import { readLink } from '../scenario/link';
import { isLink } from '../scenario/link-text';
import { parseScenario } from '../scenario/parse';
import { BadInput, describeProblem, type Problem } from '../scenario/problem';
import { requireWithinLimit } from '../scenario/readable';

/** A SCENARIO argument, read. */
export interface Input {
  /** What messages call it. */
  label: string;
  scenario: Scenario;
  /** Absent for a link. */
  text?: string;
  /** What a link carried. */
  variant?: string;
  traceHash?: string;
}

/** A file's text, or standard input's for `-`. */
export async function readText(path: string): Promise<string> {
  if (path === '-') return readStream(process.stdin);
  try {
    requireWithinLimit((await stat(path)).size, 'it is');
    return await readFile(path, 'utf8');
  } catch (error) {
    throw new BadInput(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

export async function writeText(path: string, text: string | Iterable<string>): Promise<void> {
  try {
    await writeFile(path, text);
  } catch (error) {
    throw new BadInput(`Cannot write ${path}: ${messageOf(error)}`);
  }
}

async function linkInput(link: string): Promise<Input> {
  const { scenario, variant, traceHash, bundled } = await readLink(link);
  return { label: bundled ?? 'link', scenario, variant, traceHash };
}

export async function readInput(argument: string): Promise<Input> {
  if (isLink(argument)) return linkInput(argument);
  const text = argument === '-' || existsSync(argument) ? await readText(argument) : bundledText(argument);
  if (text === undefined) {
    throw new BadInput(
      `"${argument}" is not a file, a link or a bundled scenario. The bundled ones are:\n  ${bundledNames().join('\n  ')}`,
    );
  }
  if (isLink(text)) return linkInput(text);
  const label = argument === '-' ? 'standard input' : argument;
  try {
    return { label, text, scenario: parseScenario(text) };
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    throw new BadInput(
      error.problems.map((problem): Problem => ({ message: `${label}: ${describeProblem(problem)}` })),
    );
  }
}
