// Reads upstream's history from bare clones, whose path is the first argument of the script that is run.
import { execFileSync } from 'node:child_process';
import { runnerImport } from 'vite';

const [clones] = process.argv.slice(2);
if (!clones?.includes('{name}')) throw new Error('Give the path of the clones, such as ~/src/{owner}/{name}');

export const source = async (name) => (await runnerImport(`./src/${name}.ts`, { configFile: false })).module;
const { branchOf: releaseBranch, COMPONENTS } = await source('versions/releases');
const { UPSTREAMS } = await source('versions/timeline');

export function git(repo, ...args) {
  const [owner, name] = repo.split('/');
  const path = clones.replace('{owner}', owner).replace('{name}', name);
  return execFileSync('git', ['-C', path, ...args], { encoding: 'utf8', maxBuffer: Infinity }).trim();
}

export function minuteOf(seconds) {
  return new Date(seconds * 1000).toISOString().slice(0, 16);
}

export function minorsOf(component) {
  const { releases } = COMPONENTS.find((one) => one.component === component);
  return releases.filter((one) => one !== 'main' && releaseBranch(one) === one);
}

function branchOf(repo, minor) {
  if (minor === 'main') return 'HEAD';
  return `${repo === UPSTREAMS.autoscaler ? 'cluster-autoscaler-' : ''}release-${minor}`;
}

/** Every commit of a repository and, for each branch, the commit on its first-parent line that brought each. */
function readHistory(repo, component) {
  const commits = new Map();
  for (const line of git(repo, 'log', '--branches', '--format=%H|%P|%ct|%at|%s').split('\n')) {
    const [hash, parents, seconds, authored, ...subject] = line.split('|');
    commits.set(hash, {
      parents: parents ? parents.split(' ') : [],
      at: minuteOf(seconds),
      authored,
      subject: subject.join('|'),
    });
  }
  const branches = new Map();
  for (const minor of ['main', ...minorsOf(component)]) {
    const line = git(repo, 'rev-list', '--first-parent', '--reverse', branchOf(repo, minor)).split('\n');
    const broughtBy = new Map();
    for (const merge of line)
      for (const waiting = [merge]; waiting.length > 0;) {
        const hash = waiting.pop();
        if (broughtBy.has(hash)) continue;
        broughtBy.set(hash, merge);
        waiting.push(...commits.get(hash).parents);
      }
    branches.set(minor, { line, broughtBy });
  }
  const onMain = new Set(branches.get('main').line);
  const lastShared = (minor) => branches.get(minor).line.findLast((hash) => onMain.has(hash));
  const branched = Object.fromEntries(minorsOf(component).map((minor) => [minor, commits.get(lastShared(minor)).at]));
  return { commits, branches, branched };
}

export const histories = new Map();

export function historyOf(repo, component) {
  if (!histories.has(repo)) histories.set(repo, readHistory(repo, component));
  return histories.get(repo);
}

/** When the first of some commits reached main, and each branch that did not simply inherit it. Null if none did. */
export function arrivalOf({ commits, branches, branched }, hashes) {
  const on = (minor) =>
    hashes.flatMap((hash) => commits.get(branches.get(minor).broughtBy.get(hash))?.at ?? []).sort()[0];
  const main = on('main');
  const own = Object.keys(branched).filter((minor) => on(minor) !== (main <= branched[minor] ? main : undefined));
  if (own.some((minor) => !on(minor))) throw new Error(`${hashes[0]} is older than a branch that lacks it`);
  return main || own.length > 0 ? { main, ...Object.fromEntries(own.map((minor) => [minor, on(minor)])) } : null;
}
