import { element } from '../shared/dom';
import { editor } from '../shared/host';
import { button } from './button';
import { words } from './host';

const SWITCHES = ['contents', 'card', 'phone', 'dark'] as const;
/** Under this, the scaled column could not be read. */
const NARROW_PX = 420;
type Switches = Partial<Record<(typeof SWITCHES)[number], boolean>>;

/** Each switch is a `data-` attribute of the root, for the style sheet. Dark and Phone follow the editor until they are used. */
export function toolbar(): HTMLElement {
  const chosen = (editor.getState() ?? {}) as Switches;
  const isEditorDark = () => /^vscode-(dark|high-contrast)$/.test(document.body.dataset.vscodeThemeKind ?? '');
  const isOn = (name: keyof Switches) =>
    chosen[name] ?? (name === 'dark' ? isEditorDark() : name === 'phone' && innerWidth < NARROW_PX);
  const buttons = SWITCHES.map((name) => {
    const toggle = () => {
      chosen[name] = !isOn(name);
      if (name === 'contents' || name === 'card') chosen[name === 'card' ? 'contents' : 'card'] = false;
      editor.setState(chosen);
      apply();
    };
    return [name, Object.assign(button(words[name], toggle), { name })] as const;
  });
  function apply() {
    for (const [name, made] of buttons) {
      made.ariaPressed = String(isOn(name));
      document.documentElement.toggleAttribute(`data-${name}`, isOn(name));
    }
  }
  new MutationObserver(apply).observe(document.body, { attributeFilter: ['data-vscode-theme-kind'] });
  addEventListener('resize', apply);
  apply();
  return element('div', 'vp-toolbar', ...buttons.map(([, made]) => made));
}
