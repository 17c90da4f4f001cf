import { agentDefects } from './agent-limits';
import { backupDefects } from './backups';
import { diagramDefects } from './diagrams';
import { imageDefects } from './images';
import { planDefects } from './plans';
import { postDefects } from './posts';
import { seriesDefects } from './series';
import { writePathDefects } from './write-path';

export const GATES = {
  'Image validator': imageDefects,
  'Diagram audit': diagramDefects,
  'Post checks': postDefects,
  'Backup verification': backupDefects,
  'The write path': writePathDefects,
  'Agent limits': agentDefects,
  Plans: planDefects,
  Series: seriesDefects,
};
