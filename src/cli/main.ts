import '../velog/no-generated-code';
import * as l10n from '@vscode/l10n';
import type { Installation } from './command';

/** What has to be set before the rest is loaded. */
export async function main(args: readonly string[], installation: Installation): Promise<void> {
  // Node takes its locale from LC_ALL, LC_MESSAGES or LANG, and on Windows from the system.
  if (/^ko\b/.test(new Intl.Collator().resolvedOptions().locale))
    l10n.config({ contents: (await import('../../media/l10n/bundle.l10n.ko.json')).default });
  await (await import('./run')).run(args, installation);
}
