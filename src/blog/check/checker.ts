import { checkBody, untranslated } from '../../markdown/checks/body';
import { shifted, type Finding } from '../../markdown/checks/finding';
import { readingOf } from '../../markdown/checks/reading';
import { anchorsIn } from '../../markdown/links';
import { parsePost, type ParsedPost } from '../../markdown/post';
import { outside } from '../../markdown/text';
import { translate } from '../../markdown/translate/translate';
import type { VelogClient } from '../../velog/client';
import { FileMemo } from '../disk/file-memo';
import { textIn } from '../disk/text-in';
import type { Workspace } from '../disk/workspace';
import type { Picture } from '../images/picture';
import { UploadRecord } from '../images/upload-record';
import { inspect, type Source } from '../sync/prepare';
import type { Surveyor } from '../sync/surveyor';
import type { Translator } from '../sync/translator';
import { checkedOf } from './checked';
import { checkFields } from './fields';
import { checkFlaws, heldDiagrams } from './flaws';
import { checkLinks, checkWikiLinks } from './links';
import { checkSecrets } from './secrets';

const MOST_FINDINGS = 500;

export interface FileCheck extends Pick<Source, 'text' | 'unsaved' | 'signal' | 'byAgent' | 'studio'> {
  /** Absent for a document that has no file yet. */
  file: string | undefined;
  workspace: Workspace;
}

/** Finds all that a writer should hear of a file before it is sent. It needs no sign-in. */
export class Checker {
  readonly #pictures = new FileMemo<Picture | string>();
  readonly #anchors = new FileMemo<Set<string>>();

  constructor(
    private readonly client: VelogClient,
    private readonly surveyor: Surveyor,
    private readonly translator: Translator,
    private readonly storage: string,
  ) {}

  /** In the order of the file. Spans are in its `plainSource`. Past the limit, the least serious are left out. */
  async check({ file, workspace, ...request }: FileCheck): Promise<Finding[]> {
    const place = this.surveyor.placeOf(file, workspace, request.unsaved);
    const { id = '', username = '' } = this.client.signedIn ?? {};
    const record = await UploadRecord.open(id, place.folder, workspace, this.storage);
    // An agent has a lower limit of size, so what holds for the person is not remembered for it.
    const remembered = request.byAgent ? undefined : this.#pictures;
    const around = await this.surveyor.around(request.text, place);
    const inspected = await inspect({
      ...place,
      ...request,
      around,
      record,
      username,
      remembered,
      report: () => undefined,
    });
    const { post } = inspected;
    const checked = checkedOf(post, place);
    const flaws = await checkFlaws(checked, inspected);
    if (post.hasConflicts) return flaws;

    const [reading, links, isTranslated] = [readingOf(post.typedBody), post.links(), this.translator.isOn()];
    const inText = [
      ...checkBody(reading),
      ...untranslated(reading, this.translator.translationOfFile(new Map(), post, around)),
    ];
    let own: Set<string> | undefined;
    const anchorsOf = async (other?: string) =>
      other === undefined || other === file ? (own ??= this.#anchorsOf(post)) : this.#anchorsIn(other, request.unsaved);
    // A person's check runs at every keystroke, so only an agent's asks whether a draft has been published since.
    const account = request.byAgent ? this.client.signedIn : undefined;
    const asking = account && ({ account, signal: request.signal, about: 'not-public' } as const);
    const destinations = await this.translator.destinations(links, place, asking);
    const inLinks = await checkLinks(checked, links, { destinations, isTranslated, anchorsOf, isAsked: !!asking });
    const inBody = [...inText, ...inLinks, ...(await checkWikiLinks(checked, reading))].sort(byPlace);
    // The title is sent as plain text, and a comment not at all.
    const unsent = post.rewrites(() => undefined).filter(({ kind }) => kind === 'heading' || kind === 'comment');
    const sent = outside(unsent, inBody).map(shifted(post.head.length));
    const all = [
      ...flaws,
      ...checkSecrets(checked, inspected),
      ...checkFields(checked),
      ...heldDiagrams(checked),
      ...sent,
    ];
    return all.sort(bySeverity).slice(0, MOST_FINDINGS).sort(byPlace);
  }

  #anchorsOf(post: ParsedPost): Set<string> {
    const body = post.body(() => undefined);
    return anchorsIn(translate(body, this.translator.translationFor(new Map())));
  }

  async #anchorsIn(file: string, unsaved: ReadonlyMap<string, string>): Promise<Set<string>> {
    const read = async () => this.#anchorsOf(parsePost(await textIn(file, unsaved), ''));
    return unsaved.has(file) ? read() : this.#anchors.of(file, read, String(this.translator.isOn()));
  }
}

const SEVERITIES = ['error', 'warning', 'note'];
const byPlace = (a: Finding, b: Finding) => a.from - b.from;
const bySeverity = (a: Finding, b: Finding) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
