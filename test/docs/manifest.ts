import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const json = (file: string) => JSON.parse(readFileSync(path.join(ROOT, file), 'utf8'));
const { contributes, scripts } = json('package.json');
const STRINGS = { en: json('package.nls.json'), ko: json('package.nls.ko.json') };

function translated(key: string, language: 'en' | 'ko'): string {
  const text = STRINGS[language][key.slice(1, -1)];
  if (!text) throw new Error(`The manifest's ${key} has no text in the package.nls file for "${language}".`);
  return text;
}

export const SCRIPTS = Object.keys(scripts);

export const EDITOR_COMMANDS = (contributes.commands as { command: string; title: string }[]).map(
  ({ command, title }) => ({ id: command, en: translated(title, 'en'), ko: translated(title, 'ko') }),
);

interface Setting {
  default: unknown;
  scope?: string;
  markdownDescription?: string;
  items?: { enum?: string[] };
}

export const SETTINGS = Object.entries<Setting>(contributes.configuration.properties).map(([name, setting]) => {
  if (!setting.markdownDescription) throw new Error(`Give ${name} a markdownDescription in package.json.`);
  return { ...setting, name, description: translated(setting.markdownDescription, 'en') };
});
