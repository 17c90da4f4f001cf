import * as l10n from '@vscode/l10n';
import { CONVERSION_LIMITS, tooManyPixels } from '../convert/limits';
import { ImageRefused, validateImage } from '../validate';
import { cleanTag, pictureAttributeOf } from './clean';
import { checkCopies } from './copies';
import { declaredIn } from './css';
import { SVG_LIMITS, tooIntricate } from './limits';
import { parseSvg, type Spent } from './parse';
import { everyTag, markupOf, type Tag } from './tree';
import { wordsIn } from './words';

/** An SVG that holds only what draws, and names nothing outside itself. */
export interface Svg {
  root: Tag;
  /** All the text that it shows. */
  words: string;
  /** It linked to a picture or a shape in another file, which is left out. */
  hasOutsideParts: boolean;
}

interface Reading extends Spent {
  fallbackFont: string;
  pixels: number;
  words: string[];
  hasOutsideParts: boolean;
}

/** Rejects with `ImageRefused`. */
export async function readSvg(file: Buffer, fallbackFont: string): Promise<Svg> {
  const reading: Reading = {
    fallbackFont,
    elements: 0,
    entityCharacters: 0,
    pixels: 0,
    words: [],
    hasOutsideParts: false,
  };
  const root = await read(file, reading, 0);
  return { root, words: reading.words.join('\n'), hasOutsideParts: reading.hasOutsideParts };
}

async function read(file: Buffer, reading: Reading, nesting: number): Promise<Tag> {
  if (nesting > SVG_LIMITS.nesting) throw tooIntricate('SVGs inside SVGs');
  const typed = parseSvg(file, reading);
  const { fallbackFont } = reading;
  // draw.io's dark appearance. Its automatic one is "light dark".
  const isDark = declaredIn(typed.attributes.get('style'), 'color-scheme') === 'dark';
  const root = cleanTag(typed, { isDark, fallbackFont }) ?? { ...typed, attributes: new Map(), children: [] };
  if (!root.attributes.has('font-family')) root.attributes.set('font-family', `"${fallbackFont}"`);
  checkCopies(root);
  reading.words.push(wordsIn(root));
  await embedPictures(root, reading, nesting);
  return root;
}

async function embedPictures(root: Tag, reading: Reading, nesting: number): Promise<void> {
  // draw.io repeats an icon wherever it is shown.
  const embedded = new Map<string, string>();
  for (const tag of everyTag(root)) {
    if (tag.name === 'use' && !tag.attributes.has('href')) reading.hasOutsideParts = true;
    const key = pictureAttributeOf(tag);
    const address = key && tag.attributes.get(key);
    if (!key || !address || (tag.name === 'feImage' && address.startsWith('#'))) continue;
    if (/^data:/i.test(address)) {
      const clean = embedded.get(address) ?? (await cleanPicture(address, reading, nesting));
      embedded.set(address, clean);
      tag.attributes.set(key, clean);
    } else {
      tag.attributes.delete(key);
      // Without this, a browser draws its sign for a broken picture.
      tag.attributes.set('style', 'display:none');
      reading.hasOutsideParts = true;
    }
  }
}

/** A picture inside an SVG is held to the same rules as one in a file, so no renderer gets a bomb. */
async function cleanPicture(address: string, reading: Reading, nesting: number): Promise<string> {
  const comma = address.indexOf(',');
  const [type, data] = [address.slice(0, comma), address.slice(comma + 1)];
  const unescaped = data.replace(/(%[\da-f]{2}){1,999}/gi, (run) =>
    Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  );
  const bytes = Buffer.from(unescaped, /;base64$/i.test(type) ? 'base64' : 'utf8');
  if (/svg/i.test(type)) {
    const markup = markupOf(await read(bytes, reading, nesting + 1).catch(asInner));
    return `data:image/svg+xml;base64,${Buffer.from(markup).toString('base64')}`;
  }
  const image = await validateImage(bytes).catch(asInner);
  reading.pixels += image.width * image.height;
  if (reading.pixels > CONVERSION_LIMITS.pixels) throw tooManyPixels();
  return `data:image/${image.format};base64,${Buffer.from(image.bytes).toString('base64')}`;
}

function asInner(error: unknown): never {
  if (!(error instanceof ImageRefused)) throw error;
  throw new ImageRefused(
    error.code,
    l10n.t('A picture inside the SVG cannot be used. {0}', error.message),
    error.detail,
  );
}
