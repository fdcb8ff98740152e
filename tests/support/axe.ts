import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { THOROUGH } from './seeded';

/** Colour changes only contrast, so the dark theme is checked for that alone, and as a rule at one width. */
export async function checkEverywhere(page: Page, { only = 'html', leftOut = '#none' } = {}) {
  for (const width of [375, 1366]) {
    await page.setViewportSize({ width, height: 768 });
    for (const colorScheme of ['dark', 'light'] as const) {
      if (colorScheme === 'dark' && width === 375 && !THOROUGH) continue;
      await page.emulateMedia({ colorScheme });
      // Loading axe costs more than running it, and the page keeps it.
      const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
      const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().include(only).exclude(leftOut);
      const { violations } = await axe
        .options({ resultTypes: ['violations'], ...(colorScheme === 'dark' && { runOnly: ['color-contrast'] }) })
        .analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
      );
      expect.soft(found, `${width} px, ${colorScheme}`).toEqual([]);
    }
    expect
      .soft(
        await page.evaluate(
          () =>
            [...document.querySelectorAll('html, dialog')].filter((box) => box.scrollWidth > box.clientWidth).length,
        ),
        `sideways scroll at ${width} px`,
      )
      .toBe(0);
  }
}
