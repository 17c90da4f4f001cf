/** What Velog's post page understands. The preview, the translation and the checks all go by this. */

const words = (text: string) => text.trim().split(/\s+/);

export const ALLOWED_TAGS = words(`
  h1 h2 h3 h4 h5 h6 p div span br hr blockquote pre code a img iframe input b i strong em del strike
  ul ol nl li table caption thead tbody tr th td`);

/** Allowed for the sake of KaTeX, with any attribute. */
export const MATH_TAGS = words(`
  math annotation semantics mtext mn mo mi mspace mover munder munderover msup msub msubsup mfrac mroot msqrt
  mtable mtr mtd mlabeledtr mrow menclose mstyle mpadded mphantom mglyph svg path line`);

/** The properties that a `span` keeps in its `style`, besides `text-align`. */
export const SPAN_STYLES = words(`
  color background-color position top left bottom width min-width height vertical-align padding-left
  margin margin-left margin-right margin-top border-color border-style border-width
  border-top-width border-right-width border-right-style border-bottom-width`);

export const FRAME_HOSTS = ['www.youtube.com', 'codesandbox.io', 'codepen.io'];

export const MARKUP_LANGUAGES = words('markup html xml svg mathml');

/** Letter case matters. Any other name is coloured as HTML. */
export const LANGUAGES: ReadonlySet<string> = new Set([
  ...MARKUP_LANGUAGES,
  ...words(`
    aspnet bash shell c clike cpp csharp cs dotnet css dart docker dockerfile elixir erlang go graphql java
    javascript js jsx kotlin php python py ruby rb rust scss sql swift tsx typescript ts yaml yml`),
]);

/** Velog deletes this from its HTML as text, and so from a post's words and code too. */
export const EVENT_ATTRIBUTE = / on\w+="[^"]*"/g;

/** All that KaTeX 0.11 has. */
export const MATH_ENVIRONMENTS: ReadonlySet<string> = new Set(
  words(`
    array darray subarray matrix smallmatrix pmatrix bmatrix Bmatrix vmatrix Vmatrix
    cases dcases aligned alignedat gathered`),
);

/** Commands that KaTeX gained after 0.11. */
export const NEWER_MATH_COMMANDS: ReadonlySet<string> = new Set(
  words(`
    Bra Braket Ket Set angl angln bra braket c cal ddddot dddot edef emph errmessage expandafter futurelet hbox
    htmlClass htmlData htmlId htmlStyle imageof injlim ket let long mapsfrom mathreflectbox mathsfit mathstrut
    message minuso noexpand nonumber notag operatornamewithlimits origof overbracket phase projlim reflectbox
    set show underbar underbracket varinjlim varliminf varlimsup varprojlim vcenter xdef`),
);

export const MATH_BEGIN = /\\begin\s{0,9}\{([\w*]{1,40})\}/g;

/** What Velog's web editor allows. The server takes more, and cards cut it off. */
export const MAX_DESCRIPTION_LENGTH = 150;

export const MATH_COMMAND = /\\(?:[a-z]+|.)/gi;

/** Any other name in angle brackets is a type, a placeholder or a component. */
export const HTML_ELEMENTS: ReadonlySet<string> = new Set([
  ...[...ALLOWED_TAGS, ...MATH_TAGS],
  ...words(`
    abbr address area article aside audio base bdi bdo big body button canvas center circle cite col colgroup data datalist
    dd defs details dfn dialog dl dt ellipse embed fieldset figcaption figure font footer form g head header hgroup html ins
    kbd label legend link main map mark menu meta meter nav noscript object optgroup option output param picture polygon
    polyline progress q rect rp rt ruby s samp script section select slot small source style sub summary sup template text
    textarea tfoot time title track tspan tt u use var video wbr`),
]);
