import * as l10n from '@vscode/l10n';
import type { YAMLError } from 'yaml';
import type * as z from 'zod';
import { COLOUR_FIELDS, FIELDS } from './description';
import { TONES } from './names';

/** Habits that YAML takes for something else, often without an error of its own. They explain a failure. */
export function habitIn(text: string): { offset: number; message: string } | undefined {
  const comment = /^\s*[{/]/.test(text) ? text.search(/(?<=^[ \t]{0,80}|[,{[] {1,8})\/[/*]/m) : -1;
  if (comment >= 0) return { offset: comment, message: l10n.t('JSON has no comments. Remove them, or write YAML.') };
  const curly = text.search(/[“‘]\w{1,20}[”’]\s?:/);
  return curly < 0
    ? undefined
    : { offset: curly, message: l10n.t('This line has curly quotation marks. Use straight ones.') };
}

export function syntaxMessage({ code, message, pos }: YAMLError, text: string): string {
  const line = text.slice(text.lastIndexOf('\n', pos[0] - 1) + 1).split('\n', 1)[0] ?? '';
  if (code === 'TAB_AS_INDENT') return l10n.t('YAML is indented with spaces, and this line has a tab.');
  const hint = l10n.t(
    'Text with ": " or brackets in it, or that starts with a sign such as @ or *, needs quotation marks.',
  );
  const mayNeedQuotes = /: .*: |: [@*[`%&!|>]/.test(line) && !/^\s*[{"]/.test(line);
  return [l10n.t('This is not valid YAML or JSON: {0}', `${message.slice(0, 160)}.`), mayNeedQuotes && hint]
    .filter(Boolean)
    .join(' ');
}

export function issueMessage(issue: z.core.$ZodIssue): string {
  const name = issue.path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1);
  const given = typeof issue.input === 'string' ? issue.input.slice(0, 40) : '';
  switch (issue.code) {
    case 'unrecognized_keys': {
      const keys = issue.keys
        .slice(0, 5)
        .map((key) => `"${key.slice(0, 40)}"`)
        .join(', ');
      return l10n.t(
        'There is no field {0} in {1}. Check its indentation, or use one of: {2}.',
        keys,
        name || l10n.t('a diagram'),
        (FIELDS.get(String(issue.path[0] ?? '')) ?? []).join(', '),
      );
    }
    case 'invalid_value':
      return l10n.t('{0} cannot be "{1}". Use one of: {2}.', name, given, issue.values.join(', '));
    case 'too_big':
      if (issue.origin === 'array') return l10n.t('{0} can have {1} items at most.', name, Number(issue.maximum));
      if (issue.origin === 'string') return l10n.t('{0} can have {1} characters at most.', name, Number(issue.maximum));
      return l10n.t('{0} can be {1} at most.', name, Number(issue.maximum));
    case 'too_small':
      if (issue.origin === 'number') return l10n.t('{0} must be {1} at least.', name, Number(issue.minimum));
      return issue.minimum === 1 ? l10n.t('{0} is empty.', name) : l10n.t('{0} must be two numbers, [x, y].', name);
    case 'invalid_type':
      if (name === '')
        return l10n.t('A diagram is a set of fields, starting with title and nodes. For Mermaid, use a mermaid fence.');
      if (/^edges\[\d+\]$/.test(name)) return l10n.t('{0} must be like {1}.', name, '{ from: a, to: b }');
      if (issue.input === undefined) return l10n.t('{0} is missing.', name);
      return (
        new Map([
          [
            'string',
            l10n.t('{0} must be text, and not a list or a set of fields. Brackets need quotation marks.', name),
          ],
          ['number', l10n.t('{0} must be a number.', name)],
          ['boolean', l10n.t('{0} must be true or false.', name)],
          ['array', l10n.t('{0} must be a list.', name)],
        ]).get(issue.expected) ?? l10n.t('{0} must be a set of fields, each a name, a colon and a value.', name)
      );
    default:
      if (COLOUR_FIELDS.has(String(issue.path.at(-1))))
        return l10n.t('{0} cannot be "{1}". Use one of: {2}.', name, given, [...TONES, '#rrggbb'].join(', '));
      return issue.path.at(-1) === 'dash'
        ? l10n.t('{0} must be lengths, such as "6 4".', name)
        : l10n.t('{0} must be up to 16 Latin letters, digits, - or _.', name);
  }
}
