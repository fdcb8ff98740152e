import type { Command } from 'commander';
import { bundledNames, bundledScenario } from '../../scenario/bundled';

function list(): void {
  const width = Math.max(...bundledNames().map(({ length }) => length));
  for (const name of bundledNames()) {
    const { title = '', variants = {} } = bundledScenario(name) ?? {};
    const names = Object.keys(variants).join(', ');
    console.log(`${name.padEnd(width)}  ${title}${names && ` (${names})`}`);
  }
}

export default function register(program: Command): void {
  program.command('list').description('list the bundled scenarios, with their variants').action(list);
}
