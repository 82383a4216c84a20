// npm run sync:manifest: copies the table of tools and the registry's languages into package.json.
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../package.json';
import { withLanguages } from './lib/language-manifest';
import { toolContributions } from './lib/tool-manifest';

const synced = withLanguages({
  ...manifest,
  contributes: { ...manifest.contributes, languageModelTools: toolContributions },
});
fs.writeFileSync(path.join(__dirname, '../package.json'), `${JSON.stringify(synced, null, 2)}\n`);
