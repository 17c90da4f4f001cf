/** The name that is being typed after `icon:`, at the end of a line's text so far. It is on the start-up path. */
export function iconSlotIn(before: string): { typed: string; needsSpace: boolean } | undefined {
  const [, gap, typed] = /(?:^|[\s{,])["']?icon["']?:([ \t]*["']?)([\w:.+#-]*)$/.exec(before.slice(-200)) ?? [];
  return typed === undefined ? undefined : { typed, needsSpace: gap === '' };
}
