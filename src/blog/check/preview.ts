import * as l10n from '@vscode/l10n';
import { STAND_IN, type Page } from '../../../webview/post/protocol';
import type { LocalImage } from '../../markdown/post';
import { traced, tracedThrough } from '../../markdown/source-lines';
import { withoutLeadingBlankLines } from '../../markdown/text';
import { translationSteps } from '../../markdown/translate/translate';
import type { Job } from '../document/job';
import { destinationsOf } from '../document/links';
import { parseDocument, type DocumentSource, type ParsedDocument } from '../document/read-document';
import { translationOf } from '../document/translation';
import { sha256 } from '../model/digest';
import { descriptionOf } from '../model/post';
import { firstImageOf } from '../model/thumbnail';

export interface Previewed {
  page: Page;
  document: ParsedDocument;
  /** By the address that stands in for each on the page. */
  images: Map<string, LocalImage>;
}

/** Makes of a file what a save would send, with stand-ins for the pictures. It never asks Velog. */
export async function preview(job: Job, request: Pick<DocumentSource, 'text' | 'file'>): Promise<Previewed> {
  const document = await parseDocument(job, request);
  const { post, around, place } = document;
  const images = new Map<string, LocalImage>();
  const standIn = (image: LocalImage) => {
    // A diagram goes by its place, so that its last picture stays while it is being edited.
    const { source, role, target } = image;
    const name = source.kind === 'fence' ? String(post.diagrams.indexOf(source)) : `${role} ${target}`;
    const address = STAND_IN + sha256(`${request.file ?? ''} ${name}`).slice(0, 16);
    images.set(address, image);
    return address;
  };
  const rewrites = post.rewrites((image) => ({ address: standIn(image) }));
  let body = tracedThrough(traced(post.typedBody, post.bodyLine), rewrites);
  body = tracedThrough(body, [
    { from: 0, to: body.text.length - withoutLeadingBlankLines(body.text).length, text: '' },
  ]);
  const destinations = await destinationsOf(job, post.links(), place);
  const translation = translationOf(job, document, destinations);
  for (const { changes } of translationSteps(body.text, translation)) body = tracedThrough(body, changes.flat());

  // A key that is absent keeps the value that Velog has.
  const { fields, flaws } = post;
  const stored = around.base;
  // A post gets its first picture for a thumbnail when it is made, or while it is a draft that had none.
  const takesFirst = !stored || (stored.is_temp === true && firstImageOf(stored.body) === undefined);
  const [own] = rewrites.filter(({ address = '' }) => images.has(address)).sort((a, b) => a.from - b.from);
  const page = {
    body: body.text,
    lines: body.lines,
    title: post.title.value,
    author: job.client.signedIn?.username ?? '',
    tags: fields.tags?.value ?? stored?.tags ?? [],
    series: fields.series?.value ?? stored?.series?.name ?? '',
    description: fields.description?.value ?? (stored ? descriptionOf(stored) : ''),
    thumbnail:
      post.thumbnail(standIn) ??
      stored?.thumbnail ??
      (takesFirst ? (own?.address ?? firstImageOf(body.text)) : '') ??
      '',
    notice: flaws[0] ? l10n.t('Line {0}: {1}', flaws[0].line, flaws[0].message) : '',
  };
  return { page: { ...page, standIns: [...images.keys()] }, document, images };
}
