import * as vscode from 'vscode';
import { onSettingChange } from '../settings';
import type { Roots } from '../workspace/roots';

/** Offers the bundled command line as an MCP server for the workspace. It runs git, so it needs trust. */
export function registerMcpServers(roots: Roots, extension: vscode.Extension<unknown>): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const cli = vscode.Uri.joinPath(extension.extensionUri, 'dist', 'cli.js').fsPath;
  const { version } = extension.packageJSON as { version: string };

  const provideMcpServerDefinitions = (): vscode.McpStdioServerDefinition[] => {
    if (!vscode.workspace.isTrusted || !roots.whole) return [];
    const { root, otherFolders, exclude, cacheFolder } = roots.whole.options;
    // The server runs on the editor's own runtime, so that Node.js need not be installed. It starts from the editor's
    // cache, so the workspace is not indexed twice.
    const args = [cli, 'mcp', '--root', root, '--cache', cacheFolder];
    args.push(...otherFolders.map((folder) => `--with=${folder}`), ...exclude.map((glob) => `--exclude=${glob}`));
    const env = { ELECTRON_RUN_AS_NODE: '1' };
    return [new vscode.McpStdioServerDefinition('Blast Radius', process.execPath, args, env, version)];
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
