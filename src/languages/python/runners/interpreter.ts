import { spawnSync } from 'node:child_process';
import path from 'node:path';
import type { Program } from '../../../runners/model';
import { foldersUpToTop, IS_WINDOWS, onPath, programIn } from '../../../runners/programs';
import type { Workspace } from '../../../runners/workspace';

const ENVIRONMENTS = ['.venv', 'venv', 'env'];
const PROGRAMS = IS_WINDOWS ? 'Scripts' : 'bin';
const PROBE = 'import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))';

/** The interpreter of the project's own virtual environment, with that environment's programs first on the PATH. */
function ownInterpreter(folder: string, workspace: Workspace): Program | undefined {
  const folders = foldersUpToTop(workspace.folders, folder).flatMap((each) =>
    ENVIRONMENTS.map((name) => path.join(each, name, PROGRAMS)),
  );
  const python = programIn(folders, 'python');
  if (!python) return undefined;
  return { path: python, args: [], env: { PATH: [path.dirname(python), process.env.PATH].join(path.delimiter) } };
}

function otherInterpreters(): Program[] {
  const { VIRTUAL_ENV } = process.env;
  const active = VIRTUAL_ENV && programIn([path.resolve(VIRTUAL_ENV, PROGRAMS)], 'python');
  return [active, onPath('python3'), onPath('python')].flatMap((file) => (file ? { path: file, args: [] } : []));
}

/**
 * The interpreter for a project, if it can import the runner's module.
 * Python exits with 1 for a missing module, which would pass for a failed test, so this asks it first.
 */
export function interpreterWith(module: string, folder: string, workspace: Workspace): Program | undefined {
  return workspace.cached(`python with ${module} ${folder}`, () => {
    const own = ownInterpreter(folder, workspace);
    const cwd = path.join(workspace.root, folder);
    return (own ? [own] : otherInterpreters()).find(
      (python) => spawnSync(python.path, ['-c', PROBE, module], { cwd, stdio: 'ignore' }).status === 0,
    );
  });
}

export function pytestProgram(folder: string, workspace: Workspace): Program | undefined {
  const python = interpreterWith('pytest', folder, workspace);
  if (python) return { ...python, args: ['-m', 'pytest'] };
  // A pytest from elsewhere would not find the packages of the project's own environment.
  const file = ownInterpreter(folder, workspace) ? undefined : onPath('pytest');
  return file === undefined ? undefined : { path: file, args: [] };
}
