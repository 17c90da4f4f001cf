import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import type { Caller } from '../caller';
import type { Visibility } from '../post';
import type { Content } from './content';

/** An existing post, and what the saver knows of it. */
export interface Target {
  id: string;
  /** The remote digest that the content was based on. Without one, any difference is a conflict. */
  syncedDigest: string | undefined;
  /** The content is what it was at that sync. */
  isUnedited: boolean;
  /** The content comes from a file, and not from a tool's arguments. */
  isFile: boolean;
  /** The person chose this post from a dialog, so its text may be in no file. */
  wasOffered?: boolean;
  /** The file is an untouched backup of a post that has a file of its own. */
  isSpare?: boolean;
  /** The saver has read no version, and builds on whichever is there. */
  takesLatest?: boolean;
  /** Throws for a post that this save is not meant for. */
  check?(post: Post): void;
  /** The remote digest after this machine's latest save, and the slug which that save asked for. */
  latestDigest?: string;
  lastAskedSlug?: string;
}

export interface Save {
  account: Account;
  caller: Caller;
  /** Absent for a new post. */
  target: Target | undefined;
  /** Absent, an existing post stays as it is and a new one is a draft. */
  visibility?: Visibility;
  /** What marks a later save as this same new post, should the reply be lost. */
  clues: string[];
  /** For the post as it is now. It has a stand-in address for each image that is not uploaded yet. */
  content(post?: Post): Content;
  /** The key by which the post's file calls itself a draft. */
  draftMark?: string;
  /** Its pictures by name, since a stand-in address says nothing. */
  pictures?: { all: string[]; unsent: string[]; thumbnail?: string };
  /** The text that is sent, on the lines where it was typed, and the sources of the diagrams that are yet to be uploaded. */
  origin?: { text: string; diagrams: string[] };
  /** For a file: shows it beside the post. */
  compare?(post: Post): Promise<unknown>;
  /** For a file: how many places the checks warn of. */
  countWarnings?(): Promise<number>;
  needsUploads(): boolean;
  upload(): Promise<void>;
  /** Called as soon as Velog is known to hold the content, or all of it but the series. */
  remember(stored: Post, isComplete: boolean): Promise<void>;
}

export interface Saved {
  action: 'created' | 'updated' | 'unchanged';
  /** As Velog stored it. */
  post: Post;
  before?: Post;
  /** Velog can store a post as private that was sent as public. */
  askedVisibility?: Visibility;
  /** It was made public from here, and is private now. */
  wasHidden?: boolean;
  /** A version that may be in no file was replaced, with the person's consent. */
  overwrote?: boolean;
  /** Of a post that has just been published. */
  deadLinks?: string[];
  /** Why a new draft is not in its series. */
  seriesFailure?: unknown;
}
