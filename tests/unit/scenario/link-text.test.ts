import { expect, test } from 'vitest';
import { bundledScenario, bundledText } from '../../../src/scenario/bundled';
import type { Scenario } from '../../../src/scenario/format';
import { linkFragment, readLink } from '../../../src/scenario/link';
import { isLoopback, parseBase } from '../../../src/scenario/link-base';
import { isLink } from '../../../src/scenario/link-text';

const BASE = 'https://example.com/my_playground/';
const own: Scenario = { ...bundledScenario('scale-down-deletes-two')!, variants: { 'a & b (50%)': {}, reported: {} } };
own.steps = own.steps!.filter(({ only }) => !only);
const moment = { playheadMs: 123456, traceHash: '0123456789abcdef' };
const extra = { select: 'main/machines.cluster.x-k8s.io/default/a-1', view: 'compare' };
const named = { scenario: bundledScenario('failed-machines-never-scaled-down')!, variant: '4.14', ...moment };
const links = await Promise.all(
  [{ scenario: own, variant: 'a & b (50%)', ...moment, extra }, named, { ...named, extra }].map(
    async (link) => BASE + (await linkFragment(link)),
  ),
);

const wrapped = (link: string, by: string) => link.match(/.{1,37}/g)!.join(by);
const inFragment = (link: string, change: (text: string) => string) => link.replace(/(?<=#).*/, change);
const DAMAGE: Record<string, (link: string) => string> = {
  'line breaks': (link) => wrapped(link, '\r\n'),
  'indented lines': (link) => wrapped(link, '\n    '),
  spaces: (link) => wrapped(link, ' '),
  'a quoted reply': (link) => `> > ${wrapped(link, '\n> > ')}\n`,
  'continued lines': (link) => wrapped(link, ' \\\n'),
  'invisible breaks': (link) => wrapped(link, '\u200b'),
  'a full stop': (link) => `${link}.`,
  brackets: (link) => `(${link}).`,
  'angle brackets': (link) => `<${link}>,`,
  quotes: (link) => `"${link}"`,
  'smart quotes': (link) => `“${link}”!`,
  code: (link) => `\`${link}\``,
  bold: (link) => `**${link}**`,
  Markdown: (link) => `[open this run in the playground](${link})`,
  'Markdown with a shortened label': (link) => `[${link.slice(0, 50)}…](${link})`,
  Slack: (link) => `<${link.replaceAll('&', '&amp;')}|see the run that I made>`,
  Jira: (link) => `[the run|${link}]`,
  'entities, twice': (link) => link.replaceAll('&', '&amp;amp;'),
  'numeric entities': (link) => link.replaceAll('&', '&#38;').replaceAll('=', '&#x3D;'),
  backslashes: (link) => link.replace(/[_&=#-]/g, '\\$&'),
  JSON: (link) => JSON.stringify(link).replaceAll('&', '\\u0026').replaceAll('/', '\\/'),
  'an encoded fragment': (link) => inFragment(link, encodeURIComponent),
  'a fragment encoded twice': (link) => inFragment(link, (text) => encodeURIComponent(encodeURIComponent(text))),
  'encoded ampersands': (link) => link.replaceAll('&', '%26'),
  'encoded equals signs': (link) => link.replaceAll('=', '%3D'),
  'an encoded hash sign': (link) => link.replace('#', '%23'),
  'a mail filter': (link) => `https://filter.example/?url=${encodeURIComponent(link)}&data=05%7C01&reserved=0`,
  'a paste into the address bar': (link) => new URL(`${inFragment(link, (text) => wrapped(text, ' > '))}>”.`).href,
};

test.each(Object.entries(DAMAGE))('a link opens after %s', async (_, damage) => {
  for (const link of links) {
    expect(isLink(damage(link))).toBe(true);
    expect(await readLink(damage(link))).toEqual(await readLink(link));
  }
});

test('a link that holds its scenario says so wherever it was cut', async () => {
  const link = links[0]!;
  for (let end = BASE.length + 1; end < link.length - 1; end += end < 250 ? 1 : 41)
    await expect(readLink(link.slice(0, end))).rejects.toThrow('cut short');
});

test.each(['=failed-mach', '&vari', '=4.1', '&at=', '&hash=0123'])(
  'one by name says so if cut after %s',
  async (end) => {
    const link = links[1]!;
    await expect(readLink(link.slice(0, link.indexOf(end) + end.length))).rejects.toThrow('cut short');
  },
);

test('a text that only holds a link is none', () => {
  const texts = [
    `${links[1]}\nThe machines stay Failed for ever.`,
    `format: 1\nabout: see ${links[1]}`,
    `# ${links[1]}\nformat: 1`,
    bundledText('rolling-update')!,
  ];
  expect(texts.filter(isLink)).toEqual([]);
});

test('a public base is a web address, and loopback is none that others can open', () => {
  const bases = [' https://example.com/p/#at=1\n', 'javascript:void(0)', '<!doctype html>', ''];
  expect(bases.map(parseBase)).toEqual(['https://example.com/p/', undefined, undefined, undefined]);
  const local = ['http://localhost:1/', 'http://127.0.0.2/', 'http://[::1]:4173/', 'http://app.localhost/'];
  expect([...local, 'https://localhost.example.com/', ''].filter(isLoopback)).toEqual(local);
});
