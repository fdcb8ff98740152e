import { isMachine } from '../noun';
import { fieldsOfFacts, type Fields } from '../steps/fields';
import { isLook, type TicketStep } from '../steps/step';

const PATH_END = /(?:\.|\[['"])((?:[\w/-]|\\?\.(?=[a-z0-9-]+\\?[./]))+)['"\]]*\}/g;

/** The one object that a command shows: a machine, or else any other. */
export function lookedAt(step: TicketStep, machine: boolean): string | undefined {
  const call = isLook(step) ? step.calls[0] : undefined;
  return call?.noun && call.names.length === 1 && isMachine(call.noun) === machine ? call.names[0] : undefined;
}

/** A part of an object's YAML, or the answer to a JSONPath that asks for one setting. */
export function factsOf(step: TicketStep): Fields {
  if (!isLook(step)) return {};
  if (step.shown.form === 'fields') return fieldsOfFacts(step.shown.facts);
  const path = step.calls[0]?.flags.output ?? '';
  const keys = [...path.matchAll(PATH_END)].map(([, key = '']) => key.replaceAll('\\', ''));
  const values = step.shown.form === 'text' ? step.shown.text.trim().split(/\s+/) : [];
  if (values.length === 1 && values[0]?.startsWith('{'))
    return fieldsOfFacts(
      [...values[0].matchAll(/"([^"]+)":"?([^",{}]*)/g)].map(([, key = '', value = '']) => ({ key, value })),
    );
  return keys.length === values.length && !path.includes('.status.')
    ? fieldsOfFacts(keys.map((key, at) => ({ key, value: values[at] ?? '' })))
    : {};
}

export function defined(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
