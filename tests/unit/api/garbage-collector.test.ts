import { expect, test } from 'vitest';
import { ConfigMaps } from '../../../src/api/kinds/core';
import { controllerReference } from '../../../src/api/object';
import { makeWorld } from '../../support/world';

function family() {
  const rig = makeWorld();
  const owner = rig.user.create(ConfigMaps, { metadata: { name: 'owner' } });
  const metadata = { name: 'child', finalizers: ['example.com/hold'], ownerReferences: [controllerReference(owner)] };
  const child = rig.user.create(ConfigMaps, { metadata });
  rig.settle();
  return { ...rig, owner, child, names: () => rig.view.list(ConfigMaps).map((object) => object.metadata.name) };
}

test('background deletion removes the owner first, then marks its dependents', () => {
  const { user, owner, child, settle, names } = family();
  user.delete(ConfigMaps, owner);
  settle();
  expect(names()).toEqual(['child']);
  expect(user.get(ConfigMaps, child).metadata.deletionTimestamp).toBeDefined();
});

test('foreground deletion keeps the owner until a blocking dependent is gone', () => {
  const { user, owner, child, settle, names } = family();
  user.delete(ConfigMaps, owner, { cascade: 'foreground' });
  settle();
  expect(names()).toEqual(['child', 'owner']);
  user.patch(ConfigMaps, child, { metadata: { finalizers: null } });
  settle();
  expect(names()).toEqual([]);
});

test('orphan deletion strips the reference and keeps the dependent', () => {
  const { user, owner, child, settle, names } = family();
  user.delete(ConfigMaps, owner, { cascade: 'orphan' });
  settle();
  expect(names()).toEqual(['child']);
  expect(user.get(ConfigMaps, child).metadata).not.toHaveProperty('ownerReferences');
  expect(user.get(ConfigMaps, child).metadata).not.toHaveProperty('deletionTimestamp');
});
