import { editor } from '../shared/host';
import type { FromPreview, Words } from './protocol';

export const send = (message: FromPreview) => editor.postMessage(message);

/** Filled by the host's first message, before anything is shown. */
export const words = {} as Words;
