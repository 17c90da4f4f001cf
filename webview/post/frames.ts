import type { PageName, ToPage } from '../../src/diagram/protocol';
import { element } from '../shared/dom';
import { send } from './host';

const frames = new Map<PageName, HTMLIFrameElement>();

/** Puts a drawing page into a hidden frame, so that the preview needs no second tab. */
export function loadFrame(name: PageName, html: string | undefined): void {
  frames.get(name)?.remove();
  frames.delete(name);
  if (html === undefined) return;
  const frame = Object.assign(element('iframe', 'vp-frame'), { srcdoc: html, inert: true });
  frames.set(name, frame);
  document.body.append(frame);
}

export const tellFrame = (name: PageName, message: ToPage) =>
  frames.get(name)?.contentWindow?.postMessage(message, '*');

/** Passes a drawing page's message on to the host. False for a message from anywhere else. */
export function relayed({ source, data }: MessageEvent<unknown>): boolean {
  const [name] = [...frames].find(([, frame]) => frame.contentWindow === source) ?? [];
  if (name) send({ kind: 'from-frame', name, message: data });
  return name !== undefined;
}
