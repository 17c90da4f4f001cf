import type { FromPage } from '../../src/diagram/protocol';

/** In a frame of the post's preview, that page passes messages on and nothing is kept. */
const framed = {
  postMessage: (message: unknown) => parent.postMessage(message, '*'),
  getState: () => undefined,
  setState: () => undefined,
};

export const editor = 'acquireVsCodeApi' in globalThis ? acquireVsCodeApi() : framed;

export const send = (message: FromPage) => editor.postMessage(message);
