import * as l10n from '@vscode/l10n';
import { replacing, warning, type Finding, type Fix } from '../../markdown/checks/finding';
import { MAX_DESCRIPTION_LENGTH } from '../../markdown/dialect';
import { fieldEdits, type FieldName, type FieldValue } from '../../markdown/front-matter/set-field';
import { tagKey, toSlug } from '../../velog/rules';
import { brief } from '../model/wording';
import type { Checked } from './checked';

const MOST_TAGS = 100;

/** What Velog would make of the front matter. */
export const checkFields = (checked: Checked): Finding[] => [description, slug, tags].flatMap((rule) => rule(checked));

function setting({ post }: Checked, title: string, key: FieldName, value: FieldValue): Fix | undefined {
  const edits = fieldEdits(post.head, key, value);
  return edits && { title, edits };
}

function description(checked: Checked): Finding[] {
  const { value = '', line = 1 } = checked.post.fields.description ?? {};
  const characters = Array.from(value);
  if (characters.length <= MAX_DESCRIPTION_LENGTH) return [];
  const room = characters.slice(0, MAX_DESCRIPTION_LENGTH).join('');
  const short = /^.{50,}[.!?](?=\s)/.exec(room)?.[0] ?? `${room.replace(/\s\S{0,30}$|.$/u, '')}…`;
  const message = l10n.t(
    "The description has {0} characters. Velog's editor allows {1}, and a card shows fewer.",
    ...[characters.length, MAX_DESCRIPTION_LENGTH],
  );
  const fix = setting(checked, l10n.t('Cut it to fit'), 'description', short);
  return [warning('long-description', checked.spanOn(line), message, fix)];
}

function slug(checked: Checked): Finding[] {
  const { value = '', line = 1 } = checked.post.fields.slug ?? {};
  const stored = toSlug(value);
  if (stored === value || stored === '') return [];
  const fixes = [...new Set([stored, toSlug(value.replace(/[_/]/g, ' '))])].map((instead) =>
    setting(checked, l10n.t('Write {0}', instead), 'slug', instead),
  );
  const message = l10n.t('Velog will store this slug as "{0}".', stored);
  return [warning('altered-slug', checked.spanOn(line, value), message, ...fixes)];
}

const spelledOut = (tag: string) =>
  tag.replace(/(?<=[a-z])\+\+/i, 'pp').replace(/(?<=[a-z])#(?!\d)/i, tag === tag.toLowerCase() ? 'sharp' : 'Sharp');

/** Velog matches tags across the whole site, so `C++` becomes somebody's `c` even when it stands alone. */
function tags(checked: Checked): Finding[] {
  const { value = [], line = 1 } = checked.post.fields.tags ?? {};
  const { head } = checked.post;
  const first = new Map<string, string>();
  let searchFrom = checked.spanOn(line).from + head.slice(checked.spanOn(line).from).search(/[:=]/);
  return value.slice(0, MOST_TAGS).flatMap((tag) => {
    const at = head.indexOf(tag, searchFrom);
    if (at >= 0) searchFrom = at + tag.length;
    const span = at < 0 ? checked.spanOn(line) : { from: at, to: at + tag.length };
    const [key, instead] = [tagKey(tag), spelledOut(tag)];
    const twin = first.get(key);
    if (instead === tag && twin === undefined) first.set(key, tag);
    const message =
      instead !== tag
        ? l10n.t('Velog ignores + and # in tags, so it merges "{0}" with "{1}".', brief(tag), key)
        : twin !== undefined
          ? l10n.t('Velog merges the tags "{0}" and "{1}".', brief(twin), brief(tag))
          : key === '' && l10n.t('Velog merges all tags that are only signs, such as "{0}".', brief(tag));
    if (!message) return [];
    const title = l10n.t('Write {0}', instead);
    const renamed = value.map((each) => (each === tag ? instead : each));
    const others = value.filter((each) => each !== tag);
    const fix =
      instead === tag
        ? setting(checked, l10n.t('Remove "{0}"', brief(tag)), 'tags', others)
        : at < 0
          ? setting(checked, title, 'tags', renamed)
          : replacing(title, span, instead);
    return warning('merged-tags', span, message, fix);
  });
}
