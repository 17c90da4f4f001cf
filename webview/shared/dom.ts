export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A page's policy admits no style element. A sheet that its own script makes needs no such leave. */
export function adoptStyle(style: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  document.adoptedStyleSheets = [sheet];
}
