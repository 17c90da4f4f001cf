import { rm } from 'node:fs/promises';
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
