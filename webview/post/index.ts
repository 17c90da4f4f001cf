import { COLUMN_PX } from '../../src/diagram/limits';
import { adoptStyle, element } from '../shared/dom';
import { absolute } from './addresses';
import { Article } from './article';
import { loadFrame, relayed, tellFrame } from './frames';
import { send, words } from './host';
import { Pictures } from './pictures';
import type { EditorLines, Page, ToPreview } from './protocol';
import { Renderer } from './renderer';
import { Scrolling, scrollToElement } from './scrolling';
import { Surroundings } from './surroundings';
import { toolbar } from './toolbar';

/** Ours and KaTeX's, with its fonts. The build puts them here. */
declare const POST_STYLE: string;

/** Velog's column, with a margin on each side. */
const DESKTOP_PX = COLUMN_PX + 2 * 24;

const pictures = new Pictures();
const article = new Article(pictures);
const around = new Surroundings(pictures);
const scrolling = new Scrolling(() => article.anchors, article.element);
const notice = Object.assign(element('div', 'vp-notice'), { role: 'status' });
const column = element('main', 'vp-column', around.head.element, around.thumbnail.element, article.element);
let shown: Page | undefined;

const renderer = new Renderer<Page & { editor?: EditorLines }>((page, rendered) => {
  notice.textContent = 'html' in rendered ? page.notice : 'failure' in rendered ? words.failed : words.tooSlow;
  article.show('html' in rendered ? rendered.html : '', page.lines);
  around.show((shown = page), article.element);
  around.hideRepeatedThumbnail(page);
  pictures.sweep();
  if (page.editor) scrolling.follow(page.editor);
  else scrolling.restore();
});

function handle(message: ToPreview): void {
  if (message.kind === 'page') {
    pictures.keepOnly(message.page.standIns);
    renderer.render({ ...message.page, editor: message.editor });
  } else if (message.kind === 'scroll') scrolling.follow(message);
  else if (message.kind === 'allowed') pictures.allow(message.addresses);
  else if (message.kind === 'frame') loadFrame(message.name, message.html);
  else if (message.kind === 'to-frame') tellFrame(message.name, message.message);
  else if (message.kind === 'picture') {
    pictures.receive(message.picture);
    if (shown) around.hideRepeatedThumbnail(shown);
  } else {
    Object.assign(words, message.words);
    const card = element('aside', 'vp-lists', around.card, element('p', '', words.cardNote));
    document.body.prepend(toolbar(), notice, column, around.contents.element, card);
  }
}

/** Ids come from the post, so they are looked up in its body alone. */
function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a[href]') : null;
  const address = link?.getAttribute('href') ?? '';
  if (!link || /^(https?|mailto):/i.test(address)) return;
  // A page of Velog is left to the editor to open.
  if (address.startsWith('/')) {
    link.setAttribute('href', absolute(address)?.href ?? '');
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (!address.startsWith('#')) return;
  const names = (id: string | null) => id && absolute(`#${id}`)?.hash === absolute(address)?.hash;
  const all = [...article.element.querySelectorAll('[id], [name]')];
  const target = all.find((each) => names(each.id) || names(each.getAttribute('name')));
  if (target) scrollToElement(target);
  else if (/^#(top)?$/i.test(address)) scrollTo(0, 0);
}

// The editor's own styles for code, quotes and links are not Velog's.
document.getElementById('_defaultStyles')?.remove();
adoptStyle(POST_STYLE);
new ResizeObserver(() => {
  const root = document.documentElement;
  root.style.setProperty('--vp-zoom', String(Math.min(1, root.clientWidth / DESKTOP_PX)));
}).observe(document.documentElement);
document.body.addEventListener('click', followLink, { capture: true });
addEventListener('message', (event: MessageEvent<ToPreview>) => relayed(event) || handle(event.data));
send({ kind: 'ready' });
