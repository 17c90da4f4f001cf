import { fieldEdits } from '../front-matter/set-field';
import { parsePost, type Surroundings } from '../post';
import { applyEdits } from '../text';
import { conflictBetween } from './markers';

/** Changes the title where the file keeps it: a `title` key would turn a heading that is the title into text. */
export function withTitle(text: string, title: string, ours?: string, around?: Surroundings): string {
  const { heading, head, typedBody, privateComments } = parsePost(text, '', around);
  if (!heading) return applyEdits(text, fieldEdits(text, 'title', title, ours) ?? []);
  const typed = typedBody.slice(heading.from, heading.to);
  const words = title.replace(/\s+/g, ' ').trim();
  const asTyped = parsePost(`# ${words}`, '');
  const isPlain = asTyped.title.value === words && asTyped.unkept.size === 0 && !words.includes('%%');
  const line = `# ${isPlain ? words : words.replace(/[!#%&*<[\\\]`{]/g, '\\$&')}`;
  const comments = privateComments.filter((comment) => typed.includes(comment));
  const written =
    ours === undefined ? [line, ...comments].join(' ') : conflictBetween(`${typed}\n`, `${line}\n`).trimEnd();
  return head + applyEdits(typedBody, [{ ...heading, text: written }]);
}
