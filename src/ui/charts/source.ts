import type { Chart } from '../../runtime/chart';

/** A chart as a module that XState's editor imports: its states in full, with empty guards and actions. */
export function sourceOf({ config, implementations }: Chart): string {
  const stubs = (named: object, body: string): string =>
    Object.keys(named)
      .map((name) => `    ${name}: () => ${body},\n`)
      .join('');
  return `import { setup } from 'xstate';

export const machine = setup({
  guards: {
${stubs(implementations.guards, 'false')}  },
  actions: {
${stubs(implementations.actions, '{}')}  },
}).createMachine(${JSON.stringify(config, undefined, 2)});
`;
}
