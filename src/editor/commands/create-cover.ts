import * as l10n from '@vscode/l10n';
import * as vscode from 'vscode';
import { brief, Problem } from '../../blog';
import type { Cover } from '../../diagram/description';
import { TEMPLATES, TONES } from '../../diagram/names';
import { toneFor } from '../../diagram/scene/cover';
import { isMarkdownName } from '../../markdown/file-names';
import { notify } from '../ui/notify';
import { withCaller } from '../ui/with-caller';
import { activeUri } from '../workspace';
import { chosenUris } from './arguments';
import type { Context } from './context';

export async function createCover(context: Context, target?: unknown): Promise<void> {
  const [uri] = chosenUris(target ?? activeUri(), undefined);
  if (uri?.scheme !== 'file' || !isMarkdownName(uri.fsPath)) {
    throw new Problem('file.none', {
      what: l10n.t('A cover is saved beside its post. Open a Markdown file that is on disk.'),
    });
  }
  const { cover, thumbnail, save } = await withCaller(context, (caller) =>
    context.blog.openCover({ file: uri.fsPath, caller }),
  );
  const chosen = await pickLook(context, cover, thumbnail);
  if (!chosen) return;
  const { name, isSet } = await save(chosen);
  if (isSet) notify('info', l10n.t('Saved {0}, and made it the thumbnail.', name));
  else notify('warning', l10n.t('Saved {0}, but the post could not be changed. Add it there as its thumbnail.', name));
}

/** Offers the templates, and draws each in the panel as it is highlighted. */
async function pickLook(
  { blog, preview }: Context,
  cover: Cover,
  thumbnail: string | undefined,
): Promise<Cover | undefined> {
  const words = {
    gradient: [l10n.t('Gradient'), l10n.t('White on a deep colour')],
    paper: [l10n.t('Paper'), l10n.t('Dark on a pale tint')],
    terminal: [l10n.t('Terminal'), l10n.t('A dark window')],
    split: [l10n.t('Split'), l10n.t('Text beside a pattern')],
  } as const;
  const items = TEMPLATES.map((template) => ({ template, label: words[template][0], description: words[template][1] }));
  const pick = Object.assign(vscode.window.createQuickPick<(typeof items)[number]>(), {
    items,
    title: l10n.t('Cover for "{0}"', brief(cover.title, 50)),
    placeholder: thumbnail
      ? l10n.t('Choose a look. It takes the place of {0} as the thumbnail.', brief(thumbnail, 40))
      : l10n.t('Choose a look'),
    buttons: [{ iconPath: new vscode.ThemeIcon('symbol-color'), tooltip: l10n.t('Another Colour') }],
    ignoreFocusOut: true,
  });
  let tone: number = TONES.indexOf(toneFor(cover));
  const current = (): Cover => ({
    ...cover,
    tone: TONES[tone % TONES.length],
    template: pick.activeItems[0]?.template,
  });
  let drawing = new AbortController();
  const draw = () => {
    drawing.abort();
    drawing = new AbortController();
    // A failure is reported when the choice is made, which draws again.
    return blog.renderer
      .render({ drawing: { kind: 'cover', cover: current() } }, { signal: drawing.signal })
      .catch(() => undefined);
  };
  pick.onDidChangeActive(() => void draw());
  pick.onDidTriggerButton(() => {
    tone++;
    void draw();
  });
  preview.reveal();
  // A panel that opens over another page takes the keyboard, so the list comes after it.
  await draw();
  pick.show();
  return new Promise<Cover | undefined>((resolve) => {
    pick.onDidAccept(() => pick.activeItems.length > 0 && resolve(current()));
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}
