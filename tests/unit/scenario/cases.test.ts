import { readdirSync } from 'node:fs';
import { describe, test } from 'vitest';
import { parse } from 'yaml';
import { fixture, playOk } from '../../support/play';

// Scenarios that were model-written from upstream's source. Each says where its rule comes from.
const files = readdirSync(new URL('../../fixtures/cases', import.meta.url), { recursive: true, encoding: 'utf8' });

describe.each(files.filter((file) => file.endsWith('.yaml')))('%s', (file) => {
  const scenario = parse(fixture(`cases/${file}`));
  const variants = Object.keys(scenario.variants ?? {});

  test.each(variants.length > 0 ? variants : [undefined])('variant %s comes out as declared', async (variant) => {
    await playOk(scenario, variant);
  });
});
