import { standsAlone } from '../tags/find';
import { attributeOf, isAddress, wholeOf, type TemplateTag } from '../tags/tag';
import type { Span, TextEdit } from '../text';
import { asParagraph, isInRow, linkTo } from './writing';
import type { Dialect, Rule } from './rule';
import { tagRule } from './tag-rule';

const VELOG_EMBEDS: [RegExp, string][] = [
  [
    /^(?:(?:m\.)?youtube(?:-nocookie)?\.com\/(?:watch\?(?:.*&)?v=|embed\/|shorts\/|live\/)|youtu\.be\/)([\w-]+).*/,
    '!youtube[$1]',
  ],
  [/^codesandbox\.io\/(?:s|embed|p\/sandbox)\/([\w-]+).*/, '!codesandbox[$1]'],
  [/^codepen\.io\/([\w-]+)\/(?:pen|embed|full|details)\/(\w+).*/, '!codepen[$1/embed/$2]'],
  [/^(?:twitter|x)\.com\/(\w+\/status\/\d+).*/, '!twitter[$1]'],
];

export function velogEmbedOf(address: string): string | undefined {
  const bare = address.replace(/^https?:\/\/(www\.)?/i, '');
  const [pattern, embed = ''] = VELOG_EMBEDS.find(([host]) => host.test(bare)) ?? [];
  return pattern && bare.replace(pattern, embed);
}

/** Velog's embed where it has one and there is room for it, and otherwise a link. */
export function embedding(body: string, { from, to }: Span, address: string, words?: string): TextEdit {
  const embed = isInRow(body, from) ? undefined : velogEmbedOf(address);
  const text = embed ?? linkTo(address, words);
  return embed || standsAlone(body, { from, to }) ? asParagraph(body, { from, to }, text) : { from, to, text };
}

const tweet = (id: string, user = 'i') => `twitter.com/${user}/status/${id}`;

/** A service's address for an id, and for its owner where that is given. */
const SERVICES = new Map<string, (id: string, user?: string) => string | undefined>([
  ['youtube', (id) => `youtu.be/${id}`],
  ['vimeo', (id) => `vimeo.com/${id}`],
  ['gist', (id, user) => `gist.github.com/${user ? `${user}/` : ''}${id}`],
  ['github', (id, user) => `github.com/${user ? `${user}/` : ''}${id}`],
  ['twitter', tweet],
  ['tweet', tweet],
  ['x', tweet],
  ['instagram', (id) => `www.instagram.com/p/${id}/`],
  ['codepen', (id, user = 'anon') => `codepen.io/${user}/pen/${id}`],
  ['codesandbox', (id) => `codesandbox.io/s/${id}`],
  ['jsfiddle', (id) => `jsfiddle.net/${id}/`],
  ['stackblitz', (id) => `stackblitz.com/edit/${id}`],
  ['replit', (id) => `replit.com/${id}`],
  ['glitch', (id) => `glitch.com/~${id}`],
  ['speakerdeck', (id) => `speakerdeck.com/player/${id}`],
  ['slideshare', (id) => `www.slideshare.net/slideshow/embed_code/key/${id}`],
  ['asciinema', (id) => `asciinema.org/a/${id}`],
  ['bilibili', (id) => `www.bilibili.com/video/${id}`],
  ['twitch', (id) => `www.twitch.tv/videos/${id}`],
  ['spotify', (id) => (id.startsWith('spotify:') ? `open.spotify.com/${id.slice(8).replace(':', '/')}` : undefined)],
  ['stackoverflow', (id) => `stackoverflow.com/q/${id}`],
  ['user', (id) => `dev.to/${id}`],
  ['post', (id) => `dev.to/${id.replace(/^\//, '')}`],
]);

function addressOf(service: string, id = '', user?: string): string | undefined {
  if (isAddress(id)) return id;
  const path =
    /^[\w@/][\w@/:.?=&-]*$/.test(id) && /^[\w-]*$/.test(user ?? '') ? SERVICES.get(service)?.(id, user) : undefined;
  return path && `https://${path}`;
}

const BY_ADDRESS =
  'link|card|audio|medium|reddit|wikipedia|soundcloud|figma|docswell|blueprintue|kotlin|loom|button|btn';
const serviceIn = (name: string) => name.replace(/^lite|(lite|embed|player|video|simple|card)+$/g, '') || name;

function addressInTag(tag: TemplateTag): string | undefined {
  const given = attributeOf(tag, 'url', 'href', 'src', 'link') ?? tag.values.find(isAddress);
  // Hexo's themes part the arguments with commas.
  if (isAddress(given)) return given.replace(/,$/, '');
  if (tag.values[1] === 'playlist')
    return `https://www.youtube.com/playlist?list=${encodeURIComponent(tag.values[0] ?? '')}`;
  const service = attributeOf(tag, 'provider') ?? serviceIn(tag.name);
  // Hugo puts the owner first.
  const [first, second] = tag.values;
  const hasOwner = tag.syntax === 'shortcode' && /^(gist|tweet|twitter|x)$/.test(service) && second !== undefined;
  const id =
    attributeOf(tag, 'id', 'videoid', 'youtubeid', 'tweetid', 'hash', 'repo', 'v') ?? (hasOwner ? second : first);
  return addressOf(service, id, attributeOf(tag, 'user', 'username') ?? (hasOwner ? first : undefined));
}

const tags = tagRule(
  new RegExp(
    `^(lite)?(${[...SERVICES.keys()].join('|')}|${BY_ADDRESS})(lite|simple|card)*$|video|youtube|embed|iframe|player|bookmark|link(card|preview)`,
  ),
  {
    typed:
      '`youtube`, `gist`, `tweet`, `codepen`, `embed` and other services, as a tag, shortcode, include or component',
    gets: "Velog's embed, or else a link",
    example: '{% youtube aB3dE5fG7hI %}\n{{< gist mina 1a2b >}}',
    sent: '!youtube[aB3dE5fG7hI]\n\n<https://gist.github.com/mina/1a2b>',
  },
  (tag, { body }) => {
    const address = addressInTag(tag);
    const inside = tag.closer ? body.slice(tag.to, tag.closer.from).trim() : '';
    if (!address || inside.includes('\n')) return undefined;
    const before = tag.name === 'link' ? tag.values.slice(0, Math.max(0, tag.values.indexOf(address))).join(' ') : '';
    const named = ['title', 'text', 'caption', 'description', 'subtitle']
      .flatMap((name) => tag.attributes.get(name) || [])
      .join(' — ');
    const words =
      inside || before || (tag.values[0] === `${address},` ? tag.values.slice(1).join(' ').split(',')[0] : named);
    return before || inside
      ? { ...wholeOf(tag), text: linkTo(address, words) }
      : embedding(body, wholeOf(tag), address, words);
  },
);

const onOwnLine: Rule = {
  docs: {
    typed: "Zenn's `@[card](address)`, Hashnode's `%[address]`, and a video's address as a picture",
    gets: 'The same',
    example: '@[card](https://a.dev)\n\n%[https://youtu.be/aB3dE5fG7hI]',
    sent: '<https://a.dev>\n\n!youtube[aB3dE5fG7hI]',
  },
  stage: 'tags',
  hint: /@\[|%\[|\]\(https:\/\/(www\.)?(youtu|twitter|x\.com)/,
  changes: ({ body, prose }) =>
    Array.from(
      prose.matchAll(
        /@\[(\w{1,20})\]\((\S{1,2000}?)\)(?!\S)|%\[(https?:[^\s\]]{1,2000})\]|!\[[^[\]\n]{0,200}\]\((https:[^\s()]{1,500})\)/g,
      ),
    ).flatMap(({ index: from, 0: whole, 1: service = '', 2: id, 3: bare, 4: pictured }) => {
      const span = { from, to: from + whole.length };
      const address = pictured ? velogEmbedOf(pictured) && pictured : (bare ?? addressOf(service, id));
      return address && (standsAlone(prose, span) || bare) ? [[embedding(body, span, address)]] : [];
    }),
};

export const embeds: Dialect = {
  name: 'Embeds of dev.to, Hashnode, Zenn and site generators',
  rules: [tags, onOwnLine],
};
