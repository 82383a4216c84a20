// npm run sync:manifest: copies the table of tools and the registry's languages into package.json, and writes the
// schema of the settings file.
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../package.json';
import { withLanguages } from './lib/language-manifest';
import { SCHEMA_FILE, settingsSchema } from './lib/settings-schema';
import { toolContributions } from './lib/tool-manifest';

const synced = withLanguages({
  ...manifest,
  contributes: { ...manifest.contributes, languageModelTools: toolContributions },
});
fs.writeFileSync(path.join(__dirname, '../package.json'), `${JSON.stringify(synced, null, 2)}\n`);
fs.writeFileSync(path.join(__dirname, '..', SCHEMA_FILE), `${JSON.stringify(settingsSchema(), null, 2)}\n`);
