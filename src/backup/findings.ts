/** A reference to nothing; a forged label; changed bytes; a gap; a link to a heading that is not there. */
export const FINDING_KINDS = ['missing', 'label', 'changed', 'gap', 'anchor'] as const;

export interface Finding {
  kind: (typeof FINDING_KINDS)[number];
  /** `edit` is a post that the writer has changed, which is no damage. */
  level: 'error' | 'edit' | 'warning';
  file: string;
  line?: number;
  message: string;
}

export const error = (kind: Finding['kind'], file: string, message: string, line?: number): Finding => ({
  ...{ kind, level: 'error' },
  ...{ file, line, message },
});

export const warning = (...facts: Parameters<typeof error>): Finding => ({ ...error(...facts), level: 'warning' });
