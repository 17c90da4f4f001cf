import type { Span } from '../text';

/** `{% name %}` of Jekyll, Hexo and dev.to; `{{< name >}}` of Hugo; `<Name>` of MDX. */
export type Syntax = 'liquid' | 'shortcode' | 'jsx';

export interface TemplateTag extends Span {
  syntax: Syntax;
  /** In lower case, without `-` and `_`. That of an `include` is its file's. */
  name: string;
  /** The arguments that have no name. */
  values: string[];
  /** By their names in lower case. One that only running code could tell is absent. */
  attributes: Map<string, string>;
  /** JSX's attributes in braces, as they are typed. */
  expressions: ReadonlyMap<string, string>;
  /** An element of HTML, with JSX's attributes. */
  isHtml?: boolean;
  isClosing: boolean;
  isSelfClosing: boolean;
  closer?: TemplateTag;
  parent?: TemplateTag;
}

/** The first of these attributes that has a value. */
export const attributeOf = ({ attributes }: TemplateTag, ...names: string[]) =>
  names.map((name) => attributes.get(name)).find(Boolean);

/** From the opening tag to the end of the closing one. */
export const wholeOf = (tag: TemplateTag): Span => ({ from: tag.from, to: (tag.closer ?? tag).to });

export const isAddress = (text: string | undefined): text is string => /^https?:\/\/[^\s/]+/i.test(text ?? '');
