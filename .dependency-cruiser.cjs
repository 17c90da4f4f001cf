const VSCODE = '^vscode$';
const DISK = '^(node:)?fs(/|$)';

const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });
const within = (folder) => ({ path: `^src/${folder}/` });

/** Each imports only those before it, so no two can import each other. */
const BLOG_FOLDERS = [
  'model',
  'workspace',
  'store',
  'remote',
  'document',
  'render',
  'check',
  'pull',
  'push',
  'batch',
  'diagnose',
];
const LAYERS = [
  'images',
  'decoder',
  'markdown',
  'diagram',
  'velog',
  'disk',
  'blog',
  'backup',
  'agent',
  'editor',
  'cli',
];

/** Type imports count too. A folder that is not listed may import nothing of the others. */
const inOrder = (parent, folders) => [
  ...folders.map((folder, index) =>
    rule(
      `${folder}-imports-only-earlier-folders`,
      `The order is ${folders.join(', ')}.`,
      { path: `^${parent}/${folder}/` },
      {
        path: `^${parent}/(?!(${folders.slice(0, index + 1).join('|')})/|group-by)`,
      },
    ),
  ),
  rule(
    'folder-has-its-place',
    'Add it to the order.',
    { path: `^${parent}/(?!(${folders.join('|')})/)[^/]+/` },
    { path: `^${parent}/` },
  ),
];

module.exports = {
  forbidden: [
    rule('no-cycles', 'Data moves one way.', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    ...inOrder('src', LAYERS),
    ...inOrder('src/blog', BLOG_FOLDERS),
    rule(
      'blog-has-one-door',
      'Import from src/blog/index.ts.',
      { pathNot: '^src/blog/' },
      { path: '^src/blog/(?!index\\.ts$)' },
    ),
    rule('vscode-in-editor-only', 'Rules must run without an editor.', { pathNot: '^src/editor/' }, { path: VSCODE }),
    rule(
      'no-other-way-out',
      'The only way to the network is fetch, in src/velog/; the MCP server listens on loopback, and the relay calls it. There are no child processes.',
      { pathNot: '^src/agent/(http-server|mcp-endpoint|relay/connection)' },
      { path: '^(node:)?(child_process|cluster|dgram|dns|http|http2|https|net|tls|vm)(/|$)' },
    ),
    rule(
      'threads-only-draw',
      'Pictures are drawn and decoded in threads, so that work that hangs can be stopped.',
      { pathNot: '^src/(cli/drawing/(thread-renderer|worker)|decoder/(thread|worker))\\.ts$' },
      { path: '^(node:)?worker_threads$' },
    ),
    rule(
      'drawing-reads-no-file',
      'Only its entry reads, and only its own assets.',
      { path: '^src/cli/drawing/(?!worker\\.ts$)' },
      { path: DISK },
    ),
    rule(
      'only-hosts-start-the-decoder',
      'The core is given one.',
      { pathNot: '^src/(decoder|editor|cli)/' },
      within('decoder'),
    ),
    rule('extension-only-wires', 'It holds no rule.', { path: '^src/extension' }, { pathNot: '^src/editor/' }),
    rule('editor-knows-no-graphql', 'It asks the blog.', within('editor'), {
      path: '^src/velog/(operations|profile|reading|transport)',
    }),
    rule('cli-knows-no-editor', 'They are two hosts.', within('cli'), within('editor')),
    rule('undici-only-for-proxy', 'It stands in for fetch.', { pathNot: '^src/cli/proxy' }, { path: '/undici/' }),
    rule('core-knows-no-mcp', 'Commands share it.', { path: '^src/(blog|backup)/' }, { path: 'modelcontextprotocol' }),
    rule('agent-and-cli-know-no-graphql', 'They ask the blog.', within('(agent|cli)'), {
      path: '^src/velog/(client|connection|operations|profile|reading|transport)',
      dependencyTypesNot: ['type-only'],
    }),
    rule(
      'relay-stays-small',
      'It runs outside the editor, and knows only where its window is.',
      within('agent/relay'),
      {
        path: '^(node_modules/|src/(?!agent/(relay/|window-address)))',
      },
    ),
    rule('markdown-is-pure', 'Text in, text out.', within('markdown'), { path: [DISK, '^src/(?!markdown/)'] }),
    rule('images-is-pure', 'Bytes in, bytes out.', within('images'), { path: [DISK, '^src/(?!images/)'] }),
    rule('diagram-is-pure', 'A description in, shapes out.', within('diagram'), { path: [DISK, '^src/(?!diagram/)'] }),
    rule(
      'pages-only-draw',
      'They never see the token.',
      { path: '^webview/' },
      { path: '^src/(?!diagram/|markdown/dialect)' },
    ),
    rule(
      'host-knows-only-protocols',
      'A page runs elsewhere.',
      { path: '^src/' },
      { path: '^webview/(?!\\w+/protocol)' },
    ),
    rule('velog-stays-small', 'The code that holds the token runs no library but zod.', within('velog'), {
      pathNot: '^(src/velog/|node_modules/zod/)',
      dependencyTypesNot: ['type-only'],
    }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    builtInModules: { add: ['vscode'] },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
