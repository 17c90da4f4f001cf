import type * as vscode from 'vscode';
import type { Blog } from '../../blog';
import type { Session } from '../../velog/session';
import type { DiagramPreview } from '../diagram/preview';
import type { FlawMarks } from '../ui/flaw-marks';
import type { TextViews } from '../ui/text-views';
import type { NewPosts } from '../untitled/new-posts';

/** What every command is given. */
export interface Context {
  blog: Blog;
  session: Session;
  log: vscode.LogOutputChannel;
  marks: FlawMarks;
  views: TextViews;
  preview: DiagramPreview;
  newPosts: NewPosts;
  /** The built extension. */
  dist: string;
  memory: vscode.Memento;
}
