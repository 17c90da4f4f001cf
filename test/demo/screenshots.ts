// `npm run docs:screenshots`: the READMEs' pictures, from the packaged extension in a real editor.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { launchEditor } from '../editor/harness';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';
import { startFakeVelog } from '../fake-velog';
import { folderAt, scratchFolder } from '../support/files';

const SETTINGS = {
  'workbench.colorTheme': 'Dark Modern',
  'editor.minimap.enabled': false,
  'breadcrumbs.enabled': false,
  'window.commandCenter': false,
  'editor.fontSize': 13,
};

const OTHER_POSTS = {
  en: ['What HTTP caching promises', 'The day the pool ran dry', 'A year of small commits'],
  ko: ['HTTP 캐시 다시 읽기', '커넥션 풀이 바닥난 날', '작은 커밋으로 보낸 1년'],
};

async function shoot(language: keyof typeof OTHER_POSTS) {
  const scratch = scratchFolder();
  const files = folderAt(scratch.at('blog'));
  const velog = await startFakeVelog();
  velog.addUser({ username: 'demo' });
  files.write('redis-cache.md', readFileSync(path.join(PROJECT_ROOT, 'test', 'demo', `shown-post.${language}.md`)));
  const editor = await launchEditor({ velog, workspace: files.root, language, settings: SETTINGS, pixelRatio: 1.5 });
  const run = (name: string, file: string) => editor.ask('run', { command: `velog.${name}`, file: files.at(file) });
  try {
    await editor.page.setViewportSize({ width: 1400, height: 800 });
    await editor.signIn(velog.token('demo'));
    for (const [index, title] of OTHER_POSTS[language].entries()) {
      files.write(`${index}.md`, `# ${title}\n\n…\n`);
      await run('saveDraft', `${index}.md`);
      Object.assign(velog.posts.at(-1)!, { is_temp: false, is_private: false });
    }
    await editor.openFile('redis-cache.md');
    await run('saveDraft', 'redis-cache.md');
    await editor.closeAllEditors();
    await editor.ask('execute', 'velog.posts.focus');
    await editor.page.locator('.part.sidebar').getByText(OTHER_POSTS[language][0]).waitFor();
    await editor.openFile('redis-cache.md');
    await run('preview', 'redis-cache.md');
    await editor.webview.locator('main img').waitFor();
    await editor.clearNotifications();
    await editor.page.screenshot({ path: path.join(PROJECT_ROOT, 'docs', 'pictures', `editor.${language}.png`) });
  } finally {
    await editor.close();
    await velog.close();
    scratch.remove();
  }
}

void shoot('en').then(() => shoot('ko'));
