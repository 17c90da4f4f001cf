import type { Fence } from '../code';
import { matchAt } from '../text';
import { imagesAt, gapAfter, type ImageReference } from './reference';

export type DiagramLanguage = 'velog-diagram' | 'mermaid';

export const isDiagramFile = (name: string) => /\.diagram\.(ya?ml|json)$/i.test(name);

export const languageOf = ({ info }: Fence): DiagramLanguage =>
  /^\W*mermaid/i.test(info) ? 'mermaid' : 'velog-diagram';

/** A fence can touch the text around it. A picture in its place would join that paragraph, so it gets blank lines. */
export function fenceWriter(body: string, fence: Fence): ImageReference['write'] {
  const margin = matchAt(/(?<=[^\s>][ \t>]*\n([ \t>]{0,40}))/y, body, fence.from)?.[1];
  const before = margin === undefined ? '' : `\n${margin}`;
  const after = gapAfter(body, fence);
  return (address, alt = '', more = []) => `${before}${imagesAt([address, ...more], alt)}${after}`;
}
