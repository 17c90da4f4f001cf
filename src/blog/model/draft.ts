import type { Flaw } from '../../markdown/text';
import type { Post } from '../../velog/operations';
import type { Content } from './content';
import type { Upload } from './picture';
import type { Visibility } from './post';

/** What a save wants. It is plain data, whether it came from a file or from a tool's arguments. */
export interface Draft {
  /** It has a stand-in address for each picture that is not uploaded yet. */
  content: Content;
  /** Absent, an existing post stays as it is and a new one is a draft. */
  visibility?: Visibility;
  /** A private post stays so, whatever `visibility` says. */
  staysPrivate?: boolean;
  /** Absent for a new post. */
  target?: Target;
  isFile: boolean;
  byAgent: boolean;
  /** The text that is sent, on the lines where it was typed. */
  source: string;
  /** The pictures that have no address yet. */
  uploads: readonly Upload[];
  /** Flaws that pass only if the post on Velog has them too, since `velog_rev` is no signature. */
  excused: readonly Excuse[];
  /** A comment that was private at the last sync, and is text now. */
  exposedComment?: string;
}

export type Excuse = Flaw & ({ image: string } | { field: keyof Content });

/** An existing post, and what the saver knows of it. */
export interface Target {
  id: string;
  /** The remote digest that the content was based on. Without one, any difference is a conflict. */
  syncedDigest: string | undefined;
  /** The saver has read no version, and builds on whichever is there. */
  takesLatest?: boolean;
  /** The content is what it was at that sync. */
  isUnedited?: boolean;
  /** The remote digest after this machine's latest save, and the slug which that save asked for. */
  latestDigest?: string;
  lastAskedSlug?: string;
  /** The series that the file's name for one stood for at the last sync. It may have been renamed since. */
  syncedSeriesId?: string;
  mustBe?: 'draft' | 'published';
  /** What an agent has read of the post, and the parts that it now replaces. */
  seen?: Seen & { written: readonly string[] };
}

/** What one client last read or wrote of a post. */
export interface Seen {
  digests: Record<string, string>;
  /** Where the reading of a long body stopped. Absent when it is known whole. */
  readTo?: number;
}

/** What a writer should hear about a save or a pull. A warning is something that they have to act on. */
export interface Note {
  text: string;
  isWarning: boolean;
}

export interface Saved {
  action: 'created' | 'updated' | 'unchanged';
  /** As Velog stored it. */
  post: Post;
  before?: Post;
  /** Velog can store a post as private that was sent as public. */
  askedVisibility?: Visibility;
  /** A version that may be in no file was replaced, with the person's consent. */
  overwrote?: boolean;
  notes: Note[];
}
