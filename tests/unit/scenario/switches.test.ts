import { expect, test } from 'vitest';
import { SWITCHES } from '../../../src/controllers/all-switches';
import { commitUrl, type Change, type SwitchValue, type Switch } from '../../../src/versions/switch';
import { sinceText } from '../../../src/versions/timeline';

const INTRODUCTION = `# Switches

A switch is one behaviour that changed upstream. A release is a value for every switch, and a scenario's \`switches\` overrides them by name. Each switch lists its oldest behaviour first. A hypothetical one is in no upstream code, and is off in every release. [Releases](releases.md) says how patch releases and nightlies are dated.

This page is made from each \`switches.ts\` in \`src/\` by \`npm run test:unit -- switches -u\`.
`;

function since(change: Change<SwitchValue>) {
  return `${sinceText(change)} ([${change.commit.slice(0, 10)}](${commitUrl(change)}))`;
}

function rows({ name, values, changes }: Switch) {
  return values.map(({ value, means }, index) => {
    const from = changes.filter(({ to }) => to === value).map(since);
    const when = index === 0 ? ['at first', ...from] : changes.length === 0 ? ['hypothetical'] : from;
    return `| ${index === 0 ? `\`${name}\`` : ''} | \`${value}\` | ${means} | ${when.join('; ') || 'between releases'} |`;
  });
}

test('the table of switches is as the code has them', async () => {
  const sections = [...new Set(SWITCHES.map(({ component }) => component))].map((component) =>
    [
      `## ${component}`,
      '',
      '| Switch | Value | Means | From |',
      '|---|---|---|---|',
      ...SWITCHES.filter((one) => one.component === component).flatMap(rows),
      '',
    ].join('\n'),
  );
  await expect([INTRODUCTION, ...sections].join('\n')).toMatchFileSnapshot('../../../docs/switches.md');
});
