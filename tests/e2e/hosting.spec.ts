import { expect } from '@playwright/test';
import { open, test } from '../support/page';

test('under a sub-path, the page and its worker ask for nothing outside it, and the policy refuses none of it', async ({
  page,
  context,
  baseURL,
}) => {
  const strays: string[] = [];
  context.on('response', (response) => {
    if (!response.ok() || !response.url().startsWith(baseURL!)) strays.push(response.url());
  });
  page.on('console', (message) => message.text().includes('Content Security Policy') && strays.push(message.text()));
  await open(page, '#scenario=old-age-ties-with-mark&side=editor&below=timeline');
  await expect(page.locator('[data-machine]').first()).toBeVisible();
  expect(new URL(baseURL!).pathname).not.toBe('/');
  expect(strays).toEqual([]);

  expect(await (await page.request.get('llms.txt')).text()).toMatch(/^# Machine Playground\n/);

  // The same test server under another name is another origin.
  const elsewhere = `${baseURL!.replace('127.0.0.1', 'localhost')}icon.svg`;
  const refused = await page.evaluate(async (url) => {
    const directives = new Set<string>();
    const all = new Promise<void>((resolve) =>
      addEventListener(
        'securitypolicyviolation',
        ({ effectiveDirective }) => directives.add(effectiveDirective).size === 3 && resolve(),
      ),
    );
    fetch(url).catch(() => undefined);
    new Image().src = url;
    document.head.append(Object.assign(document.createElement('script'), { src: url }));
    await all;
    return [...directives].sort();
  }, elsewhere);
  expect(refused).toEqual(['connect-src', 'img-src', 'script-src-elem']);
});
