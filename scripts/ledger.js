// Lists the upstream changes that a ledger lacks or, with --fill, completes its entries. docs/ledger.md says how.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { arrivalOf, git, historyOf, minuteOf, source } from './upstream.js';

const { firstReleases, repoOf, UPSTREAMS } = await source('versions/timeline');
const words = process.argv.slice(3);
const wanted = words.filter((word) => !word.startsWith('--'));

const NOT_BEHAVIOUR = [':!*_test.go', ':!*.md', ':!*zz_generated*', ':!*OWNERS'];
const PUBLIC_ID = /\b(?:OCPBUGS|OCPCLOUD|HOSTEDCP|CNTRLPLANE|AUTOSCALE|PODAUTO)-\d+\b/g;
const MERGED = /^Merge pull request #(\d+)|\(#(\d+)\)$/;

/** A subject of fewer letters, such as "Address review", tells nothing without its author's time. */
const TELLING_LETTERS = 24;
/** A copy is made after the original, or a little before it was merged. */
const COPIED_EARLY_SECONDS = 60 * 24 * 3600;

/** A cherry-pick keeps its subject, but for what branches and robots put around it. */
function identityOf({ authored, subject }) {
  const bare = subject.replace(/^UPSTREAM: \S+ |\[release-[\d.]+\]|\(#\d+\)|:\w+:|\b[A-Z]+-\d+\b/g, '');
  const letters = bare.toLowerCase().replace(/[^a-z\d]/g, '');
  return letters.length >= TELLING_LETTERS ? letters : `${authored} ${letters}`;
}

const copies = new Map();

/** A repository's commits, by identity. */
function copiesIn(repo, component) {
  if (!copies.has(repo)) {
    const byIdentity = new Map();
    for (const [hash, commit] of historyOf(repo, component).commits)
      if (commit.parents.length === 1)
        byIdentity.set(identityOf(commit), [...(byIdentity.get(identityOf(commit)) ?? []), hash]);
    copies.set(repo, byIdentity);
  }
  return copies.get(repo);
}

function componentOf(repo) {
  return Object.keys(UPSTREAMS).find((component) => UPSTREAMS[component] === repo) ?? 'openshift';
}

/** What an entry stands for: a pull request or, in a fork, a patch that each rebase carries anew. */
function changeOf({ repo, forkOf }, hash) {
  const { commits, branches } = historyOf(repo, componentOf(repo));
  if (forkOf) return identityOf(commits.get(hash));
  return [...branches.values()].map(({ broughtBy }) => broughtBy.get(hash)).find(Boolean) ?? hash;
}

function fullHash({ repo }, commit) {
  const found = [...historyOf(repo, componentOf(repo)).commits.keys()].find((hash) => hash.startsWith(commit));
  if (!found) throw new Error(`${repo} has no commit ${commit}`);
  if (historyOf(repo, componentOf(repo)).commits.get(found).parents.length > 1)
    throw new Error(`${commit} is a merge. Name the commit in it that matters.`);
  return found;
}

/** The commits on main that touch the ledger's paths, oldest first, by the change that they belong to. */
function changesOf(ledger) {
  const { repo, forkOf, from, paths } = ledger;
  const { commits, branches } = historyOf(repo, componentOf(repo));
  const upstream = forkOf && copiesIn(forkOf, componentOf(forkOf));
  const log = git(
    repo,
    'log',
    '--no-merges',
    '--full-history',
    '--reverse',
    '--format=%H',
    'HEAD',
    '--',
    ...paths,
    ...NOT_BEHAVIOUR,
  );
  const changes = new Map();
  for (const hash of log.split('\n')) {
    const merged = commits.get(branches.get('main').broughtBy.get(hash)).at;
    const commit = commits.get(hash);
    if (merged < from || (upstream && (upstream.has(identityOf(commit)) || minuteOf(commit.authored) < from))) continue;
    const change = changeOf(ledger, hash);
    if (!forkOf || !changes.has(change)) changes.set(change, [...(changes.get(change) ?? []), hash]);
  }
  return changes;
}

function describe(ledger, hash) {
  const { repo, forkOf } = ledger;
  const merge = forkOf ? hash : changeOf(ledger, hash);
  const [subject, ...body] = git(repo, 'log', '-1', '--format=%s%n%b', merge).split('\n');
  const title = (subject.startsWith('Merge pull request') && body[0]) || subject;
  const pull = MERGED.exec(subject)?.slice(1).find(Boolean);
  const message = `${title} ${git(repo, 'log', '-1', '--format=%B', hash)}`;
  const issues = [...message.matchAll(/\b(?:fix|close|resolve)\w*:? #(\d+)/gi)].map(([, number]) => number);
  const ids = [
    ...(message.match(PUBLIC_ID) ?? []),
    ...[pull, ...issues].filter(Boolean).map((number) => `${repo}#${number}`),
  ];
  // Without the emoji and the ids with which titles begin.
  return { title: title.replace(/^(?:\W*:\w+:|\W*[A-Z-]+-\d+[:, ]*|\W*NO-JIRA:|[^\w[`"']+)+/, '').trim(), ids };
}

function listMissing(ledger) {
  const listed = new Set(ledger.entries.map(({ commit }) => changeOf(ledger, fullHash(ledger, commit))));
  const missing = [...changesOf(ledger)].filter(([change]) => !listed.has(change));
  for (const [, hashes] of missing)
    console.log(
      `${ledger.repo}\t${hashes.map((hash) => hash.slice(0, 10)).join(' ')}\t${describe(ledger, hashes[0]).title}`,
    );
  if (missing.length > 0) process.exitCode = 1;
}

function filled(ledger, entry) {
  const { repo } = ledger;
  const hash = fullHash(ledger, entry.commit);
  const original = historyOf(repo, componentOf(repo)).commits.get(hash);
  const first = [...new Set([componentOf(repo), 'openshift'])].flatMap((component) => {
    const home = repoOf({ repo }, component);
    const { commits } = historyOf(home, component);
    const isLater = (copy) => commits.get(copy).at >= minuteOf(original.authored - COPIED_EARLY_SECONDS);
    const named = (entry.backports ?? []).flatMap((backport) =>
      [...commits.keys()].filter((one) => one.startsWith(backport)),
    );
    const hashes = [hash, ...(copiesIn(home, component).get(identityOf(original)) ?? []).filter(isLater), ...named];
    const arrival = arrivalOf(historyOf(home, component), hashes);
    return arrival ? [[component, firstReleases(arrival, home, component)]] : [];
  });
  const { title, ids } = describe(ledger, hash);
  const { commit, ids: given = [], title: ownTitle, ...judgement } = entry;
  return {
    commit,
    title: ownTitle ?? title,
    ids: [...new Set([...given, ...ids])],
    ...judgement,
    first: Object.fromEntries(first),
  };
}

function fill(path, ledger) {
  const { entries, ...head } = ledger;
  const to = minuteOf(git(ledger.repo, 'log', '-1', '--format=%ct')).slice(0, 10);
  const lines = entries.map((entry) => `    ${JSON.stringify(filled(ledger, entry))}`);
  const opening = JSON.stringify({ ...head, to }, null, 2).slice(0, -2);
  writeFileSync(path, `${opening},\n  "entries": [\n${lines.join(',\n')}\n  ]\n}\n`);
}

for (const file of readdirSync('ledger').filter(
  (name) => wanted.length === 0 || wanted.includes(name.replace('.json', '')),
)) {
  const ledger = JSON.parse(readFileSync(`ledger/${file}`, 'utf8'));
  if (words.includes('--fill')) fill(`ledger/${file}`, ledger);
  else listMissing(ledger);
}
