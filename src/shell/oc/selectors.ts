import { ApiError } from '../../api/errors';
import { valueAt } from '../../api/merge-patch';
import { keyProblem, labelValueProblem } from '../../api/metadata';
import type { KubeObject } from '../../api/object';
import { apiVersionOfResource, type Resource } from '../../api/rest/resource';
import type { LabelSelector, Requirement } from '../../api/selector';
import type { Arguments } from '../flags';

const OPERATORS: Record<string, Requirement['operator']> = {
  '=': 'In',
  '==': 'In',
  in: 'In',
  '!=': 'NotIn',
  notin: 'NotIn',
  '>': 'Gt',
  '<': 'Lt',
};

function parseRequirement(text: string): Requirement {
  const [, negated, key = '', rest = ''] = /^(!?)\s*([^\s!=<>()]*)\s*(.*)$/s.exec(text.trim()) ?? [];
  const [, symbol = '', listed = ''] = /^(==?|!=|<|>)(.*)$/.exec(rest) ?? /^(in|notin)\s*\((.*)\)$/.exec(rest) ?? [];
  const values = listed.split(',').map((value) => value.trim());
  const operator = rest === '' ? (negated ? 'DoesNotExist' : 'Exists') : negated ? undefined : OPERATORS[symbol];
  const problem = keyProblem(key) ?? values.map(labelValueProblem).find(Boolean);
  if (operator && !problem) return rest === '' ? { key, operator } : { key, operator, values };
  throw new ApiError(
    'BadRequest',
    `unable to parse requirement "${text}": ${problem ?? 'expected one of =, ==, !=, in, notin, > and <'}`,
  );
}

/** Reads `a=b,c!=d,e in (f,g),!h`. */
export function parseLabelSelector(text: string): LabelSelector {
  const matchExpressions = (text.match(/(?:[^,(]|\([^)]*\)?)+/g) ?? []).map(parseRequirement);
  const exact = matchExpressions.filter(({ operator, values }) => operator === 'In' && values?.length === 1);
  // Equalities are repeated as labels, which the store has an index for.
  return {
    matchExpressions,
    matchLabels: Object.fromEntries(exact.map(({ key, values }) => [key, values?.[0] ?? ''])),
  };
}

function fieldText(object: KubeObject, path: string): string {
  return String(valueAt(object, path) ?? (path === 'spec.unschedulable' ? false : ''));
}

/** The test that `--field-selector` stands for. */
export function fieldFilter(resource: Resource, args: Arguments): (object: KubeObject) => boolean {
  const text = args.string('field-selector') ?? '';
  const allowed = ['metadata.name', 'metadata.namespace', ...(resource.kind.selectableFields ?? [])];
  const terms = text.split(',').filter(Boolean);
  const tests = terms.map((term): ((object: KubeObject) => boolean) => {
    const [, path = '', operator, value] = /^([^!=]*)(!=|==?)(.*)$/.exec(term) ?? [];
    if (allowed.includes(path)) return (object): boolean => (fieldText(object, path) === value) === (operator !== '!=');
    const cause = operator
      ? `field label not supported: ${path}`
      : `invalid selector: '${text}'; can't understand '${term}'`;
    throw new ApiError(
      'BadRequest',
      `Unable to find "${apiVersionOfResource(resource)}, Resource=${resource.kind.plural}" that match label selector "${args.string('selector') ?? ''}", field selector "${text}": ${cause}`,
    );
  });
  return (object): boolean => tests.every((test) => test(object));
}
