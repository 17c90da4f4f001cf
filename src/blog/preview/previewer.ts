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
import type { SyncRecords } from '../store/sync-records';
import type { Surveyor } from '../sync/surveyor';
import type { Translator } from '../sync/translator';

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
    private readonly records: SyncRecords,
  ) {}

  async preview(request: Pick<FileCheck, 'text' | 'file' | 'workspace' | 'unsaved'>): Promise<Previewed> {
    const place = this.surveyor.placeOf(request.file, request.workspace, request.unsaved);
    const post = parsePost(request.text, place.fileName);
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
    const translation = this.translator.translationFor(await this.translator.destinations(post.links(), place));
    for (const { changes } of translationSteps(body.text, translation)) body = tracedThrough(body, changes.flat());

    // A key that is absent keeps the value that Velog has.
    const { fields, flaws } = post;
    const stored = fields.id?.value ? (await this.records.get(fields.id.value))?.stored : undefined;
    const page = {
      body: body.text,
      lines: body.lines,
      title: post.title.value,
      author: this.client.signedIn?.username ?? '',
      tags: fields.tags?.value ?? stored?.tags ?? [],
      series: fields.series?.value ?? stored?.series?.name ?? '',
      description: fields.description?.value ?? (stored ? descriptionOf(stored) : ''),
      thumbnail: post.thumbnail(standIn) ?? stored?.thumbnail ?? '',
      notice: flaws[0] ? l10n.t('Line {0}: {1}', flaws[0].line, flaws[0].message) : '',
    };
    return { page: { ...page, standIns: [...images.keys()] }, post, place, images };
  }
}
