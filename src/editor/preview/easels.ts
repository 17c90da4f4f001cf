import type { ToPreview } from '../../../webview/post/protocol';
import { Easel } from '../../blog/drawing/easel';
import { renderingOf } from '../../blog/drawing/rendering';
import type { Studio } from '../../blog/drawing/studio';
import { pageFor, type PageName } from '../../diagram/protocol';
import { pageHtml, readFonts } from '../ui/page-html';

/** Draws a preview's diagrams in frames of its own page. A frame inherits that page's policy, and so needs its nonce. */
export function framedEasels(dist: string, nonce: () => string, post: (message: ToPreview) => void) {
  const easelFor = (name: PageName) =>
    new Easel({
      load: async () => post({ kind: 'easel', name, html: await pageHtml(dist, name, { nonce: nonce() }) }),
      setup: async () => [{ kind: 'setup', fonts: await readFonts(dist) }],
      post: (message) => post({ kind: 'to-easel', name, message }),
      close: () => post({ kind: 'easel', name }),
      onClick: () => undefined,
    });
  const easels = { canvas: easelFor('canvas'), mermaid: easelFor('mermaid') };
  const render: Studio['render'] = async (subject, turn) =>
    renderingOf(subject, await easels[pageFor(subject.drawing)].draw(subject.drawing, { ...turn, isPreview: true }));
  return {
    render,
    receive: (name: PageName, message: unknown) => easels[name].receive(message),
    /** The page is gone, and its frames with it. */
    closed: () => Object.values(easels).forEach((easel) => easel.closed()),
  };
}
