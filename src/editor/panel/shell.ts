import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

/** Points a webview at the bundled page, and allows it nothing else. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const nonce = randomBytes(16).toString('hex');
  // The icon font is a data URL, and so is the picture while it is turned into a PNG.
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; font-src data:; img-src data:`;
  webview.options = { enableScripts: true, enableForms: true, localResourceRoots: [dist] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Blast Radius</title>
    <link rel="stylesheet" href="${asset('webview.css')}">
  </head>
  <body>
    <div id="app"></div>
    <script nonce="${nonce}" src="${asset('webview.js')}"></script>
  </body>
</html>`;
}
