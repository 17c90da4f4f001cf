import { setTimeout } from 'node:timers/promises';
import type { Drawable, Reply } from '../../diagram/protocol';
import type { Raster } from '../../images/convert/convert';
import type { TextEdit } from '../../markdown/text';
import type { ConnectionOptions } from '../../velog/connection';
import type { Session } from '../../velog/session';
import type { Caller } from './question';

/** All that the core takes from the program that it runs in. */
export interface Host {
  storage: {
    /** The state folder, which every process of this user shares. */
    folder: string;
    /** Where this host kept its state in release 0.1.0. What is there is moved to `folder`. */
    formerFolder?: string;
  };
  /** The sign-in, over the host's secret storage. A host can show the account before it has loaded the core. */
  secrets: Session;
  documents: Documents;
  renderer: DrawingBackend;
  decoder: Decoder;
  /** As they are at this moment, so that a switch which is turned off stops work that is under way. */
  settings(): Settings;
  /** For a host that runs on fresh machines, as in CI: the account is searched before a file becomes a new post. */
  adoptsPosts?: boolean;
  /** For the report of the connection check. `program` is such as "VS Code 1.101.0". */
  about?(): { version: string; program: string; hasProxy: boolean };
  clock: Clock;
  log: (line: string) => void;
  fetch?: typeof fetch;
  timeouts?: ConnectionOptions['timeouts'];
}

/** What an agent may do. */
export interface Permissions {
  allowPublic: boolean;
  allowProfile: boolean;
  readOnly: boolean;
  disabledTools: string[];
  extraFolders: string[];
}

export interface Settings extends Permissions {
  translate: boolean;
}

/** The writer's files as the host has them, which can differ from the disk. */
export interface Documents {
  folders(): readonly string[];
  /** Folders whose files may be used, but which are too wide to search. */
  unsearchedFolders?(): readonly string[];
  /** The text of files with unsaved edits, by path. */
  unsaved(): ReadonlyMap<string, string>;
  /** The core has decided by then that the caller may use this file. */
  open(file: string, caller: Caller): Promise<OpenFile>;
}

/** The edits for a file's text as it is at that moment. Nothing, when they cannot be made. */
export type Editing = (text: string) => TextEdit[] | undefined;

export interface OpenFile {
  text(): Promise<string>;
  /** As one step that can be undone. Resolves with false when the file could not be changed. */
  edit(editing: Editing): Promise<boolean>;
  /** Shows the file beside Velog's version of it. */
  compare(title: string, onVelog: string): Promise<void>;
}

/** A document that has no file yet. */
export interface Untitled extends OpenFile {
  /** The same for every save of this document, and for no other. */
  key: string;
  label: string;
}

/** A path, which an agent may give as relative to the workspace, or a document that has none. */
export type FileName = string | Untitled;

export interface DrawOptions {
  signal?: AbortSignal;
  /** Nothing waits for it, so the host may give it up. */
  isPreview?: boolean;
}

export interface DrawingBackend {
  draw(drawing: Drawable, options?: DrawOptions): Promise<Reply>;
}

/** Runs `convertRaster` where it can be stopped. */
export interface Decoder {
  convert(raster: Raster, signal: AbortSignal): Promise<Uint8Array | undefined>;
}

export interface Clock {
  now(): number;
  sleep: (ms: number, signal?: AbortSignal) => Promise<void>;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => setTimeout(ms, undefined, { signal }),
};
