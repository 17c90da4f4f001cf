export const fileClue = (key: string) => `file:${key}`;

/** The one clue that a file and a tool call share. */
export const titleClue = (title: string) => `title:${title}`;

/** A file's path and content are strong clues to its post, and its title is a weak one. */
export function cluesOf(fileKey: string, localDigest: string, title: string) {
  const [strong, weak] = [[fileClue(fileKey), `content:${localDigest}`], titleClue(title)];
  return { strong, weak, all: [...strong, weak] };
}
