/** A quick look with no parser, which activation can afford. A post about this extension passes too. */
export const mentionsPostId = (text: string) => /velog_id["']?[ \t]*[:=]/i.test(text);
