import { TAG } from '../html-tag';
import type { Span, TextEdit } from '../text';

const SLASH = String.raw`(?:[\\/]|%5[Cc]|%2[Ff])`;
const HOME = String.raw`(?:${SLASH}(?:mnt${SLASH}\w|\w|var|Volumes${SLASH}[^\\/\n]{1,80}))?${SLASH}+(?:Users|home)${SLASH}+`;
const FOLDERS = String.raw`(?:[^\\/\n"<>|]{0,255}?${SLASH}+){0,60}`;
const STARTS = [
  String.raw`(?:[Ff]ile:|vscode:\/\/file)${SLASH}*(?:[a-zA-Z](?::|%3[Aa]))?`,
  String.raw`[a-zA-Z](?::|%3[Aa])(?=${SLASH})`,
  String.raw`\\\\[\w$.-]+`,
  String.raw`(?:\.\.(?:${SLASH}\.\.)*)?(?=${HOME})`,
];
/** A path of this computer, up to the name of its file. */
const LOCAL_FOLDER = new RegExp(
  String.raw`(?<=^|[\s"'(<[=,|])(?:${STARTS.join('|')})(?=${SLASH}|(?<=${SLASH}))(${FOLDERS})([^\\/\s"<>|]*)`,
  'g',
);
const HINT = /[a-z](?::|%3a)(?:[\\/](?!\/)|%5c|%2f)|file:|\/file\/|users|home|\\\\/i;

/** Leaves of each path of this computer only its last name, since the folders above it name its owner. */
export const withoutLocalFolders = (text: string) =>
  text.replace(LOCAL_FOLDER, (_, folders: string, name: string) =>
    new RegExp(`^${SLASH}*(?:.*${SLASH})?(?:Users|home)${SLASH}+$`, 'i').test(folders) ? '~' : name || '~',
  );

/** The parts of links, images and tags that hold a path. A path in running text or code is the writer's to show. */
const CONTEXTS = [
  /(?<=\]\()(?:[^()\n]|\([^()\n]{0,200}\)){1,2000}(?=\))/g,
  /(?<=!\[)(?!\[)(?:[^[\]\n]|\[[^[\]\n]{0,200}\]){1,1000}(?=\])/g,
  /(?<=(?<!!)\[)[^[\]\n]{1,1000}(?=\][([])|(?<=\[\[)[^[\]\n]{1,1000}(?=\]\])/g,
  /(?<=^[ \t>]{0,40}\[[^^\]\n][^\]\n]{0,999}\]:[ \t]{0,9})\S.{0,2000}/gm,
  /<file:[^<>\n]{1,2000}>|(?<=^|[\s(])file:\/[^\s<>)]{1,2000}/gim,
];
const ATTRIBUTE = /\s+([\w:.-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+)/g;

/** The edits that keep this computer's paths out of a body. `prose` is `body` less its code and hidden text. */
export function localPathEdits(body: string, prose: string): TextEdit[] {
  const edits: TextEdit[] = [];
  const scrub = ({ from, to }: Span) => {
    const typed = body.slice(from, to);
    if (!HINT.test(typed) || !HINT.test(prose.slice(from, to))) return;
    const bare = /^<file:/i.test(typed) && body[from - 1] !== '(' ? typed.slice(1, -1) : typed;
    const text = withoutLocalFolders(bare);
    if (text !== bare) edits.push({ from, to, text });
  };
  if (!/srcset/i.test(prose) && !HINT.test(prose)) return edits;
  for (const pattern of CONTEXTS) {
    for (const { index, 0: text } of prose.matchAll(pattern)) scrub({ from: index, to: index + text.length });
  }
  for (const tag of prose.matchAll(new RegExp(TAG, 'gi'))) {
    for (const { index, 0: whole, 1: name = '', 2: value = '' } of tag[0].matchAll(ATTRIBUTE)) {
      const [from, to] = [tag.index + index, tag.index + index + whole.length];
      // Velog drops the attribute, so its files need no upload.
      const listsFiles = /srcset$/i.test(name) && /(^["']?|,\s)\s*(?!(https?:)?\/\/|data:)[^\s"']/i.test(value);
      if (listsFiles) edits.push({ from, to, text: '' });
      else scrub({ from: to - value.length, to });
    }
  }
  return edits.sort((a, b) => a.from - b.from);
}
