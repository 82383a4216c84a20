import * as vscode from 'vscode';
import { onSettingChange, setting } from '../settings';
import type { Roots } from '../workspace/roots';

/** Offers the bundled command line as an MCP server, one for each folder. It runs git, so it needs trust. */
export function registerMcpServers(roots: Roots, extension: vscode.Extension<unknown>): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const cli = vscode.Uri.joinPath(extension.extensionUri, 'dist', 'cli.js').fsPath;
  const { version } = extension.packageJSON as { version: string };

  const provideMcpServerDefinitions = (): vscode.McpStdioServerDefinition[] => {
    const all = vscode.workspace.isTrusted ? roots.all : [];
    return all.map(({ folder, folders }) => {
      const label = all.length > 1 ? `Blast Radius (${folder.name})` : 'Blast Radius';
      // The server runs on the editor's own runtime, so that Node.js need not be installed. It starts from the editor's
      // cache, so the folder is not indexed twice.
      const args = [cli, 'mcp', '--root', folder.uri.fsPath, '--cache', folders.cacheFolder];
      args.push(...setting('exclude', folder.uri).map((glob) => `--exclude=${glob}`));
      return new vscode.McpStdioServerDefinition(label, process.execPath, args, { ELECTRON_RUN_AS_NODE: '1' }, version);
    });
  };

  return vscode.Disposable.from(
    vscode.lm.registerMcpServerDefinitionProvider('blastRadius.mcp', {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions,
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    // The editor stops a server whose arguments have changed, and starts it anew at the next call.
    onSettingChange(['exclude'], () => changed.fire()),
    changed,
  );
}
