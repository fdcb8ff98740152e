import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

function run(cwd: string, program: string, ...args: string[]): void {
  execFileSync(program, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** Unpacks and installs a commit, once, and builds today's benchmark against its source. Gives its folder. */
export function prepareBaseline(commit: string, withPage: boolean): string {
  const hash = execFileSync('git', ['rev-parse', '--short', commit], { encoding: 'utf8' }).trim();
  const folder = resolve('.bench', hash);
  if (!existsSync(join(folder, 'node_modules/vite'))) {
    mkdirSync(folder, { recursive: true });
    run('.', 'git', 'archive', '--output', join(folder, 'source.tar'), hash);
    run(folder, 'tar', '-xf', 'source.tar');
    run(folder, process.execPath, 'scripts/setup.js');
  }
  if (withPage && !existsSync(join(folder, 'dist'))) run(folder, 'npm', 'run', 'build');
  rmSync(join(folder, 'scripts/bench'), { recursive: true });
  cpSync('scripts/bench', join(folder, 'scripts/bench'), { recursive: true });
  run(folder, 'npx', 'vite', 'build', '-c', 'scripts/bench/vite.config.ts');
  return folder;
}
