import { fileNameOf } from '../../../common/strings';
import { joinPath } from '../../../linker/tracking/project';
import { serviceClassesIn, TEST_SERVICES } from '../manifests/services';
import { hasTestClass } from '../../../runners/classes';
import type { LanguageRunners } from '../../../runners/model';
import { folderWith, type Workspace } from '../../../runners/workspace';
import { GRADLE_FILES, gradleArguments, gradleRun } from './gradle';
import { isExcluded, isIncluded, mavenArguments, mavenRun } from './maven';

const SOURCE_SET = /^(?:(.*)\/)?src\/([^/]+)\/(?:java|kotlin)\//;
/** A base class or a suite annotation can bring tests from a library. */
const TAKES_TESTS =
  /\bclass\b[^{;]*\b(extends|implements)\b|\bclass \w+(\([^{]*\))? *: |@(Suite|RunWith|\w*Test\w*|Factory|Property|Example)\b|\bsuite\(\)/;

const mayHideTests = (path: string, workspace: Workspace): boolean =>
  isIncluded(path, workspace) && TAKES_TESTS.test(workspace.text(path) ?? '');

/** The source files of the extensions and listeners that a module registers for all its tests. */
function servicesOf(module: string, sourceSet: string, workspace: Workspace): string[] {
  const lists = [sourceSet, 'test', 'main'].flatMap((name) =>
    workspace.filesIn(joinPath(module, 'src', name, 'resources/META-INF/services')),
  );
  const endings = lists
    .filter((path) => TEST_SERVICES.includes(fileNameOf(path)))
    .flatMap((path) => serviceClassesIn(workspace.text(path)))
    .map((name) => `/${name.split('$')[0]!.replaceAll('.', '/')}`)
    .flatMap((stem) => [`${stem}.java`, `${stem}.kt`]);
  return endings.flatMap((ending) =>
    workspace.filesUnder(workspace.topOf(module)).filter((path) => path.endsWith(ending)),
  );
}

export const runners: LanguageRunners = {
  manifest: /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/,
  starters: {
    patterns: [
      /\b(ProcessBuilder|getRuntime\(\)\.exec|Arquillian|DispatcherServlet|\w*GraphQlTester|GrpcClient|WebSocket\w*Client)\b/,
      /\b(io\.(micronaut\.test|cucumber)|java\.net\.http|okhttp3|org\.apache\.(http|hc)|htmlunit|unirest|karate)\b/,
      // Of the containers of Docker, these can hold the application. The others are databases and brokers.
      /(Generic|Compose)Container\b|\bImageFromDockerfile\b/,
      /\b(open(Connection|Stream)|Jsoup\.connect)\(/,
    ],
    clients: [/\b(RestAssured\w*|MockMvc\w*|TestRestTemplate|JerseyTest)\b/],
    containers: [
      /\borg\.springframework\.(boot\.(\w+\.)*)?test\b|\bio\.quarkus\.test\b|\b(\w*ApplicationContext|SpringApplication\w*)\b/,
    ],
    // What a `main` method starts is for a developer, and runs during no test.
    servers: [
      /\b((RANDOM|DEFINED)_PORT|LocalServerPort|SpringApplication(\.run|Builder)(?<!(?:void|fun) main\([^}]*)|Quarkus\w*Test)\b/,
    ],
  },

  isRunnable: (file, workspace) =>
    hasTestClass(file, workspace, () => mayHideTests(file.path, workspace)) && !isExcluded(file.path, workspace),

  surroundingsOf(test, workspace) {
    const [, module = '', sourceSet] = SOURCE_SET.exec(test) ?? [];
    if (!sourceSet) return [];
    const ofSourceSet = workspace.cached(`java resources ${module} ${sourceSet}`, () => ({
      setUp: servicesOf(module, sourceSet, workspace),
      dataFolders: [sourceSet, 'test'].map((name) => joinPath(module, 'src', name, 'resources')),
    }));
    return [ofSourceSet];
  },

  runOf(test, workspace) {
    const built = folderWith(['pom.xml', ...GRADLE_FILES], test, workspace);
    if (built === undefined) return undefined;
    if (workspace.hasFile(joinPath(built, 'pom.xml')))
      return workspace.cached(`maven run ${built}`, () => mavenRun(built, workspace));
    // A Gradle subproject needs no build script of its own.
    const [, module = built, sourceSet = 'test'] = SOURCE_SET.exec(test) ?? [];
    return workspace.cached(`gradle run ${module} ${sourceSet}`, () => gradleRun(module, sourceSet, workspace));
  },

  formats: {
    maven: (files, _folder, workspace) => mavenArguments(files, workspace),
    gradle: (files, _folder, workspace) => gradleArguments(files, workspace),
  },
};
