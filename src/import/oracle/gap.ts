import type { Inventory } from '../inventory/inventory';
import { suggestionsFor, type Suggestion } from '../script/suggestions';
import type { TicketStep } from '../steps/step';

/** What keeps an import from a verdict. */
export interface Gap {
  text: string;
  /** The step that an answer can stand for, if it is one. */
  step?: OpenStep;
}

export interface OpenStep {
  /** Answers go by this. */
  key: string;
  /** As the ticket has it. */
  text: string;
  suggestions: Suggestion[];
}

export function keyOf(step: TicketStep): string {
  return (step.type === 'typed' && step.answers) || `${step.source}:${step.line}:${step.text.slice(0, 200)}`;
}

export function gapAt(step: TicketStep, text: string, inventory: Inventory): Gap {
  const suggestions = suggestionsFor(inventory.groupAt(inventory.steps.indexOf(step)));
  return { text, step: { key: keyOf(step), text: step.text, suggestions } };
}
