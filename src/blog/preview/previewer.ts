import * as l10n from '@vscode/l10n';
import { STAND_IN, type Page } from '../../../webview/post/protocol';
import { parsePost, type LocalImage, type ParsedPost } from '../../markdown/post';
import { traced, tracedThrough } from '../../markdown/source-lines';
import { withoutLeadingBlankLines } from '../../markdown/text';
import { translationSteps } from '../../markdown/translate/translate';
import type { VelogClient } from '../../velog/client';
import type { FileCheck } from '../check/checker';
import { sha256 } from '../digest';
import type { Place } from '../images/find-file';
import { descriptionOf } from '../post';
import type { Surveyor } from '../sync/surveyor';
import type { Translator } from '../sync/translator';
import { firstImageOf } from '../write/thumbnail';

export interface Previewed {
  page: Page;
  post: ParsedPost;
  place: Place;
  /** By the address that stands in for each on the page. */
  images: Map<string, LocalImage>;
}

/** Makes of a file what a save would send, with stand-ins for the pictures. It never asks Velog. */
export class Previewer {
  constructor(
    private readonly client: VelogClient,
    private readonly surveyor: Surveyor,
    private readonly translator: Translator,
  ) {}

  async preview(request: Pick<FileCheck, 'text' | 'file' | 'workspace' | 'unsaved'>): Promise<Previewed> {
    const place = this.surveyor.placeOf(request.file, request.workspace, request.unsaved);
    const around = await this.surveyor.around(request.text, place);
    const post = parsePost(request.text, place.fileName, around);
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
    const destinations = await this.translator.destinations(post.links(), place);
    const translation = this.translator.translationOfFile(destinations, post, around);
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
      author: this.client.signedIn?.username ?? '',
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
    return { page: { ...page, standIns: [...images.keys()] }, post, place, images };
  }
}
