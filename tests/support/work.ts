import type { Page } from '@playwright/test';
import { settled } from './page';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const code = (page: Page) => page.getByRole('textbox', { name: 'Scenario', exact: true });
export const heading = (page: Page) => page.getByRole('heading', { level: 1 });

export async function retype(page: Page, text: string) {
  await code(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

export async function command(page: Page, line: string) {
  await page.getByLabel('Command', { exact: true }).fill(line);
  await page.keyboard.press('Enter');
}

/** In one turn of the page's event loop, so that no run can come between them. */
export function quickClicks(page: Page, name: string, times: number) {
  return button(page, name).evaluate((target: HTMLElement, left) => {
    while (left-- > 0) target.click();
  }, times);
}

/** Waits until the editor's text has been read, and has run if it can. */
export async function editorSettled(page: Page) {
  await page.locator('[data-editor]:not([data-editor=running])').waitFor();
  await settled(page);
}

/** Newest first, as the manual says that they are stored. */
export function draftTexts(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith('machine-playground.draft.'))
      .map(([, value]) => JSON.parse(value))
      .sort((a, b) => b.savedAt - a.savedAt)
      .map(({ text }) => text),
  );
}
