import { uses, type Tool } from '../site';
import { standsAlone, startsLine } from '../tags/find';
import { isAddress, type Syntax, type TemplateTag } from '../tags/tag';
import { matchAt, type TextEdit } from '../text';
import type { Change } from '../translate/pass';
import type { Rule, Source } from './rule';

const READ_BY: Record<Syntax, Tool[]> = { liquid: ['jekyll', 'hexo'], shortcode: ['hugo'], jsx: ['mdx'] };

/** What follows syntax that a sentence is about. */
export const SPOKEN_OF = / ?(?:[은는을를와과로이가]|으로|처럼|같은|태그|구문|문법|tag\b)/y;

/** Where no tool reads such tags, one in the middle of a sentence is what the sentence is about. */
export const isMeant = (tag: TemplateTag, { site, prose }: Pick<Source, 'site' | 'prose'>) =>
  uses(site, ...READ_BY[tag.syntax]) ||
  standsAlone(prose, tag) ||
  (tag.values.some(isAddress) && !matchAt(SPOKEN_OF, prose, tag.to)) ||
  (tag.closer !== undefined &&
    startsLine(prose, tag.from) &&
    standsAlone(prose, { from: tag.from, to: tag.closer.to })) ||
  (tag.closer !== undefined && tag.syntax !== 'jsx' && tag.attributes.size + tag.values.length > 0);

export const TAG_HINT = /\{[{%]|<[A-Z]/;

/** A rule for the tags of some names, in any syntax. `write` answers nothing for one that it cannot translate. */
export const tagRule = (
  names: RegExp,
  docs: Rule['docs'],
  write: (tag: TemplateTag, source: Source) => Change | TextEdit | undefined | false,
): Rule => ({
  ...{ docs, stage: 'tags', hint: TAG_HINT },
  changes: (source) =>
    source.tags().flatMap((tag) => {
      const change =
        !tag.isClosing && !tag.isHtml && names.test(tag.name) && isMeant(tag, source) && write(tag, source);
      return change ? [Array.isArray(change) ? change : [change]] : [];
    }),
});
