import { TAG } from '../html-tag';
import type { Span, TextEdit } from '../text';

const SLASH = String.raw`(?:[\\/]|%5[Cc]|%2[Ff])`;
const HOME = String.raw`(?:${SLASH}(?:mnt${SLASH}\w|\w|var|Volumes${SLASH}[^\\/\n]{1,80}))?${SLASH}+(?:Users|home)${SLASH}+`;
const FOLDERS = String.raw`(?:[^\\/\n"<>|]{0,255}?${SLASH}+){0,60}`;
/** Editors and their chats link to files by schemes of their own. */
const EDITOR = String.raw`(?:(?:vscode[\w-]*|cursor|windsurf|cci:\d+|zed|idea|jetbrains|obsidian|app):\/\/|https:\/\/file(?:\+|%2[Bb]))`;
const STARTS = [
  String.raw`${EDITOR}[^\s"'<>]{0,200}?(?=${HOME})`,
  String.raw`(?:[Ff]ile:|vscode:\/\/file)${SLASH}*(?:[a-zA-Z](?::|%3[Aa]))?`,
  String.raw`[a-zA-Z](?::|%3[Aa])(?=${SLASH})`,
  String.raw`\\\\[\w$.-]+`,
  String.raw`(?:\.\.(?:${SLASH}\.\.)*)?(?=${HOME})`,
];
/** A path of this computer, up to the name of its file. */
const LOCAL_FOLDER = new RegExp(
  String.raw`(?<=^|[\s"'(<[,|]|[가-힣][:：]?)(?:${STARTS.join('|')})(?=${SLASH}|(?<=${SLASH}))(${FOLDERS})([^\\/\s"<>|]*)`,
  'g',
);
const HINT = /[a-z](?::|%3a)(?:[\\/](?!\/)|%5c|%2f)|file:|\/file\/|users|home|\\\\/i;

const IN_HOME = new RegExp(`${SLASH}(?:Users|home)${SLASH}+`, 'i');
const ENDS_AT_HOME = new RegExp(`^${SLASH}*(?:.*${SLASH})?(?:Users|home)${SLASH}+$`, 'i');

/**
 * Leaves of each path of this computer only its last name, since the folders above it name its owner. Readers see
 * words, so there a path goes only if it is in a home folder or is a picture's.
 */
export const withoutLocalFolders = (text: string, isAddress = false) =>
  text.replace(LOCAL_FOLDER, (path, folders: string, name: string) => {
    const isOwners = IN_HOME.test(path) || /\.(?:png|jpe?g|gif|webp)$/i.test(name);
    // `/home/about` is a page, and `/home/ec2-user 폴더와 A/B` a sentence.
    const isOther = /^\/home\/(?:[^/]*$|[^/]* )/.test(path);
    if (isOther || !(isOwners || (isAddress && name !== ''))) return path;
    return ENDS_AT_HOME.test(folders) ? '~' : name || '~';
  });

/** The parts of links, images and tags that hold a path. A path in running text or code is the writer's to show. */
const ADDRESSES = [
  /(?<=\]\()(?:[^()\n]|\([^()\n]{0,200}\)){1,2000}(?=\))/g,
  /(?<=^[ \t>]{0,40}\[[^^\]\n][^\]\n]{0,999}\]:[ \t]{0,9})\S.{0,2000}/gm,
];
const WORDS = [
  /(?<=!\[)(?!\[)(?:[^[\]\n]|\[[^[\]\n]{0,200}\]){1,1000}(?=\])/g,
  /(?<=(?<!!)\[)[^[\]\n]{1,1000}(?=\][([])|(?<=\[\[)[^[\]\n]{1,1000}(?=\]\])/g,
  /<file:[^<>\n]{1,2000}>|(?<=^|[\s(])file:\/[^\s<>)]{1,2000}/gim,
];
const ATTRIBUTE = /\s+([\w:.-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+)/g;

/** The edits that keep this computer's paths out of a body. `prose` is `body` less its code and hidden text. */
export function localPathEdits(body: string, prose: string): TextEdit[] {
  const edits: TextEdit[] = [];
  const scrub = ({ from, to }: Span, isAddress: boolean) => {
    const typed = body.slice(from, to);
    if (!HINT.test(typed) || !HINT.test(prose.slice(from, to))) return;
    const bare = /^<file:/i.test(typed) && body[from - 1] !== '(' ? typed.slice(1, -1) : typed;
    const text = withoutLocalFolders(bare, isAddress);
    if (text !== bare) edits.push({ from, to, text });
  };
  if (!/srcset/i.test(prose) && !HINT.test(prose)) return edits;
  for (const pattern of [...ADDRESSES, ...WORDS]) {
    for (const { index, 0: text } of prose.matchAll(pattern))
      scrub({ from: index, to: index + text.length }, ADDRESSES.includes(pattern));
  }
  for (const tag of prose.matchAll(new RegExp(TAG, 'gi'))) {
    for (const { index, 0: whole, 1: name = '', 2: value = '' } of tag[0].matchAll(ATTRIBUTE)) {
      const [from, to] = [tag.index + index, tag.index + index + whole.length];
      // Velog drops the attribute, so its files need no upload.
      const listsFiles = /srcset$/i.test(name) && /(^["']?|,\s)\s*(?!(https?:)?\/\/|data:)[^\s"']/i.test(value);
      if (listsFiles) edits.push({ from, to, text: '' });
      else scrub({ from: to - value.length, to }, !/^(alt|title)$/i.test(name));
    }
  }
  return edits.sort((a, b) => a.from - b.from);
}
