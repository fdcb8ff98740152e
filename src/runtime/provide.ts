import type { Chart } from './chart';

/** What a guard or an action is given. The context holds the model's own data, which can change in any release. */
export interface ChartArguments {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  context: { work: any; reconcile: any };
  event: { type: string };
}

/** What XState's `provide` takes: implementations to stand in for those of the same names. */
export interface Replacements {
  guards?: Record<string, (args: ChartArguments) => boolean>;
  actions?: Record<string, (args: ChartArguments) => void>;
}

function unknownName(what: string, name: string, known: object): string {
  return `${what} "${name}". There are: ${Object.keys(known).sort().join(', ')}.`;
}

/** XState accepts any name, and a misspelt one would leave the run as it was, as if the idea had failed. */
export function problemsWith(charts: Record<string, Chart>, provide: Record<string, Replacements>): string[] {
  return Object.entries(provide).flatMap(([id, replacements]) => {
    const chart = Object.hasOwn(charts, id) ? charts[id] : undefined;
    if (!chart) return [unknownName('provide: there is no chart', id, charts)];
    if (typeof replacements !== 'object' || !replacements) return [`provide: ${id} must have guards or actions.`];
    return Object.entries(replacements).flatMap(([sort, named]) => {
      if (sort !== 'guards' && sort !== 'actions') return [`provide: ${id} takes guards and actions, not "${sort}".`];
      const known = chart.implementations[sort];
      return Object.entries(named ?? {}).flatMap(([name, replacement]) => {
        if (!Object.hasOwn(known, name))
          return [unknownName(`provide: ${id} has no ${sort.slice(0, -1)}`, name, known)];
        return typeof replacement === 'function' ? [] : [`provide: ${name} of ${id} must be a function.`];
      });
    });
  });
}
