import { createHash } from 'node:crypto';
import { RECORDING_ELEMENT_ID, type Recording } from '../recording';
import { escapeMarkup } from './markup';

/** The panel's page in one file that loads nothing. `script` and `style` are the page's bundles. */
export function toHtml(title: string, recording: Recording, bundles: { script: string; style: string }): string {
  const script = withoutMapLink(bundles.script).replace(/<(?=\/script|!--)/gi, '\\x3c');
  const style = withoutMapLink(bundles.style);
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; img-src data:`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)} · Blast Radius</title>
<style>${style}</style>
</head>
<body>
<div id="app"></div>
<script type="application/json" id="${RECORDING_ELEMENT_ID}">${JSON.stringify(recording).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

function withoutMapLink(bundle: string): string {
  return bundle.replace(/^\/[/*]# sourceMappingURL=.*$/m, '');
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
