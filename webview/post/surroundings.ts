import { element } from '../shared/dom';
import { words } from './host';
import type { Pictures } from './pictures';
import type { Page } from './protocol';

const DERIVED_DESCRIPTION_LENGTH = 200;

/** An element that is filled again only when what it shows has changed. */
function part<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string) {
  const made = element(tag, className);
  let shown: string | undefined;
  const fill = (facts: unknown, children: () => (Node | string)[]) => {
    if (shown === (shown = JSON.stringify(facts))) return;
    made.replaceChildren(...children());
  };
  return { element: made, fill };
}

/** What Velog shows around a post's body, and in its place in lists. */
export class Surroundings {
  readonly head = part('header', 'vp-head');
  readonly thumbnail = part('div', 'vp-thumbnail');
  readonly contents = part('nav', 'vp-contents');
  readonly #crop = part('div', 'vp-crop');
  readonly #cardText = element('div', 'vp-card-text');
  readonly card = element('div', 'vp-card', this.#crop.element, this.#cardText);

  constructor(private readonly pictures: Pictures) {}

  show(page: Page, body: HTMLElement): void {
    const { title, author, tags, series, thumbnail } = page;
    const date = new Date().toLocaleDateString(document.documentElement.lang, { dateStyle: 'long' });
    const byline = () => element('div', 'vp-byline', ...(author ? [element('b', '', author), ' · '] : []), date);
    this.head.fill([title, author, tags, series], () => [
      element('h1', '', title),
      byline(),
      element('div', 'vp-tags', ...tags.map((tag) => element('span', 'vp-tag', tag))),
      series && element('div', 'vp-series', element('h2', '', series)),
    ]);

    const picture = () => (thumbnail ? [this.pictures.place(thumbnail, Object.assign(new Image(), { alt: '' }))] : []);
    this.thumbnail.fill(thumbnail, picture);
    this.#crop.fill(thumbnail, picture);
    const description = page.description || plainStart(body);
    this.#cardText.replaceChildren(element('h4', '', title), element('p', '', description), byline());

    const headings = [...body.children].filter(({ tagName }) => /^H[1-3]$/.test(tagName));
    const entries = headings.map(({ id, tagName, textContent }) => ({ id, level: Number(tagName[1]), textContent }));
    const top = entries.reduce((least, { level }) => Math.min(least, level), 3);
    this.contents.element.dataset.empty = words.noHeadings;
    this.contents.fill(entries, () =>
      entries.map(({ id, level, textContent }) =>
        Object.assign(element('a', `vp-level-${level - top}`, textContent), { href: `#${id}` }),
      ),
    );
  }

  /** Velog leaves the thumbnail out of a post whose body shows the same picture. */
  hideRepeatedThumbnail({ thumbnail, body, standIns }: Page): void {
    const same = standIns.includes(thumbnail) ? this.pictures.twinsOf(thumbnail) : [thumbnail];
    this.thumbnail.element.hidden = same.some((address) => body.includes(address));
  }
}

/** With no description, Velog takes the start of the body without its code. */
function plainStart(body: HTMLElement): string {
  let text = '';
  for (const node of body.childNodes) {
    if (text.length > DERIVED_DESCRIPTION_LENGTH) break;
    const copy = node.cloneNode(true);
    if (copy instanceof Element) copy.querySelectorAll('pre, .math, .vp-placeholder').forEach((left) => left.remove());
    if (!(copy instanceof Element && copy.matches('pre, .math'))) text += copy.textContent ?? '';
  }
  return text.trim().slice(0, DERIVED_DESCRIPTION_LENGTH);
}
