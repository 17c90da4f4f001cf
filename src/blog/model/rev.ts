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

/** A file's sync key beside its digests as it is now. */
export interface Digests {
  rev: Rev | undefined;
  localDigest: string;
  earlierDigest: string;
}

/** Whether a file is what it was at its last sync, by this release or by 0.1.0. */
export const isUnedited = ({ rev, localDigest, earlierDigest }: Digests) =>
  rev?.local === localDigest || rev?.local === earlierDigest;
