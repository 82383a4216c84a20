// `go test` builds and runs a package's files together.
import { folderOf, joinPath } from '../../linker/tracking/project';
import type { LanguageRunners } from '../../runners/model';
import { distinct, relativeTo } from '../../runners/paths';
import { onPath, programOf } from '../../runners/programs';
import { declaresTests, folderWith, type Workspace } from '../../runners/workspace';

/** What the pattern `./...` leaves out. */
const IGNORED = /(^|\/)([._]|(testdata|vendor)\/)/;
/** Build tags that the toolchain sets. Passing one by hand would build for the wrong platform. */
const AUTOMATIC_TAG = new RegExp(
  '^(aix|android|darwin|dragonfly|\\w+bsd|hurd|illumos|ios|js|linux|nacl|plan9|solaris|unix|wasip\\d|windows|zos|' +
    '386|amd64|arm(64)?|loong64|mips\\w*|ppc64(le)?|riscv64|s390x|wasm|cgo|gc|gccgo|race|[am]san|ignore|\\w+\\..*)$',
);

const moduleOf = (path: string, workspace: Workspace): string =>
  folderWith(['go.mod'], path, workspace) ?? workspace.topOf(path);

function packagesOf(files: readonly string[], folder: string): string[] {
  const relative = distinct(files.map((file) => relativeTo(folder, folderOf(file))));
  return relative.map((each) => (!each ? '.' : each.startsWith('..') ? each : `./${each}`));
}

/** The tags without which `go test` would pass over the file, and report success. */
function tagsOf(test: string, workspace: Workspace): string[] {
  const constraint = /^\/\/go:build (.*)/m.exec(workspace.text(test) ?? '')?.[1] ?? '';
  const wanted = constraint.replace(/!\s*(\([^()]*\)|[\w.]+)/g, '').match(/[\w.]+/g) ?? [];
  return distinct(wanted.filter((tag) => !AUTOMATIC_TAG.test(tag))).sort();
}

/** A variable that was made a `ServeMux` shortly before, and has been used only to register function literals since. */
const MOCK_MUX =
  String.raw`(?<mux>\w+)\)(?<=\b\k<mux> := http\.NewServeMux\(\)` +
  String.raw`(?:(?!\b\k<mux>\b)[^]|\b\k<mux>\.HandleFunc\("[^"\n]*", func\b){0,4000}Server\(\k<mux>\))`;

export const runners: LanguageRunners = {
  manifest: /^go\.(mod|work)$/,
  starters: {
    // A server that is made from functions on the spot stands in for another service.
    patterns: [
      /"os\/exec"|\b(testscript|resty|httpexpect|apitest)\b|\b(net|websocket)\.(Default)?Dial/,
      new RegExp(String.raw`\bhttptest\.New\w*Server\((?!http\.HandlerFunc\(func|${MOCK_MUX})`),
    ],
    clients: [/\bhttptest\.NewRe(quest|corder)|\bhttps?\.(Get|Post|NewRequest\w*)\(/],
  },

  isRunnable(file, workspace) {
    const { path } = file;
    if (!path.endsWith('_test.go') || /(^|\/)testdata\//.test(path)) return false;
    if (IGNORED.test(relativeTo(moduleOf(path, workspace), path))) return false;
    // Ginkgo and gocheck register their tests in the initializer of a blank variable.
    return declaresTests(file) || /^var _ = [\w.]+\(/m.test(workspace.text(path) ?? '');
  },

  surroundingsOf(test, workspace) {
    const folder = folderOf(test);
    const ofPackage = workspace.cached(`go package ${folder}`, () => ({
      setUp: workspace.filesIn(folder).filter((path) => path.endsWith('.go')),
      dataFolders: [joinPath(folder, 'testdata')],
    }));
    return [ofPackage];
  },

  runOf(test, workspace) {
    const folder = moduleOf(test, workspace);
    const tags = tagsOf(test, workspace).join();
    return {
      runner: 'go',
      folder,
      variant: tags,
      program: workspace.cached(`go program ${tags}`, () =>
        programOf(onPath('go'), 'test', ...(tags ? [`-tags=${tags}`] : [])),
      ),
      argumentsFor: (files) => packagesOf(files, folder),
    };
  },

  formats: { go: packagesOf },
};
