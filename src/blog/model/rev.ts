/** `velog_rev`: what the post and the file each were at their last sync, which tells who has changed since. */
export interface Rev {
  remote: string;
  local: string;
}

/** The local digest after half a save, or a pull that left something to send. No file has it, so the next save sends. */
export const UNFINISHED = '0'.repeat(16);

export const formatRev = ({ remote, local }: Rev) => `1.${remote}.${local}`;

export function parseRev(text: string | undefined): Rev | undefined {
  const [, remote, local] = /^1\.([\da-f]{16})\.([\da-f]{16})$/.exec(text ?? '') ?? [];
  return remote && local ? { remote, local } : undefined;
}

/** Whether a file is what it was at its last sync. */
export const isUnedited = ({ rev, localDigest }: { rev: Rev | undefined; localDigest: string }) =>
  rev?.local === localDigest;
