import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { messagesInSource } from '../../support/messages';

const json = (file: string): Record<string, string> => JSON.parse(readFileSync(file, 'utf8'));
const messages = messagesInSource();
const inSource = Object.fromEntries(messages.map(({ text = '' }) => [text, text]));

/** Placeholders, icons and the targets of links. */
const fixedParts = (text: string) => [...new Set(text.match(/\{\d+\}|\$\([\w-]+\)|\]\(command:[^)]+\)/g))].sort();

describe.for([
  ['messages', inSource, json('media/l10n/bundle.l10n.ko.json')],
  ['the manifest', json('package.nls.json'), json('package.nls.ko.json')],
] as const)('the Korean of %s', ([, english, korean]) => {
  const pairs = Object.keys(english).flatMap((key) => (key in korean ? [[english[key], korean[key]]] : []));

  test('lacks nothing', () => expect(Object.keys(english).filter((key) => !korean[key])).toEqual([]));

  test('has nothing unused', () => expect(Object.keys(korean).filter((key) => !(key in english))).toEqual([]));

  test('has the same placeholders', () => {
    expect(pairs.filter(([en, ko]) => fixedParts(en).join() !== fixedParts(ko).join())).toEqual([]);
  });

  test('is Korean', () => {
    expect(pairs.filter(([en, ko]) => /[a-z]{2} [a-z]{2}/.test(en) && !/[가-힣]/.test(ko))).toEqual([]);
  });

  // 을 or 를, and the like, depend on the sound of a word that is not known yet.
  test('has no particle that must agree with a placeholder', () => {
    const guessed = /\{\d+\}["'”’)]?(을|를|이|가|은|는|과|와|으로|로)(?![가-힣])|\((을|를|이|가|은|는|과|와|으)\)/;
    expect(pairs.filter(([, ko]) => guessed.test(ko))).toEqual([]);
  });
});

test('each message is a plain string, with an argument for each placeholder', () => {
  const countIn = (text: string) => new Set(text.match(/\{\d+\}/g)).size;
  expect(
    messages.filter(({ text, argumentCount }) => !text || countIn(text) !== (argumentCount ?? countIn(text))),
  ).toEqual([]);
});

test('the manifest uses exactly the keys that have words, and has no words of its own', () => {
  const manifest = readFileSync('package.json', 'utf8');
  const used = new Set(Array.from(manifest.matchAll(/"%([\w.]+)%"/g), ([, key]) => key));
  expect([...used].sort()).toEqual(Object.keys(json('package.nls.json')).sort());
  const shown =
    /"(?:title|label|contents|altText|displayName|(?:markdownD|d)escription)": "(?!%|Velog"|\$\{path\}")(.*)"/g;
  expect(Array.from(manifest.matchAll(shown), ([, words]) => words)).toEqual([]);
});
