import type { Page } from 'playwright-core';
import { pauseForToasts, waitFor } from './wait';

/** The box at the top of the window: the palette, input boxes and lists to pick from. */
export function quickInputOf(page: Page) {
  const widget = page.locator('.quick-input-widget');
  const input = widget.locator('.quick-input-box input');
  const row = (label: string) =>
    widget
      .locator('.monaco-list-row')
      .filter({ has: page.locator('.label-name').getByText(label, { exact: true }) })
      .first();
  const hasMovedOnFrom = async (text: string) => !(await input.isVisible()) || (await input.inputValue()) !== text;

  /** The palette lists what was available when it opened, so it is opened anew until the command is there. */
  async function searchPalette(title: string) {
    await waitFor(`"${title}" in the palette`, async () => {
      if (await input.isVisible()) await input.press('Escape');
      await page.keyboard.press('F1');
      await input.fill(`>${title}`);
      return row(title)
        .waitFor({ timeout: 3000 })
        .then(() => true)
        .catch(() => false);
    });
  }

  return {
    /** Starts a command by its full title, such as "Velog: Sign In". Does not wait for its work. */
    runCommand: async (title: string) => {
      await Promise.all([searchPalette(title), pauseForToasts()]);
      await row(title).click();
      await waitFor('the palette to close', () => hasMovedOnFrom(`>${title}`));
    },

    /** The titles that the palette offers for a search, once one of them starts with it. */
    paletteTitles: async (search: string) => {
      await page.keyboard.press('F1');
      await input.fill(`>${search}`);
      const titles = await waitFor(`"${search}" in the palette`, async () => {
        const labels = await widget.locator('.monaco-list-row .label-name').allInnerTexts();
        return labels[0]?.startsWith(search) && labels.filter((label) => label.startsWith(search));
      });
      await input.press('Escape');
      return titles;
    },

    isInPalette: async (title: string) => {
      // A page that takes the focus late closes the palette.
      await waitFor('the palette to stay open', async () => {
        await page.keyboard.press('F1');
        const listed = widget.locator('.monaco-list-row').getByText('Velog:').first();
        return input
          .fill('>Velog: ', { timeout: 3000 })
          .then(() => listed.waitFor({ timeout: 3000 }))
          .then(
            () => true,
            () => false,
          );
      });
      await input.fill(`>${title}`);
      const isThere = await row(title)
        .waitFor({ timeout: 1000 })
        .then(
          () => true,
          () => false,
        );
      await input.press('Escape');
      return isThere;
    },

    /** Types into the input box and presses Enter. Returns when the box has taken the text or objects to it. */
    fillInput: async (text: string) => {
      await Promise.all([input.fill(text), pauseForToasts()]);
      await input.press('Enter');
      const objection = widget.locator('.monaco-inputbox:is(.error, .warning)');
      await waitFor('the input box to react', async () => (await hasMovedOnFrom(text)) || objection.isVisible());
    },

    /** The prompt under the input box, or its objection. */
    inputMessage: async () => {
      const message = widget.locator('.quick-input-message');
      await message.waitFor();
      return message.innerText();
    },

    pick: (label: string) => row(label).click(),
  };
}
