import { getChromium } from './get-chromium';
import { getCodeServer } from './get-code-server';
import { getVsix } from './get-vsix';
import { MissingTool } from './programs';

export default async function getToolsAndPackage() {
  try {
    await getCodeServer();
    await getChromium();
  } catch (error) {
    if (!(error instanceof MissingTool) || process.env.CI === 'true') throw error;
    console.warn(`Skipping the editor tests: ${error.message}`);
    process.env.VELOG_EDITOR_MISSING = 'true';
    return;
  }
  await getVsix();
}
