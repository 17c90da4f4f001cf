import { beforeAll, expect, test } from 'vitest';
import { openBlog } from './open-blog';

const POST = `---
title: 키보드로 읽기
---
## 제목

[링크](https://velog.io) ![](https://other.invalid/a.png)

\`\`\`velog-diagram
title: Flow
nodes: [{ id: a, title: Browser }, { id: b, title: API }]
edges: [{ from: a, to: b }]
\`\`\`
`;
const blog = openBlog({ files: { 'post.md': POST } });
const CONTROLS = ':is(a[href], button:enabled, input:checked, summary, [tabindex="0"]):visible';

beforeAll(() => {
  const { velog } = blog;
  const body = '## First\n\n[a](#First) [b](#gone)';
  const on = velog.addPost({ username: 'mina', title: 'Old', body, tags: ['Go'], views: 12, likes: 3 });
  for (const username of ['joon', 'hana', 'yuna', 'mina']) velog.addComment({ on, username, text: 'Hello' });
});

/** Runs in the page. The contrast of each control's text with what is behind it, by WCAG's formula. */
function contrasts(controls: Element[]) {
  const channels = (colour: string) => colour.match(/[\d.]+/g)!.map(Number);
  const light = (colour: string) => {
    const [r, g, b] = channels(colour).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element: Element | null): string => {
    if (!element)
      return document.body.classList.contains('vscode-high-contrast-light') ? 'rgb(255,255,255)' : 'rgb(0,0,0)';
    const colour = getComputedStyle(element).backgroundColor;
    return (channels(colour)[3] ?? 1) > 0.5 ? colour : behind(element.parentElement);
  };
  return controls.map((control) => {
    const ratio = light(getComputedStyle(control).color) / light(behind(control));
    return [control.textContent, Math.max(ratio, 1 / ratio)] as const;
  });
}

test.for([
  { command: 'preview', ready: 'Load image', toggle: 'List card', key: 'Enter', effect: '.vp-card' },
  {
    command: 'previewDiagram',
    ready: 'Save PNG',
    toggle: "As in Velog's column",
    key: 'Space',
    effect: '[aria-pressed=true]:has-text("column")',
  },
  { command: 'stats', ready: 'Top posts', toggle: 'Show all as a table', key: 'Enter', effect: 'table' },
  { command: 'comments', ready: 'Comments' },
  { command: 'checkBlog', ready: 'Check Again' },
  { command: 'showPermissions', ready: 'Risky settings' },
])('the page of $command works by keyboard, and in high contrast', async ({ command, ready, toggle, key, effect }) => {
  const { editor } = blog;
  const { webview } = editor;
  await editor.openFile('post.md');
  await editor.ask('run', { command: `velog.${command}` });
  await webview.getByText(ready, { exact: true }).waitFor();

  for (const theme of ['high-contrast', 'high-contrast-light'] as const) {
    await editor.setTheme(theme);
    await webview.locator(`body[data-vscode-theme-kind="vscode-${theme}"]`).waitFor();
    await editor.ask('execute', 'workbench.action.focusLastEditorGroup');
    const controls = await webview.locator(CONTROLS).all();
    expect(controls.length).toBeGreaterThan(3);
    await controls[0].focus();
    await editor.press('Tab');
    for (const control of controls.slice(1)) {
      const focus = await control.evaluate((each) => [
        each.matches(':focus-visible'),
        getComputedStyle(each).outlineStyle,
      ]);
      expect(focus, await control.innerText()).toEqual([true, expect.not.stringMatching('none')]);
      if (control !== controls.at(-1)) await editor.press('Tab');
    }
    await editor.screenshot(`${theme}-${command}`);
    const texts = webview.locator(':is(a, button:enabled, summary, label, p, td, h1, .note, .caption):visible');
    const ratios = await texts.evaluateAll(contrasts);
    expect(ratios).not.toEqual([]);
    expect(ratios.filter(([, ratio]) => ratio < 4.5)).toEqual([]);
  }

  if (!toggle) return;
  expect(await webview.locator(effect).first().isVisible()).toBe(false);
  await webview.getByText(toggle).first().press(key);
  await webview.locator(effect).first().waitFor();
});
