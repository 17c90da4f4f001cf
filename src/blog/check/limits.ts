import * as l10n from '@vscode/l10n';
import { requestBytes } from '../../velog/client';
import { isBlankTitle, MAX_NAME_LENGTH, MAX_REQUEST_BYTES, MAX_THUMBNAIL_LENGTH, toSlug } from '../../velog/rules';
import { merge, type Content } from '../model/content';

type Field = Exclude<keyof Content, 'seriesId'>;

/** What Velog would refuse, cut short, or fail on after storing the rest. */
export function contentFlaws(content: Content): { field: Field; message: string }[] {
  const { title = '', body = '', tags = [], series = '', slug = '', thumbnail = '', description = '' } = content;
  const flaws: ReturnType<typeof contentFlaws> = [];
  const add = (field: Field, message: string) => flaws.push({ field, message });

  if (content.title !== undefined && isBlankTitle(title)) add('title', l10n.t('The post has no title.'));
  if (title.length > MAX_NAME_LENGTH) {
    add('title', l10n.t('The title has {0} characters, and Velog keeps {1}.', title.length, MAX_NAME_LENGTH));
  }
  if (tags.some((tag) => tag.length > MAX_NAME_LENGTH)) {
    add('tags', l10n.t('A tag is longer than the {0} characters that Velog keeps.', MAX_NAME_LENGTH));
  }
  if (series.length > MAX_NAME_LENGTH) {
    add('series', l10n.t('The series name is longer than the {0} characters that Velog takes.', MAX_NAME_LENGTH));
  }
  if (thumbnail.length > MAX_THUMBNAIL_LENGTH) {
    add(
      'thumbnail',
      l10n.t("The thumbnail's address is longer than the {0} characters that Velog takes.", MAX_THUMBNAIL_LENGTH),
    );
  }
  if (slug !== '' && toSlug(slug) === '') {
    add('slug', l10n.t('Velog would drop every character of this slug. Use letters, digits and hyphens.'));
  }
  // An escape such as "\0" or "\ud83d" in quoted YAML or TOML gives text that Velog's database fails on.
  const texts = { title, body, tags: tags.join(), series, thumbnail, description };
  for (const field of ['title', 'body', 'tags', 'series', 'thumbnail', 'description'] as const) {
    if (/[\0\p{Cs}]/u.test(texts[field])) add(field, l10n.t('"{0}" holds a character that Velog cannot store.', field));
  }

  const bytes = requestBytes({ ...merge(undefined, { ...content, thumbnail }), series_id: series && '0'.repeat(36) });
  if (bytes > MAX_REQUEST_BYTES) {
    const excess = Math.ceil((bytes - MAX_REQUEST_BYTES) / 1024);
    add('body', l10n.t('The post is {0} KiB over the 1 MiB that Velog takes. Split it into several posts.', excess));
  }
  return flaws;
}
