import { hideCode } from '../code';
import { findImages } from '../images/find';
import { parsePost, type LocalImage, type ParsedPost, type Rewrite } from '../post';
import { withoutLeadingBlankLines, withPlainLineEnds } from '../text';
import type { PictureMap, SentPicture } from './picture-map';

/** A part of a file that is sent as something else, or not at all. Its span is in the sent text. */
export interface Part extends Rewrite {
  typed: string;
}

const endingLine = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

/** A body without the differences that no reader sees, and that no merge should trip on. */
export const tidyBody = (body: string) => withoutLeadingBlankLines(endingLine(withPlainLineEnds(body)));

/** What a file's body would be on Velog, and how to get back. A picture with no address stays as it is typed. */
export function project(text: string, pictures: PictureMap, around = pictures.around) {
  const post = parsePost(endingLine(text), '', around);
  const parts: Part[] = [];
  let [sent, done] = ['', 0];
  for (const rewrite of post.rewrites((image) => pictures.sentAs(image)).sort((a, b) => a.from - b.from)) {
    const typed = post.typedBody.slice(rewrite.from, rewrite.to);
    if (rewrite.from < done) continue;
    sent += post.typedBody.slice(done, rewrite.from);
    parts.push({ ...rewrite, typed, from: sent.length, to: sent.length + rewrite.text.length });
    sent += rewrite.text;
    done = rewrite.to;
  }
  return { post, parts, sent: sent + post.typedBody.slice(done) };
}

export const bodyAsSent = (text: string, pictures: PictureMap) => tidyBody(project(text, pictures).sent);

/** The end of a long diagram's first picture, and those after it, as `imagesAt` writes them. */
const LATER_PARTS =
  /\]\((https:[^\s()]{1,300})\)((?: !\[(?:\\.|[^\\\]\n]){0,900} \(\d\d?\)\]\(https:[^\s()]{1,300}\))+)/g;

/** The address that each picture got when this very text was sent. It serves where the upload record is missing. */
export function addressesBySending(
  post: ParsedPost,
  sent: { body: string; thumbnail: string | null },
): Map<LocalImage, SentPicture> {
  const standIns = new Map(post.images.map((image, index) => [image, `https://stand.in/${index}`]));
  const addressOf = (image: LocalImage) => standIns.get(image) ?? '';
  const targetsIn = (body: string) => findImages(body, hideCode(body).hidden).map(({ target }) => target);
  const laterParts = new Map<string, string[]>();
  const firstParts = sent.body.replace(LATER_PARTS, (all, first: string, later: string) => {
    if (post.typedBody.includes(later)) return all;
    laterParts.set(first, targetsIn(later));
    return `](${first})`;
  });
  const [ours, theirs] = [
    targetsIn(post.body(addressOf)),
    targetsIn(post.diagrams.length > 0 ? firstParts : sent.body),
  ];
  const addresses = new Map(ours.length === theirs.length ? ours.map((target, index) => [target, theirs[index]]) : []);
  addresses.set(post.thumbnail(addressOf) ?? '', sent.thumbnail ?? undefined);
  return new Map(
    post.images.flatMap((image): [LocalImage, SentPicture][] => {
      const address = addresses.get(addressOf(image));
      return address?.startsWith('https://') ? [[image, { address, more: laterParts.get(address) }]] : [];
    }),
  );
}
