import { FINDING_KINDS as BACKUP_KINDS } from '../../src/backup/findings';
import { FINDING_KINDS as BLOG_KINDS } from '../../src/blog/check/blog';
import { mermaidFaults } from '../../src/blog/render/rendering';
import { PROBLEMS, WARNINGS } from '../../src/diagram/findings';
import { FINDING_CODES, TERMINAL_CODES } from '../../src/markdown/checks/codes';
import type { Finding, Severity } from '../../src/markdown/checks/finding';
import { GITHUB_TOKEN } from '../support/credentials';
import { BACKUP_FINDINGS } from './backup-findings';
import { BLOG_FINDINGS } from './blog-findings';
import { requireDescribed } from './described';
import { DIAGRAM_FINDINGS, OTHER_DIAGRAM_WARNINGS, type DiagramFinding } from './diagram-findings';
import { blocks, code, escaped, fenced, generatedFrom, list, table } from './markdown';
import { POST_FINDINGS, TERMINAL_FINDINGS, type PostFinding } from './post-findings';
import { findInBackup, findInBlog, findInDiagram, findInPost } from './run-examples';

const LEVELS: Record<Severity, { title: string; means: string }> = {
  error: { title: 'Errors', means: 'An **error** stops a save:' },
  warning: { title: 'Warnings', means: 'A **warning** is something that readers would see wrong:' },
  note: { title: 'Notes', means: 'A **note** is a matter of looks:' },
};

/** A whole token on the page would set off secret scanners. */
const shown = (example: string) => fenced('text', example.replace(GITHUB_TOKEN, `${GITHUB_TOKEN.slice(0, 6)}…`));
const quoted = (message: string) => `> ${escaped(message)}`;

function fixesSentence(fixes: readonly { title: string }[]) {
  const titles = fixes.map(({ title }) => `**${escaped(title)}**`).join(' and ');
  if (fixes.length === 0) return 'This example has no quick fix.';
  return fixes.length === 1 ? `The quick fix is ${titles}.` : `The quick fixes are ${titles}.`;
}

/** Each code with what the real check says of its example. */
export async function postFindings() {
  requireDescribed(FINDING_CODES, Object.keys(POST_FINDINGS), 'test/docs/post-findings.ts');
  const all: (PostFinding & Finding)[] = [];
  for (const [name, entry] of Object.entries(POST_FINDINGS)) all.push({ ...entry, ...(await findInPost(name, entry)) });
  return all.sort((a, b) => (a.code < b.code ? -1 : 1));
}

async function inPost() {
  requireDescribed(TERMINAL_CODES, Object.keys(TERMINAL_FINDINGS), 'test/docs/post-findings.ts');
  const all = await postFindings();
  const levels = Object.entries(LEVELS).map(([severity, level]) => ({
    ...level,
    found: all.filter((finding) => finding.severity === severity),
  }));
  return blocks(
    '## In a post',
    'The editor checks a post as you type, and lists the findings in Problems. Press `Ctrl+.` (`⌘.`) on one for its quick fixes.\n`velog-writer check` and the tool `check_file` give the same codes, and also draw the diagrams. The setting\n[`velog.check.ignore`](settings.md#velogcheckignore) hides warnings and notes in the editor.',
    list(
      levels.map(
        ({ means, found }) => `${means} ${found.map((one) => `[${code(one.code)}](#${one.code})`).join(', ')}.`,
      ),
    ),
    'The terminal has these codes as well:',
    list(Object.entries(TERMINAL_FINDINGS).map(([name, means]) => `${code(name)} ${means}`)),
    ...levels.flatMap(({ title, found }) => [
      `### ${title}`,
      ...found.map(({ code: name, means, example, isUntranslated, message, fixes }) =>
        blocks(
          `#### ${code(name)}`,
          means + (isUntranslated ? ' This example is checked with `velog.translate` off.' : ''),
          shown(example),
          quoted(message),
          fixesSentence(fixes),
        ),
      ),
    ]),
  );
}

async function inDiagram() {
  requireDescribed([...PROBLEMS, ...WARNINGS], Object.keys(DIAGRAM_FINDINGS), 'test/docs/diagram-findings.ts');
  const sections = { problems: [] as string[], warnings: [] as string[] };
  const add = async (entry: DiagramFinding, kind?: string) => {
    const { message, isProblem } = await findInDiagram(entry, kind);
    const example = fenced(entry.isMermaid ? 'text' : 'yaml', entry.example);
    sections[isProblem ? 'problems' : 'warnings'].push(
      blocks(`#### ${entry.title}`, entry.means, example, quoted(message)),
    );
  };
  for (const [kind, entry] of Object.entries(DIAGRAM_FINDINGS)) await add(entry, kind);
  for (const entry of OTHER_DIAGRAM_WARNINGS) await add(entry);
  return blocks(
    '## In a diagram',
    "These are found when [a diagram](diagrams.md) is drawn. They have no quick fixes, and no codes of their own: in a post, a\nproblem is `unsendable` and a warning is `picture`. The examples leave out the diagram's `title`.",
    '### Diagram problems',
    "A picture with a problem is shown, but it is never written to a file or uploaded, and it stops the post's save. A source that\ncannot be read, and a picture that is too large, are problems too. Most others come from coordinates, so try leaving those out.",
    ...sections.problems,
    '### Diagram warnings',
    'A picture with a warning can be used.',
    ...sections.warnings,
    "#### Parts of a Mermaid picture are in each other's way",
    'You are asked before such a picture is uploaded, and a script only gets the warning.',
    list(Object.values(mermaidFaults('…')).map(escaped)),
    "Any other warning of Mermaid's is passed on in Mermaid's own words.",
  );
}

async function inBlog() {
  requireDescribed(BLOG_KINDS, Object.keys(BLOG_FINDINGS), 'test/docs/blog-findings.ts');
  const sections: string[] = [];
  for (const kind of BLOG_KINDS) {
    const { means, fix = 'There is no automatic fix.', example, tags = [] } = BLOG_FINDINGS[kind];
    const { message } = await findInBlog(kind, BLOG_FINDINGS[kind]);
    const text = example ?? tags.map((tag, index) => `Post ${index + 1} has the tag ${tag}.`).join('\n');
    sections.push(blocks(`### Blog: ${code(kind)}`, means, shown(text), quoted(message), fix));
  }
  return blocks(
    '## In a whole blog',
    '**Velog: Check Blog**, `velog-writer check-blog` and the tool `check_blog` read every post as Velog has it, and contact no\nother site. A finding has a `kind` and no level, but a credential makes the terminal command fail. **Fix…** in the editor,\n`velog-writer check-blog --fix` and `plan_changes` with `fix` make [a plan](whole-blog.md#plans) of the fixes.',
    ...sections,
  );
}

async function inBackup() {
  requireDescribed(BACKUP_KINDS, Object.keys(BACKUP_FINDINGS), 'test/docs/backup-findings.ts');
  const sections: string[] = [];
  for (const [kind, { means, examples }] of Object.entries(BACKUP_FINDINGS)) {
    const rows: string[][] = [];
    for (const [example, damage] of Object.entries(examples)) {
      const { level, message } = await findInBackup(kind, damage);
      rows.push([example, code(level), escaped(message)]);
    }
    sections.push(blocks(`### Backup: ${code(kind)}`, means, table(['Example', 'Level', 'Message'], rows)));
  }
  return blocks(
    '## In a backup',
    '**Velog: Verify Backup…**, `velog-writer verify` and the tool `verify_backup` name each finding with its file. One `error`\nmakes [the backup](backup.md) `faulty`. Otherwise an `edit` makes it `changed`, and with only warnings it is `intact`. Verifying changes\nnothing, so there are no quick fixes.',
    ...sections,
  );
}

export const findingsPage = async () =>
  blocks(
    '# Findings',
    generatedFrom('the checks in `src/` and the examples in `test/docs/`'),
    'It lists what the checks can find [in a post](#in-a-post), [in a diagram](#in-a-diagram), [in a whole blog](#in-a-whole-blog) and\n[in a backup](#in-a-backup). Each example was run through the real check, and the quote under it is the message that it got.',
    await inPost(),
    await inDiagram(),
    await inBlog(),
    await inBackup(),
  );
