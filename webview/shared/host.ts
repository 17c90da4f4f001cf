import type { FromPage } from '../../src/diagram/protocol';

export const editor = acquireVsCodeApi();

export const send = (message: FromPage) => editor.postMessage(message);
