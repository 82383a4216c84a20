import type * as vscode from 'vscode';
import { messageOf } from '../../common/errors';
import { log } from '../failures';
import type { Roots } from '../workspace/roots';
import { registerMcpServers } from './mcp-servers';
import { registerParticipant } from './participant';
import { registerTools } from './tools';

/**
 * Registers the tools, the chat participant and the MCP server, each if the editor supports it. Editors that are
 * derived from VS Code may leave these APIs out or make them throw, and must still get the rest of the extension.
 */
export function registerAssistants(roots: Roots, context: vscode.ExtensionContext): vscode.Disposable[] {
  const offers = {
    'language-model tools': () => registerTools(roots),
    'chat participant': () => registerParticipant(roots, context.extensionUri),
    'MCP server': () => registerMcpServers(roots, context.extension),
  };
  return Object.entries(offers).flatMap(([name, register]) => {
    try {
      return [register()];
    } catch (error) {
      log.info(`This editor does not support the extension's ${name}: ${messageOf(error)}`);
      return [];
    }
  });
}
