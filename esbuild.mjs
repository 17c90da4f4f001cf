import { copyFile, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import * as esbuild from 'esbuild';

/** With `--watch`, the bundles can be debugged, and each is built again when one of its files changes. */
const isWatching = process.argv.includes('--watch');

/** Keeps a module, with every library, out of the small bundle that starts first. */
const loadLazily = (filter, path) => ({
  name: 'load-lazily',
  setup(bundler) {
    bundler.onResolve({ filter }, ({ kind }) => (kind === 'dynamic-import' ? { path, external: true } : undefined));
  },
});

/** The MCP SDK loads Ajv, which runs generated code, only to check the answer to an elicitation. */
const leaveOutAjv = {
  name: 'leave-out-ajv',
  setup(bundler) {
    bundler.onLoad({ filter: /ajv-provider\.js$/ }, () => ({ contents: 'export class AjvJsonSchemaValidator {}' }));
  },
};

/** The two sets have thousands of logos. Only those that `sources.ts` names are bundled. */
const chosenLogos = {
  name: 'chosen-logos',
  setup(bundler) {
    bundler.onLoad({ filter: /@iconify-json[\\/](logos|simple-icons)[\\/]icons\.json$/ }, async ({ path }) => {
      const { code } = await esbuild.transform(await readFile('src/diagram/logos/sources.ts'), { loader: 'ts' });
      const { LOGO_SOURCES } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
      const { prefix, width, height, icons } = JSON.parse(await readFile(path, 'utf8'));
      const chosen = Object.values(LOGO_SOURCES)
        .filter((source) => Array.isArray(source) === (prefix === 'simple-icons'))
        .map((source) => [source].flat()[0])
        .map((name) => [name, icons[name]]);
      return { contents: JSON.stringify({ width, height, icons: Object.fromEntries(chosen) }), loader: 'json' };
    });
  },
};

const bundled = new Set();
const packageOf = (file) => /node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(file)?.[0];

async function buildAndWatch(options) {
  const announce = {
    name: 'announce',
    setup: (bundler) => bundler.onEnd(({ errors }) => void (errors.length > 0 || console.log(`Built ${where}`))),
  };
  const where = options.outdir ?? options.outfile;
  const context = await esbuild.context({
    ...options,
    ...{ minify: false, sourcemap: true, plugins: [...options.plugins, announce] },
  });
  const result = await context.rebuild();
  await context.watch();
  return result;
}

/** Builds, and notes the folder of each package that has code in the result. */
async function build(options) {
  const run = isWatching && options.write !== false ? buildAndWatch : esbuild.build;
  const result = await run({ ...options, plugins: [...(options.plugins ?? []), chosenLogos], metafile: true });
  for (const [file, { bytesInOutput }] of Object.values(result.metafile.outputs).flatMap(({ inputs }) =>
    Object.entries(inputs),
  )) {
    const folder = packageOf(file);
    if (folder && bytesInOutput > 0) bundled.add(folder);
  }
  return result;
}

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    extension: 'src/extension.ts',
    commands: 'src/editor/commands/index.ts',
    relay: 'src/agent/relay/main.ts',
  },
  outdir: 'dist',
  bundle: true,
  minify: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  plugins: [loadLazily(/\/commands$/, './commands.js'), leaveOutAjv],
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

/** Makes the result of a build a string under a global name, since a page can load no file. */
const inlined = (name, entry, options) => ({
  name,
  setup(bundler) {
    (bundler.initialOptions.inject ??= []).push(name);
    const filter = new RegExp(`^${name}$`);
    bundler.onResolve({ filter }, () => ({ path: name, namespace: 'inlined' }));
    bundler.onLoad({ filter, namespace: 'inlined' }, async () => {
      try {
        const { outputFiles, metafile } = await build({ ...FOR_PAGES, entryPoints: [entry], write: false, ...options });
        const contents = `export const ${name} = ${JSON.stringify(outputFiles[0].text)};`;
        return { contents, watchFiles: Object.keys(metafile.inputs).map((file) => resolve(file)) };
      } catch ({ errors }) {
        // Mending a broken file must start the next build.
        return { errors, watchFiles: errors.map(({ location }) => resolve(location?.file ?? entry)) };
      }
    });
  },
});

await build({
  ...FOR_PAGES,
  entryPoints: {
    post: 'webview/post/index.ts',
    canvas: 'webview/canvas/index.ts',
    mermaid: 'webview/mermaid/index.ts',
    svg: 'webview/svg/index.ts',
    stats: 'webview/stats/index.ts',
  },
  outdir: 'dist/pages',
  loader: { '.css': 'text' },
  plugins: [
    inlined('RENDER_WORKER', 'webview/post/render/worker.ts', {
      plugins: [entitiesWithoutDom],
      inject: ['webview/post/render/process.ts'],
    }),
    inlined('POST_STYLE', 'webview/post/post.css', {
      loader: { '.woff2': 'dataurl', '.woff': 'empty', '.ttf': 'empty' },
    }),
  ],
});

const PRETENDARD = 'node_modules/pretendard/dist';
await mkdir('dist/fonts');
await copyFile(`${PRETENDARD}/web/static/woff2/Pretendard-Regular.woff2`, 'dist/fonts/regular.woff2');
await copyFile(`${PRETENDARD}/web/static/woff2/Pretendard-SemiBold.woff2`, 'dist/fonts/bold.woff2');

const LOGO_TERMS =
  'They are under CC0 1.0 (https://creativecommons.org/publicdomain/zero/1.0/), which grants no trademark rights. Each logo is a trademark of its owner, whose own terms may apply to it. It is included only to name that product in a diagram, and implies no endorsement.';

/** For a package whose licence asks for more than its text, or that keeps it elsewhere. */
const OWN_TERMS = {
  '@expo-google-fonts/noto-sans-kr': {
    remark: 'Noto Sans KR is included unchanged, under the SIL Open Font License 1.1.',
  },
  '@iconify-json/fluent-emoji-flat': {
    remark:
      'The pictures are Fluent Emoji, copyright Microsoft Corporation: https://github.com/microsoft/fluentui-emoji.',
  },
  '@iconify-json/logos': {
    remark: `Some logos are from SVG Logos by Gil Barbara: https://github.com/gilbarbara/logos. ${LOGO_TERMS}`,
  },
  '@iconify-json/simple-icons': {
    remark: `Some logos are from Simple Icons: https://github.com/simple-icons/simple-icons. ${LOGO_TERMS}`,
  },
  '@jsquash/avif': {
    remark:
      'Its WebAssembly holds libavif (copyright 2019 Joe Drago) and libaom (copyright 2016 Alliance for Open Media), both under the BSD 2-Clause licence, the latter with the Alliance for Open Media Patent License 1.0: https://github.com/AOMediaCodec/libavif/blob/main/LICENSE, https://aomedia.org/license/.',
  },
  '@jsquash/jpeg': {
    more: ['codec/LICENSE.codec.md'],
    remark: 'Its WebAssembly is MozJPEG. This software is based in part on the work of the Independent JPEG Group.',
  },
  'libheif-js': {
    folder: 'libheif-wasm',
    remark:
      'libheif and libde265, copyright Dirk Farin and struktur AG, are used unchanged under the LGPL 3.0. They are the files decoder/libheif.cjs and decoder/libheif.wasm, which are loaded at run time and which you may replace with your own build. Their source is at https://github.com/strukturag/libheif and https://github.com/strukturag/libde265, and that of this build at https://github.com/catdad-experiments/libheif-js and https://github.com/catdad-experiments/libheif-emscripten. No licence to HEVC patents comes with them.',
  },
  '@resvg/resvg-wasm': {
    remark:
      'Used unchanged under the MPL 2.0 (https://mozilla.org/MPL/2.0/). Its source is at https://github.com/yisibl/resvg-js.',
  },
  harfbuzzjs: {
    remark:
      'Its WebAssembly is HarfBuzz, whose authors and terms are at https://github.com/harfbuzz/harfbuzz/blob/main/COPYING.',
  },
  elkjs: {
    remark:
      'Used, unchanged but minified, under the EPL 2.0. Its source is at https://github.com/kieler/elkjs and https://github.com/eclipse-elk/elk.',
  },
  katex: {
    remark:
      'Its fonts are copyright 2009-2010 Design Science, Inc. and 2014 Khan Academy, under the SIL Open Font License 1.1, whose text is given for pretendard.',
  },
  pretendard: { folder: 'dist', remark: 'Its fonts are included unchanged.' },
};

async function noticeOf(root) {
  const { name, version, license, author } = JSON.parse(await readFile(`${root}/package.json`, 'utf8'));
  const { folder = '.', more = [], remark } = OWN_TERMS[name] ?? {};
  const files = (await readdir(`${root}/${folder}`)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = await Promise.all(
    [...files.sort(), ...more].map((file) => readFile(`${root}/${folder}/${file}`, 'utf8')),
  );
  const maker = author ? ` It is by ${author.name ?? author}.` : '';
  const terms = texts.length > 0 ? texts : [`Its package names the ${license} licence, and has no copy of it.${maker}`];
  return [`=== ${name} ${version} (${license}) ===`, remark, ...terms].filter(Boolean).join('\n\n').trim();
}

/** For all that has been built since the last call. */
async function writeNotices(file, copied) {
  const notices = new Set(await Promise.all([...bundled, ...copied].map(noticeOf)));
  const preface = 'Velog Writer includes the following works, each under its own terms.';
  await writeFile(file, `${[preface, ...[...notices].sort()].join('\n\n\n')}\n`);
  bundled.clear();
}

const FOR_NODE = { bundle: true, minify: true, platform: 'node', target: 'node20', logLevel: 'warning' };
const IN_PARTS = {
  ...FOR_NODE,
  outExtension: { '.js': '.mjs' },
  format: 'esm',
  splitting: true,
  mainFields: ['module', 'main'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
};

/** A thread's code, with the files that its `assets.json` names beside it. Resolves with their packages. */
async function buildThread(folder, outdir, options) {
  await build({ ...IN_PARTS, entryPoints: [`${folder}/worker.ts`], outdir, ...options });
  const assets = Object.entries(JSON.parse(await readFile(`${folder}/assets.json`, 'utf8')));
  for (const [name, source] of assets) await copyFile(`node_modules/${source}`, `${outdir}/${name}`);
  return assets.map(([, source]) => packageOf(`node_modules/${source}`));
}
const buildDecoder = (outdir) => buildThread('src/decoder', outdir, { splitting: false });

await writeNotices('dist/THIRD-PARTY-NOTICES.txt', [
  'node_modules/pretendard',
  ...(await buildDecoder('dist/decoder')),
]);

// The command line. It is split, so that a command loads only the libraries that it uses.
await build({
  ...FOR_NODE,
  entryPoints: ['src/cli/bin.ts'],
  outfile: 'dist/cli/velog-writer.cjs',
  plugins: [loadLazily(/\/main$/, './main.mjs')],
});
await build({
  ...IN_PARTS,
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist/cli',
  external: ['@napi-rs/keyring'],
  plugins: [leaveOutAjv],
});
await writeNotices('dist/cli/THIRD-PARTY-NOTICES.txt', [
  ...(await buildThread('src/cli/drawing', 'dist/cli/drawing')),
  ...(await buildDecoder('dist/cli/decoder')),
]);

// `npm run dev` waits for this.
process.send?.('built');
