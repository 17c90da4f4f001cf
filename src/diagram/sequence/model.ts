/** What we read of Mermaid's parse of a sequence diagram. Mermaid does not export these types, so its version is pinned. */
export interface Sequence {
  title?: string;
  participants: readonly Participant[];
  boxes: readonly { label: string; color?: string; participants: readonly string[] }[];
  statements: readonly Statement[];
}

export interface Participant {
  id: string;
  label: string;
  kind: 'participant' | 'actor' | 'boundary' | 'control' | 'entity' | 'database' | 'collections' | 'queue';
  box?: number;
  /** The `ast` of a message. */
  createdBy?: string;
  destroyedBy?: string;
}

export interface Message {
  kind: 'message';
  ast: string;
  from: string;
  to: string;
  text: string;
  /** Such as `solid`, `dotted_cross` or `stick_arrow_top_reverse`. */
  arrow: string;
  activation?: 'activate' | 'deactivate';
  central?: 'to' | 'from' | 'both';
}

export interface Note {
  kind: 'note';
  placement: 'left' | 'right' | 'over';
  participants: readonly string[];
  text: string;
}

export interface Fragment {
  kind: 'fragment';
  fragment: string;
  sections: readonly { label: string; statements: readonly Statement[] }[];
}

export interface Highlight {
  kind: 'rect';
  color: string;
  statements: readonly Statement[];
}

export type Statement =
  | Message
  | Note
  | Fragment
  | Highlight
  | { kind: 'activation'; participant: string; active: boolean }
  | { kind: 'autonumber'; start?: number; step?: number; visible: boolean };

export const statementsIn = (block: Statement): readonly Statement[] =>
  block.kind === 'fragment'
    ? block.sections.flatMap(({ statements }) => statements)
    : block.kind === 'rect'
      ? block.statements
      : [];

/** Every statement at every depth, in order. */
export const flattened = (statements: readonly Statement[]): Statement[] =>
  statements.flatMap((statement) => [statement, ...flattened(statementsIn(statement))]);

/** How many blocks deep the statements go. */
export const depthOf = (statements: readonly Statement[]): number =>
  statements.reduce(
    (most, each) =>
      each.kind === 'fragment' || each.kind === 'rect' ? Math.max(most, 1 + depthOf(statementsIn(each))) : most,
    0,
  );

export const participantsOf = (statement: Statement): readonly string[] =>
  statement.kind === 'message'
    ? [statement.from, statement.to]
    : statement.kind === 'note'
      ? statement.participants
      : [];

/** A sequence as the settings in its front matter ask for it. */
export function withSettings(
  sequence: Sequence,
  {
    showSequenceNumbers,
    hideUnusedParticipants,
  }: { showSequenceNumbers?: boolean; hideUnusedParticipants?: boolean } = {},
): Sequence {
  const { participants, statements } = sequence;
  const used = new Set(flattened(statements).flatMap(participantsOf));
  return {
    ...sequence,
    participants: hideUnusedParticipants ? participants.filter(({ id }) => used.has(id)) : participants,
    statements: showSequenceNumbers ? [{ kind: 'autonumber', visible: true }, ...statements] : statements,
  };
}
