import fs from 'node:fs';
import path from 'node:path';

/** The files of a folder in fixtures/, by their paths in it. */
export function fixture(name: string): Record<string, string> {
  const folder = path.join(__dirname, 'fixtures', name);
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    files
      .filter((file) => fs.statSync(path.join(folder, file)).isFile())
      .map((file) => [file.replaceAll(path.sep, '/'), fs.readFileSync(path.join(folder, file), 'utf8')]),
  );
}
