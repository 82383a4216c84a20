// `dotnet test` runs a project, and selects within it by a filter on the names of tests.
import { fileNameOf } from '../../common/strings';
import { folderOf, foldersAbove, joinPath } from '../../linker/tracking/project';
import { filesAt, itemsOf, resolvePath, type Item } from './manifests/msbuild';
import { reachableProjects } from './manifests/projects';
import { classNamesIn, hasTestClass } from '../../runners/classes';
import type { LanguageRunners, Surroundings } from '../../runners/model';
import { asArgument, distinct } from '../../runners/paths';
import { onPath, programOf } from '../../runners/programs';
import { asProject } from '../../runners/project';
import { folderWith, type Workspace } from '../../runners/workspace';

const RUNNER_SETTINGS = /(\.runsettings|^xunit\.runner\.json|^testconfig\.json)$/;
/** What runs once for a whole assembly. */
const ASSEMBLY_SET_UP = /\b(SetUpFixture|AssemblyInitialize|AssemblyCleanup|AssemblyFixture)/;

function projectOf(path: string, workspace: Workspace): string | undefined {
  return workspace.cached(`dotnet project ${folderOf(path)}`, () =>
    foldersAbove(path)
      .flatMap((folder) => workspace.filesIn(folder))
      .find((file) => file.endsWith('.csproj')),
  );
}

function filterOf(files: readonly string[], workspace: Workspace): string[] {
  const names = distinct(files.flatMap((file) => classNamesIn(file, workspace)));
  return names.length ? ['--filter', names.map((name) => `FullyQualifiedName~${name}`).join('|')] : [];
}

/** Under Microsoft.Testing.Platform the project is an option, and each test framework has filters of its own. */
function usesTestingPlatform(project: string, workspace: Workspace): boolean {
  const folder = folderWith(['global.json'], project, workspace);
  return folder !== undefined && !!workspace.text(joinPath(folder, 'global.json'))?.includes('Testing.Platform');
}

function assemblySetUpOf(project: string, workspace: Workspace): string[] {
  const candidates = workspace.cached('dotnet set-up', () =>
    workspace.graph
      .files()
      .filter(
        (file) => file.isTest && file.path.endsWith('.cs') && ASSEMBLY_SET_UP.test(workspace.text(file.path) ?? ''),
      )
      .map(({ path }) => path),
  );
  return candidates.filter((path) => projectOf(path, workspace) === project);
}

/** Whether the build puts an item's files into the assembly, or beside it. */
function isDeployed({ type, metadata }: Item): boolean {
  if (type === 'embeddedresource' || type === 'resource' || type === 'additionalfiles') return true;
  return (type === 'content' || type === 'none') && !/^(never|)$/i.test(metadata.get('copytooutputdirectory') ?? '');
}

/** What a project brings to every test that loads it: its module initializers, and the files that it embeds or copies. */
function broughtBy(project: string, workspace: Workspace): Surroundings {
  return workspace.cached(`dotnet brought by ${project}`, () => {
    const [folder, reader] = [folderOf(project), asProject(workspace)];
    const included = itemsOf(project, reader).flatMap((item) => (isDeployed(item) ? item.include : []));
    const paths = included.map((each) => resolvePath(each, folder));
    // A file that was deleted matches no glob, so it is known by its path or by the glob's folder.
    const globbed = paths.flatMap((path) => (/[*?]/.test(path) ? folderOf(path.slice(0, path.search(/[*?]/))) : []));
    return {
      setUp: workspace.filesUnder(folder).filter((path) => hasModuleInitializer(path, workspace)),
      data: [...paths, ...included.flatMap((each) => filesAt(each, folder, reader))],
      dataFolders: globbed.filter((each) => !foldersAbove(project).includes(each)),
    };
  });
}

/** The extractor makes a file's top level use its module initializer, so only the text of such a file is read. */
function hasModuleInitializer(path: string, workspace: Workspace): boolean {
  if (workspace.graph.file(path)?.language !== 'csharp') return false;
  const own = workspace.graph.nodeIn(path, 0);
  const usesOwnMethod = own.outgoing.some(({ to }) => to.file === own.file && to.symbol.kind === 'method');
  return usesOwnMethod && !!workspace.text(path)?.includes('ModuleInitializer');
}

export const runners: LanguageRunners = {
  manifest: /\.(csproj|slnx?)$/,
  starters: {
    patterns: [
      /\b(ProcessStartInfo|Process\.Start)\b/,
      /\b(DistributedApplicationTestingBuilder|GrpcChannel|HubConnectionBuilder|AlbaHost|Create(Handler|WebSocketClient))\b/,
    ],
    clients: [/\b(WebApplicationFactory|ServiceCollection|(Web)?HostBuilder|(Use|Get)TestServer)\b/],
  },

  isRunnable: (file, workspace) =>
    hasTestClass(file, workspace, () => /(Tests?|Specs?|Facts)(\.\w+)*\.cs$/.test(fileNameOf(file.path))),

  surroundingsOf(test, workspace) {
    const project = projectOf(test, workspace);
    if (project === undefined) return [];
    const ofProject = workspace.cached(`dotnet surroundings ${project}`, () => ({
      setUp: assemblySetUpOf(project, workspace),
      data: foldersAbove(project)
        .flatMap((folder) => workspace.filesIn(folder))
        .filter((path) => RUNNER_SETTINGS.test(fileNameOf(path))),
    }));
    return [ofProject, ...reachableProjects(project, asProject(workspace)).map((each) => broughtBy(each, workspace))];
  },

  runOf(test, workspace) {
    const project = projectOf(test, workspace);
    if (project === undefined) return undefined;
    const folder = folderOf(project);
    const argument = asArgument(folder, project);
    return {
      runner: 'dotnet',
      folder,
      program: workspace.cached('dotnet program', () => programOf(onPath('dotnet'), 'test')),
      argumentsFor: (files) =>
        usesTestingPlatform(project, workspace) ? ['--project', argument] : [argument, ...filterOf(files, workspace)],
    };
  },

  formats: { dotnet: (files, _folder, workspace) => filterOf(files, workspace) },
};
