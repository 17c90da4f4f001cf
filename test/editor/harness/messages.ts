import type { Page } from 'playwright-core';
import { pauseForToasts } from './wait';

/** What the editor says to the writer: modal dialogs and notifications. */
export function messagesOf(page: Page) {
  const toasts = page.locator('.notifications-toasts .notification-list-item');
  const message = '.notification-list-item-message';

  return {
    /** Waits for a modal dialog. Its text is the message and the detail, on separate lines. */
    dialog: async () => {
      const box = page.locator('.monaco-dialog-box');
      await box.waitFor();
      const parts = await box.locator('.dialog-message-text, .dialog-message-detail').allInnerTexts();
      return {
        text: parts.filter(Boolean).join('\n'),
        buttons: await box.locator('.dialog-buttons .monaco-button').allInnerTexts(),
        click: async (name: string) => {
          // A handle, since the locator would match the next dialog too.
          const thisDialog = await box.elementHandle();
          await box.locator('.dialog-buttons').getByRole('button', { name, exact: true }).click();
          await thisDialog.waitForElementState('hidden');
        },
      };
    },

    /** Waits for a notification whose message contains the text or matches the pattern. */
    notification: async (expected: string | RegExp) => {
      const toast = toasts.filter({ has: page.locator(message, { hasText: expected }) }).first();
      // A collapsed toast is cut by its style only, so the element still holds every word.
      const text = await toast
        .locator(message)
        .textContent()
        .catch(async (cause: unknown) => {
          const shown = await page.locator(`${message}, .monaco-dialog-box`).allTextContents();
          throw new Error(`No notification says ${expected}. On screen: ${JSON.stringify(shown)}`, { cause });
        });
      return {
        text: text ?? '',
        /** Clicks a button, or a link in the message. */
        click: async (name: string) => {
          await pauseForToasts();
          await toast.hover();
          const expand = toast.locator('.codicon-notifications-expand');
          if (await expand.isVisible()) await expand.click();
          await toast.locator(`.monaco-button, ${message} a`).getByText(name, { exact: true }).click();
        },
      };
    },
  };
}
