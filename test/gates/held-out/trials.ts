import { agentTrials, backupTrials, planTrials, velogTrials } from './account';
import { credentialTrials } from './credentials';
import { imageTrials, pathTrials } from './files';
import { diagramTrials, markupTrials, privateTextTrials } from './text';
import type { Trials } from './trial';

export const TRIALS: Trials = {
  ...{ ...credentialTrials, ...privateTextTrials, ...imageTrials, ...pathTrials, ...markupTrials },
  ...{ ...diagramTrials, ...velogTrials, ...agentTrials, ...planTrials, ...backupTrials },
};

/** Entries of list.md that the tuned set already has, and that would flatter the rate. */
export const DUPLICATES = ['C1', 'C4', 'C13', 'I1', 'P2', 'M4', 'M7', 'V1', 'V4', 'L2', 'L4', 'B1'];
