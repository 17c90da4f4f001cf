import * as l10n from '@vscode/l10n';
import * as z from 'zod';
import { hostNames, Problem, subjectIn, type Subject } from '../../blog';
import { coverShape, diagramShape, theme } from '../../diagram/description';
import { MAX_MERMAID_CHARACTERS } from '../../diagram/limits';
import type { Remark } from '../../diagram/read';
import { imagesAt } from '../../markdown/images/reference';
import { defineTool, Illustrated, type ToolContext } from '../tool';
import { postName } from './arguments';

const uploading = {
  upload: z.boolean().default(false).describe('Also upload it: public, and never deletable.'),
  post_id: postName.optional(),
};

type Uploading = z.output<z.ZodObject<typeof uploading>> & { alt?: string };

async function render(subject: Subject, { upload, post_id, alt }: Uploading, context: ToolContext) {
  const { blog, reader, permissions, caller } = context;
  if (upload) {
    await blog.loadSignIn();
    blog.account();
  }
  if (upload && permissions.disabledTools.includes('upload_image')) {
    const what = `Uploading is withheld: ${hostNames.setting('disabledTools')} lists upload_image.`;
    throw new Problem('tool.withheld', { what, next: 'Leave upload out to draw the picture only.' });
  }
  const rendering = await blog.renderer.render(subject, { signal: caller.signal });
  const { finished, pngBase64, problems, warnings } = rendering;
  if (pngBase64 === undefined) throw notDrawn(problems, subject.drawing.kind === 'mermaid');
  const files = await blog.renderer.keep(rendering);
  const postId = upload && finished && post_id ? await reader.postId(post_id) : undefined;
  const urls =
    upload && finished
      ? await blog.uploadDrawing({ picture: finished, purpose: { type: 'post', postId }, caller })
      : undefined;
  const result = {
    problems: problems.map(({ message }) => message),
    warnings: warnings.map(({ message }) => message),
    png_path: files.pngs[0],
    more_png_paths: files.pngs.length > 1 ? files.pngs.slice(1) : undefined,
    layout_path: files.layout,
    url: urls?.[0],
    markdown: urls && imagesAt(urls, alt ?? finished?.label ?? ''),
    next: finished ? undefined : 'The picture was neither saved nor uploaded. Fix the problems, and call again.',
  };
  return new Illustrated(result, pngBase64);
}

function notDrawn(faults: readonly Remark[], hasLines: boolean): Problem {
  const what = hasLines ? 'The source has a problem.' : faults.map(({ message }) => message).join(' ');
  return new Problem('drawing.failed', { what, state: 'Nothing was drawn or uploaded.' }, hasLines ? faults : []);
}

const renderDiagram = defineTool({
  name: 'render_diagram',
  title: () => l10n.t('Draw a diagram'),
  effect: 'add',
  loadsSignIn: true,
  description:
    'Draw cards, groups and arrows, and return the picture. Give no coordinates, and up to about 20 nodes with short texts. A picture with problems is shown but never saved or uploaded. To use it in a post, put these fields as YAML in a velog-diagram fence.',
  input: { ...diagramShape, ...uploading },
  run: ({ upload, post_id, ...diagram }, context) =>
    render({ drawing: { kind: 'diagram', diagram } }, { upload, post_id }, context),
});

const renderMermaid = defineTool({
  name: 'render_mermaid',
  title: () => l10n.t('Draw a Mermaid diagram'),
  effect: 'add',
  loadsSignIn: true,
  description:
    'Draw Mermaid (sequence, state, class, ER, Gantt and so on), and return the picture. To use it in a post, put the source in a mermaid fence.',
  input: {
    source: z.string().max(MAX_MERMAID_CHARACTERS).describe('Without the fence.'),
    theme,
    alt: z.string().max(300).optional(),
    ...uploading,
  },
  run({ source, theme: chosen, ...rest }, context) {
    const subject = subjectIn({ language: 'mermaid', text: source });
    if ('faults' in subject) throw notDrawn(subject.faults, true);
    const { drawing } = subject;
    return render({ drawing: drawing.kind === 'mermaid' ? { ...drawing, theme: chosen } : drawing }, rest, context);
  },
});

const renderCover = defineTool({
  name: 'render_cover',
  title: () => l10n.t('Draw a cover'),
  effect: 'add',
  loadsSignIn: true,
  description:
    "Draw a 1200×630 cover, and return the picture. To use it, upload it and set the post's thumbnail to its url.",
  input: { ...coverShape, ...uploading },
  run: ({ upload, post_id, ...cover }, context) =>
    render({ drawing: { kind: 'cover', cover } }, { upload, post_id }, context),
});

export const drawingTools = [renderDiagram, renderMermaid, renderCover];
