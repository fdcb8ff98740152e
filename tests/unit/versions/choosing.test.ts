import { expect, test } from 'vitest';
import { bundledScenario } from '../../../src/scenario/bundled';
import { resolve } from '../../../src/scenario/resolve';
import { withVersion } from '../../../src/ui/release/override';

test.each([
  ['failed-machines-never-scaled-down', 'reported', 'openshift', '4.14', 'OpenShift 4.14', {}],
  ['failed-machines-never-scaled-down', 'both-fixes', 'openshift', '4.14.10', 'OpenShift 4.14.10', {}],
  ['inplace-pool-stuck-at-zero', 'reported', 'openshift', '4.22.3', 'OpenShift 4.22.3', {}],
  [
    'rollout-complete-too-early',
    'fixed',
    'capi',
    '1.12',
    'OpenShift 4.22 · Cluster API 1.12 with the change of 2026-06-25',
    { completenessCheck: 'withV1beta2' },
  ],
  ['deleted-set-machine-returns', 'workaround', 'openshift', '4.21', 'Delete the other set', {}],
  [
    'deleted-set-machine-returns',
    'detach',
    'openshift',
    '4.21',
    'Hypothetical: keep machine',
    { migrationDetachesMirrors: true },
  ],
] as const)('%s, %s, on %s %s is called "%s"', (name, variant, component, version, title, switches) => {
  const before = bundledScenario(name)!;
  const after = withVersion(before, variant, component, version);
  expect(after.variants![variant]!.title).toBe(title);
  const { settings } = resolve(after, variant);
  expect([settings.versions[component], settings.switches]).toEqual([version, switches]);
  for (const other of Object.keys(before.variants!).filter((one) => one !== variant))
    expect(resolve(after, other)).toEqual(resolve(before, other));
});

test("a user's own notes stay", () => {
  const mine = { title: 'On 4.18', about: 'Seen twice.', versions: { openshift: '4.18' } };
  const { variants } = withVersion({ format: 1, variants: { mine } }, 'mine', 'openshift', '4.19');
  expect(variants).toEqual({
    mine: { title: 'OpenShift 4.19', about: 'Seen twice.', versions: { openshift: '4.19' } },
  });
});
