import { element } from '../shared/dom';

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const made = element('button', 'vp-button', text);
  made.addEventListener('click', (event) => {
    // A picture may be inside a link.
    event.preventDefault();
    event.stopPropagation();
    onClick();
  });
  return made;
}
