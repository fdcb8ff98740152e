import { count } from '../engine/order';
import { BadInput } from '../scenario/problem';
import { placeOf } from './report';
import type { TicketStep } from './steps/step';
import { LONGEST_COMMAND } from './text/command-end';
import type { Piece } from './text/extract';

const MOST_STEPS = 400;
const MOST_COMMANDS = 1000;
const MOST_PIECES = 20_000;
const MOST_CALLS = 50;

const LEADING_PART = 'Import the part that leads to the problem.';

export function requireFewPieces(pieces: readonly Piece[]): void {
  if (count(pieces, ({ type }) => type !== 'manifests') > MOST_PIECES)
    throw new BadInput(
      `The text has more than the limit of ${MOST_PIECES} lines besides its manifests. Leave out its logs.`,
    );
  const commands = pieces.filter(({ type }) => type === 'command');
  if (commands.length > MOST_COMMANDS)
    throw new BadInput(`The text has more than the limit of ${MOST_COMMANDS} commands. ${LEADING_PART}`);
  const long = commands.find(({ text }) => {
    const [line = ''] = text.split('<<', 1);
    return line.length > LONGEST_COMMAND || line.split(/\b(?:oc|kubectl) /).length > MOST_CALLS + 1;
  });
  if (long)
    throw new BadInput(
      `The command at ${placeOf(long)} is past the limit of ${LONGEST_COMMAND} characters or ${MOST_CALLS} calls. Split it, or put its text in a file.`,
    );
}

export function requireFewSteps(steps: readonly TicketStep[]): void {
  if (count(steps, (step) => step.type === 'told' || step.role !== 'aside') > MOST_STEPS)
    throw new BadInput(`The text has more than the limit of ${MOST_STEPS} steps. ${LEADING_PART}`);
}
