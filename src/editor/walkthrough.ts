import * as vscode from 'vscode';

/** Ticks off a step of the walkthrough. A step waits for its result, and not just for a click on its button. */
export function reached(step: 'draft' | 'diagram' | 'agent'): void {
  void vscode.commands.executeCommand('setContext', `velog.reached.${step}`, true);
}
