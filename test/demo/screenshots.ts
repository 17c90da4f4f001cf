// `npm run docs:screenshots`: the pictures of the READMEs and guides, from the packaged extension in a real editor.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import korean from '../../media/l10n/bundle.l10n.ko.json';
import { launchEditor } from '../editor/harness';
import { PROJECT_ROOT } from '../editor/harness/get-vsix';
import { pauseForToasts } from '../editor/harness/wait';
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
const OLD_TAG = { en: 'springboot', ko: '스프링' };

async function shoot(language: keyof typeof OTHER_POSTS) {
  const scratch = scratchFolder();
  const files = folderAt(scratch.at('blog'));
  const velog = await startFakeVelog();
  velog.addUser({ username: 'demo' });
  files.write('redis-cache.md', readFileSync(path.join(PROJECT_ROOT, 'test', 'demo', `shown-post.${language}.md`)));
  const editor = await launchEditor({ velog, workspace: files.root, language, settings: SETTINGS, pixelRatio: 1.5 });
  const { page } = editor;
  const run = (name: string, file: string) => editor.ask('run', { command: `velog.${name}`, file: files.at(file) });
  const save = async (name: string, selector = '.monaco-workbench') => {
    await pauseForToasts();
    const file = path.join(PROJECT_ROOT, 'docs', 'pictures', `${name}.${language}.png`);
    await page.locator(selector).screenshot({ path: file });
  };
  try {
    await page.setViewportSize({ width: 1400, height: 720 });
    await editor.signIn(velog.token('demo'));
    for (const [index, title] of OTHER_POSTS[language].entries()) {
      files.write(`${index}.md`, `---\ntitle: ${title}\ntags: [${OLD_TAG[language]}]\n---\n\n…\n`);
      await run('saveDraft', `${index}.md`);
      const figures = { views: 4200 - 1300 * index, likes: 31 - 9 * index };
      Object.assign(velog.posts.at(-1)!, { is_temp: false, is_private: false, ...figures });
    }
    await editor.openFile('redis-cache.md');
    await run('saveDraft', 'redis-cache.md');
    await editor.closeAllEditors();
    await editor.ask('execute', 'velog.posts.focus');
    await page.locator('.part.sidebar').getByText(OTHER_POSTS[language][0]).waitFor();
    await editor.openFile('redis-cache.md');
    await run('preview', 'redis-cache.md');
    await editor.webview.locator('main img').waitFor();
    await editor.clearNotifications();
    await save('editor');

    await editor.closeAllEditors();
    await editor.ask('execute', 'workbench.action.closeSidebar');
    await page.setViewportSize({ width: 1000, height: 720 });
    await editor.openFile('redis-cache.md');
    await editor.ask('start', 'velog.publish');
    const publishing = await editor.dialog();
    await save('publish', '.monaco-dialog-box');
    await publishing.click('Cancel');

    await editor.closeAllEditors();
    await editor.ask('start', 'velog.changePosts');
    await editor.pick(language === 'ko' ? korean['Rename or merge a tag'] : 'Rename or merge a tag');
    await editor.pick(OLD_TAG[language]);
    await pauseForToasts();
    await editor.fillInput('Spring Boot');
    const review = await editor.dialog();
    await page.locator('.multiDiffEditor').getByText(OLD_TAG[language]).first().waitFor();
    await save('review');
    await review.click('Cancel');

    const pages = { permissions: 'showPermissions', connection: 'checkConnection', stats: 'stats' };
    for (const [name, command] of Object.entries(pages)) {
      await editor.closeAllEditors();
      await editor.ask('execute', `velog.${command}`);
      await editor.lastWebview.locator('table:visible, canvas').first().waitFor();
      await editor.clearNotifications();
      await save(name, '.part.editor');
    }
  } finally {
    await editor.close();
    await velog.close();
    scratch.remove();
  }
}

void shoot('en').then(() => shoot('ko'));
