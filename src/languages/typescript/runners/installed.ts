import fs from 'node:fs';
import path from 'node:path';
import type { Folders } from '../../../common/folders';
import type { Program } from '../../../runners/model';
import { foldersUpToTop, onPath, programIn, programOf } from '../../../runners/programs';
import { stringOf, valueAt } from './config';

/** The script that a package of the same name installs as this program. */
function scriptOf(name: string, modules: string): string | undefined {
  try {
    const bin = valueAt(JSON.parse(fs.readFileSync(path.join(modules, name, 'package.json'), 'utf8')), 'bin');
    const script = stringOf(bin) ?? stringOf(valueAt(bin, name));
    return script && path.join(modules, name, script);
  } catch {
    return undefined;
  }
}

/** The project's own copy of a program, found as Node finds packages, else one on the PATH. Unlike npx it never installs one. */
export function installedProgram(
  folders: Folders,
  folder: string,
  [name, ...args]: readonly string[],
): Program | undefined {
  for (let each = folders.absolute(folder); ; each = path.dirname(each)) {
    const modules = path.join(each, 'node_modules');
    const link = programIn([path.join(modules, '.bin')], name!);
    // On Windows the link is a batch file, whose arguments would pass through cmd.exe.
    const script = link && !link.endsWith('.cmd') ? undefined : scriptOf(name!, modules);
    if (script) return programOf(process.execPath, script, ...args);
    if (link) return programOf(link, ...args);
    if (each === path.dirname(each)) break;
  }
  const usesPlugAndPlay = foldersUpToTop(folders, folder).some((each) => fs.existsSync(path.join(each, '.pnp.cjs')));
  return usesPlugAndPlay
    ? programOf(onPath('yarn'), 'run', '--binaries-only', name!, ...args)
    : programOf(onPath(name!), ...args);
}
