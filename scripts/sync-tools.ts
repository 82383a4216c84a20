// npm run sync:tools: copies the table of tools into package.json.
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../package.json';
import { toolContributions } from './lib/tool-manifest';

const synced = { ...manifest, contributes: { ...manifest.contributes, languageModelTools: toolContributions } };
fs.writeFileSync(path.join(__dirname, '../package.json'), `${JSON.stringify(synced, null, 2)}\n`);
