import { subjectIn } from '../../src/blog/document/diagram';
import { renderingOf } from '../../src/blog/render/rendering';
import { wordsFor } from '../../src/diagram/wording';
import { cleanBackup } from '../support/backups';
import { svgRenderer } from '../support/svg-renderer';
import { startWriter, type Writer } from '../support/writer';
import type { BackupExample } from './backup-findings';
import type { BlogExample } from './blog-findings';
import type { DiagramFinding } from './diagram-findings';
import type { PostFinding } from './post-findings';

/** Each example has a workspace and a fake Velog of its own. */
async function withWriter<Result>(work: (writer: Writer) => Promise<Result>) {
  const writer = await startWriter();
  try {
    return await work(writer);
  } finally {
    await writer.close();
  }
}

function required<Found>(name: string, found: Found | undefined, all: readonly { message: string }[]): Found {
  if (found) return found;
  const instead = all.map(({ message }) => message).join(' ') || 'nothing.';
  throw new Error(`The example of "${name}" in test/docs/ does not get that finding. It gets: ${instead}`);
}

export const findInPost = (code: string, { example, files = {}, isUntranslated }: PostFinding) =>
  withWriter(async (writer) => {
    writer.settings.translate = !isUntranslated;
    for (const [name, text] of Object.entries({ ...files, 'post.md': `${example}\n` })) writer.write(name, text);
    const { findings } = await writer.blog.checkFile({ file: writer.at('post.md'), caller: writer.caller() });
    return required(
      code,
      findings.find((found) => found.code === code),
      findings,
    );
  });

/** Draws as the command line does. Without a `kind`, the first warning is meant. */
export async function findInDiagram({ title, example, isMermaid }: DiagramFinding, kind?: string) {
  const subject = subjectIn(
    isMermaid ? { language: 'mermaid', text: example } : { language: 'velog-diagram', text: `title: T\n${example}` },
  );
  if ('faults' in subject) return required<never>(title, undefined, subject.faults);
  const { drawing } = subject;
  const reply = await svgRenderer.draw(drawing);
  const { problems, warnings } = renderingOf(subject, reply);
  const finding = reply.kind === 'drawn' && reply.findings.find((found) => found.kind === kind);
  const words = finding && wordsFor(finding, drawing.kind === 'diagram' ? drawing.diagram : { nodes: [] });
  const all = [...problems, ...warnings];
  const found = required(title, kind ? all.find(({ message }) => message === words) : warnings[0], all);
  return { message: found.message, isProblem: problems.includes(found) };
}

export const findInBlog = (kind: string, { example, tags = [] }: BlogExample) =>
  withWriter(async ({ velog, blog, caller }) => {
    if (example) velog.addPost({ username: 'mina', title: 'Part 1', body: example });
    for (const tag of tags) velog.addPost({ username: 'mina', title: 'Tagged', tags: [tag] });
    const { findings } = await blog.checkBlog({ caller: caller() });
    return required(
      kind,
      findings.find((found) => found.kind === kind),
      findings,
    );
  });

export const findInBackup = (kind: string, damage: BackupExample['examples'][string]) =>
  withWriter(async (writer) => {
    const backup = await cleanBackup(writer);
    await damage(backup, writer.velog);
    const { findings } = await backup.verify();
    return required(
      kind,
      findings.find((found) => found.kind === kind),
      findings,
    );
  });
