import type { TreeNode } from './tree';

const frame = (address: string, rest = '') => `<iframe class="embed" src="${address}"${rest}></iframe>`;
const PLAYER = ' allow="accelerometer; autoplay; encrypted-media; gyroscope; picture-in-picture" allowfullscreen';

const EMBEDS = new Map<string | undefined, (name: string) => string>([
  ['!youtube', (name) => frame(`https://www.youtube.com/embed/${name}`, PLAYER)],
  ['!codesandbox', (name) => frame(`https://codesandbox.io/embed/${name}`)],
  ['!codepen', (name) => frame(`https://codepen.io/${name}`, ' scrolling="no" allowfullscreen')],
  [
    '!twitter',
    (name) =>
      `<blockquote class="twitter-wrapper"><blockquote class="twitter-tweet"><a href="https://twitter.com/${name}"></a></blockquote></blockquote>`,
  ],
]);

/** Only the first `!youtube` of a paragraph counts, and only when no other text comes directly before it. */
export function embed({ children = [] }: TreeNode): void {
  const index = children.findIndex(({ value }) => EMBEDS.has(value));
  const [write, name] = [EMBEDS.get(children[index]?.value), children[index + 1]];
  if (write && name?.type === 'linkReference')
    children.splice(index, 2, { type: 'html', value: write(name.label ?? '') });
}
