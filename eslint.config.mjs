import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'test/output'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['src/**', 'webview/**'],
    rules: { 'no-eval': 'error', 'no-new-func': 'error' },
  },
  {
    files: ['src/**', 'webview/**'],
    ignores: ['src/velog/**'],
    rules: { 'no-restricted-globals': ['error', { name: 'fetch', message: 'Only src/velog/ uses the network.' }] },
  },
  {
    // Tests need no annotations, so values of unknown type flow through them.
    files: ['test/**/*.ts'],
    rules: Object.fromEntries(
      [
        'no-unsafe-argument',
        'no-unsafe-assignment',
        'no-unsafe-call',
        'no-unsafe-member-access',
        'no-unsafe-return',
        'no-non-null-assertion',
        'restrict-template-expressions',
        'restrict-plus-operands',
      ].map((rule) => [`@typescript-eslint/${rule}`, 'off']),
    ),
  },
);
