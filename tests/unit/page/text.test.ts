import { describe, expect, it } from 'vitest';
import { resolve } from '../../../src/scenario/resolve';
import { iframeSnippet } from '../../../src/ui/demo/snippet';
import { fitsQuery } from '../../../src/ui/gallery/entry';
import { clockText } from '../../../src/ui/kit/clock-text';
import { GLOSSARY } from '../../../src/ui/prose/glossary';
import { markdownToHtml } from '../../../src/ui/prose/markdown';
import { withOverrides } from '../../../src/ui/release/override';

describe('text on the page', () => {
  it('allows Markdown no HTML, no image and no script link', () => {
    const html = markdownToHtml('**a** <b onclick=x>b</b> ![c](/c.png) ![d][e] [f](javascript:x)\n\n[e]: /e.png');
    expect(html).toContain('<strong>a</strong> &lt;b');
    expect(html).not.toMatch(/<img|<b |javascript:/);
  });

  it('keeps a title inside its attribute in the embed snippet', () => {
    expect(iframeSnippet('/#a=1&b=2', '"><b>')).toContain('src="/#a=1&amp;b=2" title="&#34;&#62;&#60;b&#62;"');
  });

  it('finds terms as words, not inside names', () => {
    const termsIn = (text: string) => GLOSSARY.filter(({ pattern }) => pattern.test(text)).map(({ name }) => name);
    expect(termsIn('The Machine API drains a Node.')).toEqual(['Node', 'Drain', 'Machine API']);
    expect(termsIn('web-surge-1 has cluster.x-k8s.io/template')).toEqual([]);
  });

  it('searches an entry by every word, whatever the case and punctuation', () => {
    const entry = { name: 'early', title: 'Complete too early', tickets: ['OCPBUGS-77922'] };
    expect(['ocpbugs 77922', 'EARLY complete', ''].map((query) => fitsQuery(entry, query))).toEqual([true, true, true]);
    expect(fitsQuery(entry, 'early drain')).toBe(false);
  });

  it('shows time as a stopwatch does', () => {
    expect([clockText(200_045, true), clockText(5_700_000)]).toEqual(['3:20.045', '1:35:00']);
  });
});

describe('the release picker', () => {
  it('takes an override back for one variant, and leaves it for the others', () => {
    const scenario = { format: 1, versions: { openshift: '4.18', capi: '1.9' }, variants: { a: {}, b: {} } } as const;
    const edited = withOverrides(scenario, 'a', 'versions', { capi: undefined });
    expect(resolve(edited, 'a').settings.versions).toEqual({ openshift: '4.18' });
    expect(resolve(edited, 'b').settings.versions).toEqual(scenario.versions);
  });
});
