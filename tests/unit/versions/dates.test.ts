import { expect, test } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { simulate } from '../../../src/scenario/simulate';
import { buildOf } from '../../../src/versions/build';
import { resolveVersions } from '../../../src/versions/components';
import { DATES } from '../../../src/versions/dates';
import { Profile } from '../../../src/versions/profile';
import { COMMITS, switchNamed } from '../../../src/controllers/all-switches';
import { COMPONENTS, rankOf, type Versions } from '../../../src/versions/releases';
import { inclusionOf } from '../../../src/versions/timeline';

const nightly = (minor: string, day: string) => `${minor}.0-0.nightly-${day}`;
const switchValue = (name: string, versions: Versions) => new Profile(versions).switchValue(switchNamed(name)!);

function doubts(name: string, versions: Versions, switches = {}) {
  const profile = new Profile(versions, switches);
  profile.switchValue(switchNamed(name)!);
  return profile.doubts().join('\n');
}

test('each commit has dates, and they agree with the first releases that its switch names', () => {
  const disagreements = COMMITS.flatMap((commit) =>
    COMPONENTS.filter(({ component }) => component === 'openshift' || commit[component]).flatMap(
      ({ component, releases }) =>
        releases.flatMap((release) => {
          const named = commit[component] ? component : commit.capi ? 'capi' : 'autoscaler';
          const has = rankOf(resolveVersions({ [component]: release })[named]) >= rankOf(commit[named]!);
          // Null dates say that no branch has the commit.
          const nowhere = DATES.commits[`${commit.repo}@${commit.commit}`]?.[component] === null;
          return (nowhere ? false : inclusionOf(commit, component, buildOf(component, release))?.has) === has
            ? []
            : `${commit.commit} in ${component} ${release}`;
        }),
    ),
  );
  expect(disagreements).toEqual([]);
});

test.each([
  // A backport reaches each branch on a day of its own.
  ['mapiAgeRanksBelowMark', { openshift: '4.14.44' }, false],
  ['mapiAgeRanksBelowMark', { openshift: '4.14.45' }, true],
  ['mapiAgeRanksBelowMark', { openshift: '4.14.300' }, true],
  ['mapiAgeRanksBelowMark', { openshift: '4.17.0' }, false],
  ['mapiAgeRanksBelowMark', { openshift: '4.17.1' }, true],
  ['mapiAgeRanksBelowMark', { openshift: nightly('4.17', '2024-09-30') }, false],
  ['mapiAgeRanksBelowMark', { openshift: nightly('4.18', '2024-09-30') }, true],
  ['mapiAgeRanksBelowMark', { openshift: nightly('4.18', '2024-09-18') }, false],
  // An upstream commit reaches OpenShift with a rebase. This one came and went within 4.15.
  ['toleratesMissingOptions', { openshift: nightly('4.15', '2023-10-30') }, true],
  ['toleratesMissingOptions', { openshift: '4.15.0-ec.1' }, true],
  ['toleratesMissingOptions', { openshift: '4.15.0-rc.0' }, false],
  ['toleratesMissingOptions', { openshift: '4.15.20' }, true],
  ['scaleFromZeroWriter', { openshift: nightly('4.22', '2025-12-15') }, 'none'],
  ['scaleFromZeroWriter', { openshift: nightly('4.22', '2026-01-05') }, 'machineDeploymentsOnly'],
  ['scaleFromZeroWriter', { openshift: nightly('4.22', '2026-01-14') }, 'nodePool'],
  ['scaleFromZeroWriter', { openshift: nightly('4.21', '2026-01-14') }, 'none'],
  ['completenessCheck', { openshift: nightly('5.0', '2026-06-10') }, 'withConversionData'],
  ['completenessCheck', { openshift: nightly('4.23', '2026-06-30') }, 'withV1beta2'],
  ['deletingRanksFirst', { capi: '1.6.3' }, false],
  ['deletingRanksFirst', { capi: '1.6.4' }, true],
  ['deletingRanksFirst', { openshift: '4.15' }, false],
  ['rolloutPlanner', { capi: '1.12.0-beta.0' }, 'planned'],
  ['rolloutPlanner', { openshift: '4.22.0-ec.3' }, 'stepwise'],
  ['absentStatusIsUnregistered', { autoscaler: '1.28.5' }, false],
  ['absentStatusIsUnregistered', { autoscaler: '1.28.6' }, true],
  ['absentStatusIsUnregistered', { openshift: '4.14.10', autoscaler: '1.29.0' }, false],
])('%s on %j is %s', (name, versions, expected) => {
  expect(switchValue(name, versions)).toBe(expected);
});

test.each([
  [nightly('4.15', '2023-10-01'), false, '1.4', '1.27'],
  [nightly('4.18', '2024-10-07'), false, '1.7', '1.30'],
  [nightly('4.20', '2025-05-28'), false, '1.10', '1.32'],
  [nightly('4.22', '2026-01-05'), false, '1.11', '1.34'],
  [nightly('4.22', '2026-01-05'), true, '1.10', '1.34'],
  [nightly('5.0', '2026-05-20'), true, '1.10', '1.35'],
  ['4.18.21', false, '1.8', '1.31'],
])('%s (hosted: %s) has Cluster API %s and autoscaler %s', (openshift, hosted, capi, autoscaler) => {
  expect(resolveVersions({ openshift }, hosted)).toEqual({ openshift, capi, autoscaler });
});

test('what the dates leave open is said, if the run depends on it', () => {
  expect(doubts('toleratesMissingOptions', { openshift: '4.15.19' })).toMatch(
    /^dde438e0d was merged on 2024-06-20, too close to the build of OpenShift 4\.15\.19 .* toleratesMissingOptions as false/,
  );
  expect(doubts('scaleFromZeroWriter', { openshift: nightly('4.22', '2026-01-12') })).toMatch(/^9100a59e69 was merged/);
  expect(doubts('scaleFromZeroWriter', { openshift: nightly('4.22', '2026-01-12-080000') })).toBe('');
  expect(doubts('toleratesMissingOptions', { openshift: '4.15.19' }, { toleratesMissingOptions: true })).toBe('');
  expect(doubts('statusIsYaml', { openshift: '4.15.19' })).toBe('');
  expect(doubts('statusIsYaml', { openshift: '4.16.22' })).toMatch(/has no known date.* It runs as 4\.16\.21\.$/);
  expect(doubts('statusIsYaml', { capi: '1.10.99' })).toMatch(/^Cluster API 1\.10\.99 is newer than the model's dates/);
});

test('a commit without dates counts from its first release, with a doubt about any dated build', () => {
  const changes = [{ to: true, repo: 'openshift/hypershift', commit: '0000000', openshift: '4.18' }];
  const undated = { ...switchNamed('gcpScaleFromZero')!, changes };
  const profiles = ['4.17.3', '4.18', '4.18.3'].map((openshift) => new Profile({ openshift }));
  expect(profiles.map((profile) => [profile.switchValue(undated), profile.doubts().length])).toEqual([
    [false, 0],
    [true, 0],
    [true, 1],
  ]);
});

test.each([
  ['failed-machines-never-scaled-down', { openshift: nightly('4.15', '2023-12-02-081145') }, true],
  ['failed-machines-never-scaled-down', { openshift: nightly('4.14', '2023-09-20-033502') }, false],
  ['deleted-set-machine-returns', { openshift: nightly('4.20', '2025-06-11-043317') }, true],
  ['inplace-pool-stuck-at-zero', { openshift: nightly('4.22', '2026-01-05-081530') }, true],
  ['delete-annotation-ignored', { openshift: nightly('4.18', '2024-09-18') }, true],
  ['delete-annotation-ignored', { openshift: nightly('4.18', '2024-10-07-151204') }, true],
  ['rollout-complete-too-early', { openshift: '4.22', capi: '1.11' }, true],
  ['rollout-complete-too-early', { openshift: nightly('4.22', '2026-03-05') }, false],
])('%s on %j, with no switches, shows its bug: %s', async (name, versions, shows) => {
  const { variants, ...scenario } = bundledScenario(name)!;
  const { env, breaks = scenario.breaks } = variants!.reported!;
  const reported = { env, versions, breaks: shows ? breaks : [] };
  const run = await simulate({ ...scenario, versions: {}, switches: {}, variants: { reported } });
  expect([run.ok, run.broken.length > 0]).toEqual([true, shows]);
});

test('a run tells of a version that has no date', async () => {
  const { trace } = await simulate({ format: 1, cluster: 'empty', versions: { openshift: '4.18.0' } });
  expect([...trace.notices]).toEqual([expect.stringMatching(/^OpenShift 4\.18\.0 has no known date/)]);
});
