/** `[[Prototype]]` and `[[1, 2]]` can be the subject of a title, so a link has a folder, an alias or Korean in it. */
const NOTE_LINK =
  /\[\[(?=[^[\]\n]{0,300}[/|가-힣])(?:[^[\]|\n]{0,300}\/)?([^[\]|\n]{1,300}?)(?:\.md)?(?:\|([^[\]\n]{1,300}))?\]\]/g;

/** A title, a description, a tag or a series as Obsidian shows it, and never with the folders of a vault. */
export const withoutNoteLinks = (text: string) =>
  text.replace(NOTE_LINK, (_, name: string, alias?: string) => alias ?? name);

/** A heading that is the title has the marks of a body too. */
export const asTitle = (heading: string) =>
  withoutNoteLinks(heading)
    .replace(/ \\?\{#[\w-]+\}$/, '')
    .replace(/(?<!\S)==([^\s=](?:[^=]{0,200}[^\s=])?)==/g, '$1');
