import type { ToPreview } from '../../../webview/post/protocol';
import type { DrawingBackend } from '../../blog';
import { pageFor, type PageName } from '../../diagram/protocol';
import { PageRenderer } from '../diagram/page-renderer';
import { pageHtml, readFonts } from '../ui/page-html';

/** Draws a preview's diagrams in frames of its own page. A frame inherits that page's policy, and so needs its nonce. */
export function framedRenderer(dist: string, nonce: () => string, post: (message: ToPreview) => void) {
  const frameFor = (name: PageName) =>
    new PageRenderer({
      load: async () => post({ kind: 'frame', name, html: await pageHtml(dist, name, { nonce: nonce() }) }),
      setup: async () => [{ kind: 'setup', fonts: await readFonts(dist) }],
      post: (message) => post({ kind: 'to-frame', name, message }),
      close: () => post({ kind: 'frame', name }),
      onClick: () => undefined,
    });
  const frames = { canvas: frameFor('canvas'), mermaid: frameFor('mermaid'), svg: frameFor('svg') };
  const draw: DrawingBackend['draw'] = (drawing, options) =>
    frames[pageFor(drawing)].draw(drawing, { ...options, isPreview: true });
  return {
    draw,
    receive: (name: PageName, message: unknown) => frames[name].receive(message),
    /** The page is gone, and its frames with it. */
    closed: () => Object.values(frames).forEach((frame) => frame.closed()),
  };
}
