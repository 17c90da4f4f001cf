import * as l10n from '@vscode/l10n';
import { filesOf, Problem, subjectIn, type Blog, type DiagramText, type Rendering } from '../../blog';
import { replaceFile } from '../../disk/files';
import { isMarkdownName } from '../../markdown/file-names';
import { parsePost } from '../../markdown/post';
import { withCaller } from '../caller';
import { numberOf, LOCAL_OPTIONS, wrongUsage, type Command, type Invocation } from '../command';
import { textOnDisk } from '../documents';
import { finish } from '../dry-run';
import { eachFile } from '../each-file';
import { openBlog } from '../open-blog';
import { fileAt, resolvePath, shownPath } from '../paths';
import { showFinding } from './check';

export const render: Command = {
  name: 'render',
  args: '<file>',
  summary: () => l10n.t('Draw a diagram or a cover as a PNG'),
  details: () =>
    l10n.t(
      'The file is a diagram in YAML or JSON, Mermaid in a .mmd file, or a post. Nothing is uploaded, and a picture with a problem is not written.',
    ),
  options: [
    { flags: '-o, --output <png>', description: () => l10n.t('The file to write') },
    { flags: '--diagram <number>', description: () => l10n.t("Which of a post's diagrams to draw") },
    { flags: '--cover', description: () => l10n.t("Draw a cover from a post's title, series and tags") },
    ...LOCAL_OPTIONS,
  ],
  examples: ['system.diagram.yaml -o system.png', 'hello.md --diagram 2 -o flow.png', 'hello.md --cover -o cover.png'],
  async run(invocation) {
    const { terminal, args, options } = invocation;
    // A slip of the hand must not write a picture over a post.
    if (!options.output || !/\.png$/i.test(options.output))
      throw wrongUsage(l10n.t('Name the picture with -o. Its name ends in .png.'));
    const [output, chosen, opened] = [resolvePath(options.output), await fileAt(args[0] ?? ''), openBlog(invocation)];
    const outcome = await eachFile(invocation, opened, [chosen], async ({ file }) => {
      const { problems, warnings, finished, line: start } = await draw(invocation, opened.blog, file);
      const findings = [...problems, ...warnings].map(({ line, message }, index) => ({
        ...{ line: start + line, column: 1, code: 'diagram' as const, message, fix: null },
        severity: index < problems.length ? ('error' as const) : ('warning' as const),
      }));
      for (const found of findings) showFinding(terminal, file, found);
      if (!finished) return { ok: false, output: null, findings };
      const pictures = filesOf(finished, output);
      for (const picture of pictures) {
        if (!options.dryRun) await replaceFile(picture.file, picture.png);
        terminal.print(shownPath(picture.file));
      }
      const more = pictures.slice(1).map((picture) => shownPath(picture.file));
      return { output: shownPath(output), ...(more.length > 0 && { more_outputs: more }), findings };
    });
    return finish(invocation, outcome);
  },
};

/** The drawing's own lines start after `line` of the file. */
async function draw(invocation: Invocation, blog: Blog, file: string): Promise<Rendering & { line: number }> {
  const { options, signal } = invocation;
  if (options.cover) {
    if (!isMarkdownName(file) || options.diagram !== undefined)
      throw wrongUsage(l10n.t('--cover takes a Markdown file, and no --diagram.'));
    const { cover } = await withCaller(
      invocation,
      ['render', shownPath(file), '--cover', '-o', options.output ?? ''],
      (caller) => blog.openCover({ file, caller }),
    );
    return { ...(await blog.renderer.render({ drawing: { kind: 'cover', cover } }, { signal })), line: 0 };
  }
  const diagram = diagramIn(file, await textOnDisk(file), options.diagram);
  const subject = subjectIn(diagram);
  const rendering =
    'faults' in subject ? { problems: subject.faults, warnings: [] } : await blog.renderer.render(subject, { signal });
  return { ...rendering, line: diagram.line };
}

function diagramIn(file: string, text: string, number: string | undefined): DiagramText & { line: number } {
  if (/\.(ya?ml|json)$/i.test(file)) return { language: 'velog-diagram', text, line: 0 };
  if (/\.(mmd|mermaid)$/i.test(file)) return { language: 'mermaid', text, line: 0 };
  if (!isMarkdownName(file)) throw wrongUsage(l10n.t('Its name ends in none of .yaml, .json, .mmd and .md.'));
  const { diagrams } = parsePost(text, '');
  if (number === undefined && diagrams.length > 1) {
    const lines = diagrams.map(({ line }) => line).join(', ');
    throw wrongUsage(l10n.t('It has {0} diagrams (lines {1}). Choose one with --diagram.', diagrams.length, lines));
  }
  const diagram = diagrams.length > 0 && diagrams[numberOf('--diagram', number ?? '1', diagrams.length) - 1];
  if (diagram) return diagram;
  throw new Problem('diagram.none', { what: l10n.t('It has no velog-diagram or mermaid fence.') });
}
