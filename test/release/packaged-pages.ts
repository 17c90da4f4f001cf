import path from 'node:path';

const KOREAN = 'README.md';
const ENGLISH = 'docs/README.en.md';
const ENGLISH_TITLE = 'Velog Writer in English';
/** Both READMEs share one page, so a link between them goes to a heading. */
const ANCHORS = { [KOREAN]: '#velog-writer', [ENGLISH]: '#velog-writer-in-english' };

const PATHS_NOTE = {
  ko: '이 패키지는 소스에서 직접 빌드한 것입니다. 괄호 안의 경로는 그 소스 폴더에 있는 파일을 가리킵니다.',
  en: 'This package was built from the source. A path in parentheses names a file in that source folder.',
};

const PICTURE = /^!\[[^\]]*\]\((?!https:)[^)]+\)\n+/gm;
const RELATIVE_LINK = /\[([^\]]+)\]\((?!\w+:|#)([^)#]+)[^)]*\)/g;

function withoutFiles(page: string, text: string, anchors: Record<string, string> = {}) {
  return text.replace(PICTURE, '').replace(RELATIVE_LINK, (_link, label: string, target: string) => {
    const file = path.posix.join(path.posix.dirname(page), target);
    return anchors[file] ? `[${label}](${anchors[file]})` : `${label} (\`${file}\`)`;
  });
}

/**
 * The pages that VS Code shows of the extension. It loads pictures and follows links only on the web, and vsce points
 * them at the manifest's repository. With none, the pictures are left out, and a link becomes the path of its file.
 */
export function packagedPages(read: (file: string) => string, hasRepository: boolean) {
  if (hasRepository) return { 'README.md': read(KOREAN), 'CHANGELOG.md': read('CHANGELOG.md') };
  const english = read(ENGLISH).replace(/^# .*/, `# ${ENGLISH_TITLE}`);
  return {
    'README.md': [
      ...[withoutFiles(KOREAN, read(KOREAN), ANCHORS), `${PATHS_NOTE.ko}\n`],
      ...[withoutFiles(ENGLISH, english, ANCHORS), `${PATHS_NOTE.en}\n`],
    ].join('\n'),
    'CHANGELOG.md': `${withoutFiles('CHANGELOG.md', read('CHANGELOG.md'))}\n${PATHS_NOTE.en}\n`,
  };
}
