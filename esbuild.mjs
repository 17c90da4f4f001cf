import { copyFile, mkdir, readFile, rm } from 'node:fs/promises';
import { build } from 'esbuild';

/** Keeps the commands, with every library, out of the bundle that activation loads. */
const loadCommandsLazily = {
  name: 'load-commands-lazily',
  setup(bundler) {
    bundler.onResolve({ filter: /\/commands$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { path: './commands.js', external: true } : undefined,
    );
  },
};

/** The MCP SDK loads Ajv, which runs generated code, for elicitation alone. The extension never uses that. */
const leaveOutAjv = {
  name: 'leave-out-ajv',
  setup(bundler) {
    bundler.onLoad({ filter: /ajv-provider\.js$/ }, () => ({ contents: 'export class AjvJsonSchemaValidator {}' }));
  },
};

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: { extension: 'src/extension.ts', commands: 'src/editor/commands/index.ts' },
  outdir: 'dist',
  bundle: true,
  minify: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  plugins: [loadCommandsLazily, leaveOutAjv],
  logLevel: 'warning',
});

/** A worker has no `document`, which this package's build for browsers needs. */
const entitiesWithoutDom = {
  name: 'entities-without-dom',
  setup(bundler) {
    bundler.onLoad({ filter: /decode-entity\.browser\.js$/ }, async ({ path }) => ({
      contents: await readFile(path.replace('.browser', '')),
    }));
  },
};

const FOR_PAGES = { bundle: true, minify: true, format: 'iife', target: 'es2023', logLevel: 'warning' };

/** The result as a string literal, since a page can load no file. */
async function inlined(entry, options) {
  const { outputFiles } = await build({ ...FOR_PAGES, entryPoints: [entry], write: false, ...options });
  return JSON.stringify(outputFiles[0].text);
}

await build({
  ...FOR_PAGES,
  entryPoints: {
    post: 'webview/post/index.ts',
    canvas: 'webview/canvas/index.ts',
    mermaid: 'webview/mermaid/index.ts',
    stats: 'webview/stats/index.ts',
  },
  outdir: 'dist/pages',
  loader: { '.css': 'text' },
  define: {
    RENDER_WORKER: await inlined('webview/post/render/worker.ts', {
      plugins: [entitiesWithoutDom],
      inject: ['webview/post/render/process.ts'],
    }),
    POST_STYLE: await inlined('webview/post/post.css', {
      loader: { '.woff2': 'dataurl', '.woff': 'empty', '.ttf': 'empty' },
    }),
  },
});

const PRETENDARD = 'node_modules/pretendard/dist';
await mkdir('dist/fonts');
await copyFile(`${PRETENDARD}/web/static/woff2/Pretendard-Regular.woff2`, 'dist/fonts/regular.woff2');
await copyFile(`${PRETENDARD}/web/static/woff2/Pretendard-SemiBold.woff2`, 'dist/fonts/bold.woff2');
await copyFile(`${PRETENDARD}/LICENSE.txt`, 'dist/fonts/LICENSE.txt');
