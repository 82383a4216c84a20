// Surefire runs unit tests in Maven's `test` phase, and Failsafe integration tests on the way to `verify`.
import { fileNameOf } from '../../../common/strings';
import { parseXml, withDescendants, type XmlElement } from '../../../common/xml';
import { foldersAbove, joinPath } from '../../../linker/tracking/project';
import type { TestRun } from '../../../runners/model';
import { asArgument, globTest, withoutExtension, type PathTest } from '../../../runners/paths';
import { foldersUpToTop, onPath, programIn, programOf } from '../../../runners/programs';
import { folderWith, type Workspace } from '../../../runners/workspace';
import { testClassesOf } from './names';

const SUREFIRE_NAME = /^Test|(Tests?|TestCase)$/;
const FAILSAFE_NAME = /^IT|(IT|ITCase)$/;

interface Plugin {
  includes: PathTest | undefined;
  excludes: PathTest;
  /** A profile or an execution also configures the plugin, so one configuration may run what another excludes. */
  hasVariants: boolean;
}

/** The elements of this name, which is in lower case, at any depth of the trees. */
function elements(trees: readonly XmlElement[], name: string): XmlElement[] {
  return trees.flatMap(withDescendants).filter((element) => element.name === name);
}

const textsOf = (trees: readonly XmlElement[], name: string): string[] => elements(trees, name).map(({ text }) => text);

/** Maven reports a malformed POM itself. Until it is mended, it counts as empty, and the default test names apply. */
function pomIn(folder: string, workspace: Workspace): XmlElement[] {
  return workspace.cached(`maven pom ${folder}`, () => {
    const text = workspace.text(joinPath(folder, 'pom.xml'));
    return (text === undefined ? undefined : parseXml(text)) ?? [];
  });
}

/** Matches the path of a source file against patterns such as `**\/*Spec.java` or `*Spec`. */
function patternTest(patterns: readonly string[]): PathTest {
  const globs = patterns.flatMap((each) => each.split(',')).map((each) => each.trim());
  const matches = globTest(globs.map((glob) => `**/${glob.replace(/\.(java|class|\*)$/, '').replaceAll('.', '/')}`));
  return (path) => matches(withoutExtension(path));
}

/** A plugin as the POMs in a module's folder and above it configure it. Undefined if they do not name it. */
function pluginOf(name: string, module: string, workspace: Workspace): Plugin | undefined {
  return workspace.cached(`maven ${name} ${module}`, () => {
    const poms = foldersAbove(joinPath(module, 'pom.xml')).flatMap((folder) => pomIn(folder, workspace));
    const named = (trees: readonly XmlElement[]): XmlElement[] =>
      elements(trees, 'plugin').filter((plugin) => textsOf([plugin], 'artifactid').includes(`maven-${name}-plugin`));
    const uses = named(poms);
    if (!uses.length) return undefined;
    const includes = textsOf(uses, 'include');
    const isComputed = includes.some((pattern) => /%regex|\$\{/.test(pattern));
    return {
      includes: includes.length ? patternTest(includes) : undefined,
      excludes: patternTest(textsOf(uses, 'exclude')),
      hasVariants:
        isComputed ||
        uses.length > 1 ||
        elements(uses, 'execution').length > 0 ||
        named(elements(poms, 'profile')).length > 0,
    };
  });
}

function isForFailsafe(path: string, workspace: Workspace): boolean {
  const failsafe = pluginOf('failsafe', folderWith(['pom.xml'], path, workspace) ?? workspace.topOf(path), workspace);
  return !!failsafe && (failsafe.includes?.(path) ?? FAILSAFE_NAME.test(withoutExtension(fileNameOf(path))));
}

/** Whether Surefire or Failsafe looks for tests in a class of this name. */
export function isIncluded(path: string, workspace: Workspace): boolean {
  const name = withoutExtension(fileNameOf(path));
  if (SUREFIRE_NAME.test(name) || FAILSAFE_NAME.test(name)) return true;
  const module = folderWith(['pom.xml'], path, workspace);
  if (module === undefined) return false;
  return !!pluginOf('surefire', module, workspace)?.includes?.(path) || isForFailsafe(path, workspace);
}

/** Whether Surefire is told to skip a class, and nothing else in the build may run it. */
export function isExcluded(path: string, workspace: Workspace): boolean {
  const module = folderWith(['pom.xml'], path, workspace);
  const surefire = module === undefined ? undefined : pluginOf('surefire', module, workspace);
  if (!surefire || surefire.hasVariants || !surefire.excludes(path)) return false;
  return !FAILSAFE_NAME.test(withoutExtension(fileNameOf(path))) && !isForFailsafe(path, workspace);
}

export function mavenArguments(files: readonly string[], workspace: Workspace): string[] {
  const integration = files.filter((path) => isForFailsafe(path, workspace));
  const unit = files.filter((path) => !isForFailsafe(path, workspace));
  // Without `-Dtest` Surefire would run everything. The other modules of a build have none of the named tests.
  const args = [
    `-Dtest=${testClassesOf(unit, workspace).join() || '!*'}`,
    '-Dsurefire.failIfNoSpecifiedTests=false',
    '-DfailIfNoTests=false',
  ];
  if (!integration.length) return args;
  const names = testClassesOf(integration, workspace).join();
  return [
    ...args,
    `-Dit.test=${names}`,
    '-Dit.failIfNoSpecifiedTests=false',
    '-Dfailsafe.failIfNoSpecifiedTests=false',
  ];
}

/** The outermost folder whose POM builds this module. Only from there does Maven find the modules that it depends on. */
function reactorOf(module: string, workspace: Workspace): string {
  return foldersAbove(module).reduce((inner, folder) => {
    const modules = textsOf(pomIn(folder, workspace), 'module').map((each) => joinPath(folder, each));
    return modules.includes(inner) ? folder : inner;
  }, module);
}

export function mavenRun(module: string, workspace: Workspace): TestRun {
  const folder = reactorOf(module, workspace);
  const wrapper = programIn(foldersUpToTop(workspace.folders, folder), 'mvnw');
  return {
    runner: 'maven',
    folder,
    variant: module,
    program: programOf(wrapper ?? onPath('mvn')),
    argumentsFor: (files) => [
      files.some((path) => isForFailsafe(path, workspace)) ? 'verify' : 'test',
      ...(folder === module ? [] : ['--projects', asArgument(folder, module), '--also-make']),
      ...mavenArguments(files, workspace),
    ],
  };
}
