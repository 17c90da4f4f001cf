import { FileMemo } from '../../disk/file-memo';
import { textIn } from '../../disk/files';
import { checkBody, untranslated } from '../../markdown/checks/body';
import { shifted, type Finding } from '../../markdown/checks/finding';
import { readingOf } from '../../markdown/checks/reading';
import { anchorsIn } from '../../markdown/links';
import { parsePost, type ParsedPost } from '../../markdown/post';
import { outside } from '../../markdown/text';
import { translate } from '../../markdown/translate/translate';
import type { Job } from '../document/job';
import { destinationsOf } from '../document/links';
import { readDocument, type DocumentSource } from '../document/read-document';
import { translationFor, translationOf } from '../document/translation';
import type { DrawingJob } from '../render/pictures';
import { checkedOf } from './checked';
import { checkSecrets } from './credentials';
import { checkFields } from './fields';
import { checkFlaws, heldDiagrams } from './flaws';
import { checkLinks, checkWikiLinks } from './links';
import { inspect } from './prepare';

const MOST_FINDINGS = 500;

/**
 * All that a writer should hear of a file before it is sent, in the order of the file. It needs no sign-in. Spans are in
 * its `plainSource`. Past the limit, the least serious are left out.
 */
export async function check(job: DrawingJob, source: Pick<DocumentSource, 'text' | 'file'>): Promise<Finding[]> {
  const document = await readDocument(job, source);
  const { post, place } = document;
  const inspected = await inspect(job, document);
  const checked = checkedOf(post, place);
  const flaws = await checkFlaws(checked, inspected);
  if (post.hasConflicts) return flaws;

  const [reading, links, isTranslated] = [readingOf(post.typedBody), post.links(), job.host.settings().translate];
  const inText = [...checkBody(reading), ...untranslated(reading, translationOf(job, document, new Map()))];
  let own: Set<string> | undefined;
  const anchorsOf = async (other?: string) =>
    other === undefined || other === source.file ? (own ??= anchorsOfPost(job, post)) : anchorsOfFile(job, other);
  // A person's check runs at every keystroke, so only an agent's asks whether a draft has been published since.
  const isAsked = job.caller.isAgent === true && job.client.signedIn !== undefined;
  const destinations = await destinationsOf(job, links, place, isAsked ? 'not-public' : undefined);
  const inLinks = await checkLinks(checked, links, { destinations, isTranslated, anchorsOf, isAsked });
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

const anchorsOfPost = (job: Job, post: ParsedPost) =>
  anchorsIn(
    translate(
      post.body(() => undefined),
      translationFor(job, new Map()),
    ),
  );

const anchors = new FileMemo<Set<string>>();

function anchorsOfFile(job: Job, file: string): Promise<Set<string>> {
  const read = async () => anchorsOfPost(job, parsePost(await textIn(file, job.unsaved), ''));
  return job.unsaved.has(file) ? read() : anchors.of(file, read, { variant: String(job.host.settings().translate) });
}

const SEVERITIES = ['error', 'warning', 'note'];
const byPlace = (a: Finding, b: Finding) => a.from - b.from;
const bySeverity = (a: Finding, b: Finding) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
