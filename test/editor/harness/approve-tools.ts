import type { Editor } from '.';

/** Starts the MCP server with VS Code's question about each call switched off, as a person can do. */
export async function startApprovedTools(editor: Editor) {
  await editor.startMcpServer();
  await editor.setSetting('chat.tools.global.autoApprove', true);
  // VS Code asks once whether that setting is meant.
  const first = editor.invokeTool('create_draft', { title: '', body: '' });
  await (await editor.dialog()).click('Enable');
  await first;
}
