import * as l10n from '@vscode/l10n';
import { checkBody } from '../../markdown/checks/body';
import { readingOf } from '../../markdown/checks/reading';
import { readFrontMatter } from '../../markdown/front-matter/fields';
import { HeldText } from '../../markdown/held';
import { keysForGivenText } from '../../markdown/merge/typed-on-velog';
import { parsePost, type ParsedPost } from '../../markdown/post';
import { lineAround, lineFinder, plainSource, type Flaw } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import type { Caller } from '../caller';
import type { Workspace } from '../disk/workspace';
import type { Studio } from '../drawing/studio';
import { UploadRecord } from '../images/upload-record';
import type { Uploader } from '../images/uploader';
import { Problem } from '../problem';
import { lineNotes } from '../sync/line-notes';
import { prepare } from '../sync/prepare';
import { confirmSmallText } from '../sync/small-text';
import type { Surveyor } from '../sync/surveyor';
import type { Translator } from '../sync/translator';
import { brief } from '../wording';

export type GivenBody = Awaited<ReturnType<BodyPreparer['prepare']>>;

/** Gives a body that comes as a tool's argument what a file's gets: hiding, translation, drawing and checks. */
export class BodyPreparer {
  constructor(
    private readonly surveyor: Surveyor,
    private readonly translator: Translator,
    private readonly uploader: Uploader,
    private readonly studio: Studio,
    private readonly storage: string,
  ) {}

  /** `base` is the post that it replaces. What Velog holds of it was read as it is, and so is not private. */
  async prepare(text: string, base: Post | undefined, job: { account: Account; caller: Caller; workspace: Workspace }) {
    const { account, caller, workspace } = job;
    const held = base && new HeldText(base.body);
    const around = { base, held, isBare: true, kept: held ? keysForGivenText(text, held) : [] };
    refuseFileText(parsePost(text, '', around), held);
    const place = this.surveyor.placeOf(undefined, workspace, new Map());
    const record = await UploadRecord.open(account.id, place.folder, workspace, this.storage);
    const prepared = await prepare({
      ...{ ...place, text, around, record, username: account.username, signal: caller.signal },
      ...{ byAgent: !!caller.agent, studio: this.studio, report: (progress: string) => caller.report(progress) },
    });
    const { post, toUpload } = prepared;
    if (toUpload().length > 0 && caller.agent?.mayUpload?.() === false) {
      const what = l10n.t('A diagram has to be uploaded, and velog.agent.disabledTools lists upload_image.');
      throw new Problem('tool.withheld', { what, state: l10n.t('Nothing was sent.') });
    }
    const translation = this.translator.translationFor(new Map(), held);
    const warnings = [...prepared.warnings, ...warningsIn(post, held)];
    return {
      body: () => prepared.content(translation).body,
      origin: { text: post.sentWords(), diagrams: toUpload().flatMap(({ words }) => words ?? []) },
      pictures: { all: prepared.pictures.map(({ label }) => label), unsent: toUpload().map(({ label }) => label) },
      needsUploads: () => toUpload().length > 0,
      upload: async () => {
        await confirmSmallText(caller, prepared.smallText, account.username);
        await this.uploader.upload({ account, caller, record, pictures: toUpload() });
      },
      notes: lineNotes({ text, privateLines: post.privateLines, warnings }, []),
    };
  }
}

function refuseFileText({ typedBody, images }: ParsedPost, held: HeldText | undefined): void {
  const state = l10n.t('Nothing was sent.');
  const { fields, content } = readFrontMatter(plainSource(typedBody));
  if (Object.values(fields).some(Boolean) && !held?.body.includes(content)) {
    throw new Problem('post.file-text', { what: l10n.t('The body has front matter, which readers would see.'), state });
  }
  refuseLocalImages(
    images.flatMap(({ source, target, isHeld }) => (source.kind === 'fence' || isHeld ? [] : target.slice(0, 100))),
  );
}

export function refuseLocalImages(targets: readonly string[]): void {
  if (targets.length === 0) return;
  const what = l10n.t('Readers could not see these local images: {0}.', brief(targets.join(', '), 300));
  throw new Problem('post.local-images', { what, state: l10n.t('Nothing was sent.') });
}

/** Of the lines that are new. */
function warningsIn(post: ParsedPost, held: HeldText | undefined): Flaw[] {
  const body = post.sentWords();
  const [lineAt, heldLines] = [lineFinder(body, 1), new Set(held?.body.split('\n'))];
  return checkBody(readingOf(body))
    .filter(({ severity, from }) => severity === 'warning' && !heldLines.has(lineAround(post.typedBody, from)))
    .sort((a, b) => a.from - b.from)
    .map(({ from, message }) => ({ line: lineAt(from), message }));
}
