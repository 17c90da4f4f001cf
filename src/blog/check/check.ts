import { FileMemo } from '../../disk/file-memo';
import { textIn } from '../../disk/files';
import { checkBody } from '../../markdown/checks/body';
import { shifted, type Finding } from '../../markdown/checks/finding';
import { givenIds } from '../../markdown/dialects/heading-ids';
import { anchorsIn } from '../../markdown/links';
import { outlineOf } from '../../markdown/outline';
import { parsePost, type ParsedPost } from '../../markdown/post';
import type { Site } from '../../markdown/site';
import { outside } from '../../markdown/text';
import { translate } from '../../markdown/translate/translate';
import type { Job } from '../document/job';
import { destinationsOf, type Destination } from '../document/links';
import { readDocument, type DocumentSource, type ParsedDocument } from '../document/read-document';
import { translationOf } from '../document/translation';
import type { DrawingJob } from '../render/pictures';
import { checkedOf } from './checked';
import { checkSecrets } from './credentials';
import { checkFields } from './fields';
import { checkFlaws, heldDiagrams } from './flaws';
import { checkLinks } from './links';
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

  const [links, isTranslated] = [post.links(), job.host.settings().translate];
  let own: Set<string> | undefined;
  const anchorsOf = async (other?: string) =>
    other === undefined || other === source.file
      ? (own ??= anchorsOfPost(job, post, document.around.site))
      : anchorsOfFile(job, other);
  // A person's check runs at every keystroke, so only an agent's asks whether a draft has been published since.
  const isAsked = job.caller.isAgent === true && job.client.signedIn !== undefined;
  const destinations = await destinationsOf(job, links, place, isAsked ? 'not-public' : undefined);
  const inLinks = await checkLinks(checked, links, { destinations, isTranslated, anchorsOf, isAsked });
  const inBody = [...checkText(job, document, destinations), ...inSentText(post, inLinks)];
  const sent = inBody.map(shifted(post.head.length));
  const all = [
    ...flaws,
    ...checkSecrets(checked, inspected),
    ...checkFields(checked),
    ...heldDiagrams(checked),
    ...sent,
  ];
  return all.sort(bySeverity).slice(0, MOST_FINDINGS).sort(byPlace);
}

/** The findings in a body that need neither its pictures nor other files. Spans are in the body. */
export function checkText(job: Job, document: ParsedDocument, destinations: ReadonlyMap<string, Destination>) {
  const { post, around } = document;
  const body = post.typedBody;
  // Only a picture that is not Markdown or HTML would be taken for something else.
  const rewrites = post
    .rewrites(() => ({ address: 'picture' }))
    .filter(({ kind, from, to }) => kind === 'picture' && /^([{<]|!\[\[)|\}$/.test(body.slice(from, to)));
  const translation = translationOf(job, document, destinations);
  return inSentText(post, checkBody({ body, rewrites, site: around.site, translation }));
}

/** The title is sent as plain text, and a comment not at all. */
function inSentText(post: ParsedPost, findings: readonly Finding[]): Finding[] {
  const unsent = post.rewrites(() => undefined).filter(({ kind }) => kind === 'heading' || kind === 'comment');
  return outside(unsent, findings.toSorted(byPlace));
}

function anchorsOfPost(job: Job, post: ParsedPost, site?: Site): Set<string> {
  const body = post.body(() => undefined);
  const translation = translationOf(job, { post, around: { kept: [], site } }, new Map());
  const given = translation && body.includes('{') ? givenIds(outlineOf(body)).map((heading) => heading.given) : [];
  return new Set([...anchorsIn(translate(body, translation)), ...given]);
}

const anchors = new FileMemo<Set<string>>();

function anchorsOfFile(job: Job, file: string): Promise<Set<string>> {
  const read = async () => anchorsOfPost(job, parsePost(await textIn(file, job.unsaved), ''));
  return job.unsaved.has(file) ? read() : anchors.of(file, read, { variant: String(job.host.settings().translate) });
}

const SEVERITIES = ['error', 'warning', 'note'];
const byPlace = (a: Finding, b: Finding) => a.from - b.from;
const bySeverity = (a: Finding, b: Finding) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
