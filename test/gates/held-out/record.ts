export interface HeldOutRecord {
  /**
   * What the first run found, before any guard was changed for this set. Never take an id out: a guard that was
   * mended for a defect is tuned on it.
   */
  atFirst: { missed: readonly string[]; falseAlarms: readonly string[] };
  /** Those of them that are missed today. */
  stillMissed: readonly string[];
}

export const RECORD: HeldOutRecord = {
  atFirst: {
    missed: ['C3', 'C6', 'C8', 'C9', 'C11', 'C17', 'C18', 'T5', 'M2', 'M5', 'M6', 'M9', 'A2', 'L1'],
    falseAlarms: [],
  },
  stillMissed: [],
};
