import type { LimitFunction } from 'p-limit';
import type { SyncKeys } from '../../markdown/front-matter/sync-keys';
import type { Translation } from '../../markdown/translate/translate';
import type { Post } from '../../velog/operations';
import type { Account } from '../../velog/session';
import type { Inspected } from '../check/prepare';
import type { Job } from '../document/job';
import type { Destination } from '../document/links';
import type { Document } from '../document/read-document';
import type { Content } from '../model/content';
import type { Draft, Target } from '../model/draft';
import type { Visibility } from '../model/post';
import type { Renderer } from '../render/renderer';
import type { Lock } from '../store/locks';
import type { PendingCreation } from '../store/pending-writes';
import type { LookupKeys } from '../store/sync-records';
import type { Recorded } from '../store/upload-record';
import type { PostFile } from '../workspace/post-file';
import type { Reviewed } from './plan';

export interface PushJob extends Job {
  renderer: Renderer;
  /** One upload at a time, and one tool call that publishes. */
  queues: Record<'uploads' | 'publishing', LimitFunction>;
  /** The account is searched before a file becomes a new post. */
  adoptsPosts?: boolean;
  /** See `Situation`. */
  isForLater?: boolean;
}

/** What a save starts from, once a file or a tool's arguments have been read. */
export interface Source {
  account: Account;
  document: Document;
  keys: LookupKeys;
  visibility?: Visibility;
  redraws?: boolean;
  staysPrivate?: boolean;
  /** The key by which the post's file calls itself a draft. */
  draftMark?: string;
  /** The lock that keeps a second save of the same thing waiting. */
  lock?: Lock;
  file?: PostFile;
  reviewed?: Reviewed;
  /** A tool's arguments. With `hasBody` their body is the document, and otherwise they are sent as they are. */
  given?: { fields: Content; hasBody: boolean; target?: Target };
}

/** Which post a source is. With no target, it is a new one. */
export interface Identity {
  target?: Target;
  /** An earlier attempt made it, and the reply was lost. */
  recovered?: Post;
  /** The person chose it from a dialog, so its text may be in no file. */
  wasOffered?: boolean;
  /** The account's posts have been searched for it, or the person has asked for a new post. */
  isSettled?: boolean;
  /** Its pictures, as they were found in the post that it turned out to be. */
  foundUploads?: Recorded[];
  /** The file is an untouched backup of a post that has a file of its own. */
  isSpare?: boolean;
  /** The file's post was deleted. */
  isReplacement?: boolean;
}

/** A source that has passed every check that needs no network, on its way to Velog. */
export interface Save extends PushJob, Source {
  inspected: Inspected;
  destinations: Map<string, Destination>;
  translation: Translation | undefined;
  identity: Identity;
  /** It is made again once the post is identified, and after each round of uploads. */
  draft: Draft;
  /** Of a post that is being published. */
  deadLinks?: string[];
  /** The creation that made its post. It stays pending until the file has the id. */
  creation?: PendingCreation;
  /** Set as soon as Velog is known to hold the content. */
  syncKeys?: SyncKeys;
}
