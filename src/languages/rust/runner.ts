// `cargo test` selects packages and their targets: the library, the binaries, and each integration test.
import { fileNameOf } from '../../common/strings';
import { SymbolFlag } from '../../graph/model';
import { folderOf, foldersAbove, joinPath } from '../../linker/tracking/project';
import { parseToml, valueAt, type Table } from '../../common/config-formats';
import { packageIn as manifestIn } from './manifests/cargo';
import type { LanguageRunners, Surroundings } from '../../runners/model';
import { distinct, relativeTo, withoutExtension } from '../../runners/paths';
import { onPath, programOf } from '../../runners/programs';
import { asProject } from '../../runners/project';
import { declaresTests, type Workspace } from '../../runners/workspace';

/** Each kind of target, with the folder in which Cargo finds them by itself and the key that turns that off. */
const KINDS = [
  { kind: 'test', home: 'tests', automatic: 'autotests' },
  { kind: 'bench', home: 'benches', automatic: 'autobenches' },
  { kind: 'example', home: 'examples', automatic: 'autoexamples' },
  { kind: 'bin', home: 'src/bin', automatic: 'autobins' },
];

/** Attributes by which the linker, and not a call, makes an item a part of the program. */
const LINKED_IN = /\b(ctor|dtor|distributed_slice|link_section|global_allocator)\b/;

interface Target {
  kind: string;
  /** The argument that selects it. */
  flag: string;
  /** Its root file. */
  path: string;
  features: string[];
}

interface Package {
  name: string;
  folder: string;
  targets: Target[];
}

const listAt = (table: unknown, key: string): unknown[] => [valueAt(table, key) ?? []].flat();

function targetsIn(folder: string, name: string, manifest: Table, workspace: Workspace): Target[] {
  const library = joinPath(folder, String(valueAt(manifest, 'lib', 'path') ?? 'src/lib.rs'));
  const targets: Target[] = [{ kind: 'lib', flag: '--lib', path: library, features: [] }];
  for (const { kind, home, automatic } of KINDS) {
    const found = new Map<string, string>(kind === 'bin' ? [[name, joinPath(folder, 'src/main.rs')]] : []);
    const homeFolder = joinPath(folder, home);
    for (const path of workspace.filesUnder(homeFolder)) {
      const stem = /^([^/]+)(\/main)?\.rs$/.exec(relativeTo(homeFolder, path))?.[1];
      if (stem) found.set(stem, path);
    }
    const declared = listAt(manifest, kind).map((entry): Target => {
      const [target, path] = [String(valueAt(entry, 'name')), valueAt(entry, 'path')];
      return {
        kind,
        flag: `--${kind}=${target}`,
        path: typeof path === 'string' ? joinPath(folder, path) : (found.get(target) ?? ''),
        features: listAt(entry, 'required-features').map(String),
      };
    });
    targets.push(...declared);
    if (valueAt(manifest, 'package', automatic) === false) continue;
    for (const [target, path] of found) {
      const flag = `--${kind}=${target}`;
      if (!declared.some((each) => each.path === path || each.flag === flag))
        targets.push({ kind, flag, path, features: [] });
    }
  }
  return targets.filter(({ path }) => workspace.hasFile(path));
}

function packageIn(folder: string, workspace: Workspace): Package | undefined {
  return workspace.cached(`cargo package ${folder}`, () => {
    const manifest = parseToml(workspace.text(joinPath(folder, 'Cargo.toml')) ?? '') ?? {};
    const name = valueAt(manifest, 'package', 'name');
    if (typeof name !== 'string') return undefined;
    return { name, folder, targets: targetsIn(folder, name, manifest, workspace) };
  });
}

function packageOf(path: string, workspace: Workspace): Package | undefined {
  const folder = foldersAbove(path).find((each) => packageIn(each, workspace));
  return folder === undefined ? undefined : packageIn(folder, workspace);
}

/** The targets that may have this file as a module: those whose root files lie nearest above it. */
function targetsOf(path: string, workspace: Workspace): Target[] {
  const targets = packageOf(path, workspace)?.targets ?? [];
  const own = targets.filter((target) => target.path === path);
  if (own.length) return own;
  for (const folder of foldersAbove(path)) {
    const beside = targets.filter((target) => folderOf(target.path) === folder);
    if (!beside.length) continue;
    const module = withoutExtension(relativeTo(folder, path).split('/')[0]!);
    const declares = ({ path: root }: Target): boolean =>
      [...(workspace.text(root) ?? '').matchAll(/\bmod\s+(?:r#)?(\w+)\s*;/g)].some(([, name]) => name === module);
    return beside.some(declares) ? beside.filter(declares) : beside;
  }
  return targets;
}

function selectionOf(files: readonly string[], workspace: Workspace): string[] {
  return distinct(
    files.flatMap((file) => {
      const name = packageOf(file, workspace)?.name;
      if (name === undefined) return [];
      const targets = targetsOf(file, workspace);
      const features = targets.flatMap((target) => target.features);
      return [
        `--package=${name}`,
        ...targets.map(({ flag }) => flag),
        ...features.map((feature) => `--features=${feature.includes('/') ? '' : `${name}/`}${feature}`),
      ];
    }),
  );
}

/** A package's folder, and those of the workspace's packages that it depends on at any depth. */
function packagesBehind(folder: string, workspace: Workspace): string[] {
  return workspace.cached(`cargo dependencies ${folder}`, () => {
    const folders = new Set([folder]);
    for (const each of folders) {
      for (const other of manifestIn(each, asProject(workspace)).crates.values())
        if (other !== null) folders.add(other);
    }
    return [...folders];
  });
}

/** Whether a file takes effect in every program that links its crate: by a top-level macro, or by an item like `#[ctor]`. */
function runsWhenLinked(path: string, workspace: Workspace): boolean {
  const file = workspace.graph.file(path);
  if (file?.language !== 'rust' || file.isTest) return false;
  const [own, ...items] = workspace.graph.nodesIn(path);
  if (own!.outgoing.some(({ kind, isHanded }) => kind === 'calls' || isHanded)) return true;
  if (file.blindSpots.some(({ from, within }) => from === 0 && within)) return true;
  const isMarked = items.some(({ symbol }) => symbol.flags & (SymbolFlag.Annotated | SymbolFlag.TestHook));
  return isMarked && LINKED_IN.test(workspace.text(path) ?? '');
}

/** What runs before, or is linked into, the tests of a package and of those that depend on it. */
function setUpOf(folder: string, workspace: Workspace): Surroundings {
  return workspace.cached(`cargo set-up ${folder}`, () => {
    const { buildScript } = manifestIn(folder, asProject(workspace));
    const linked = workspace
      .filesUnder(folder)
      .filter((path) => runsWhenLinked(path, workspace) && packageOf(path, workspace)?.folder === folder)
      .filter((path) => targetsOf(path, workspace).some(({ kind }) => kind === 'lib' || kind === 'bin'));
    return { setUp: buildScript === undefined ? linked : [buildScript, ...linked] };
  });
}

export const runners: LanguageRunners = {
  manifest: /^Cargo\.toml$/,
  starters: {
    patterns: [
      /\b(process::Command|Command::new|CARGO_BIN_EXE_\w+|cargo_bin\w*|assert_cmd|trycmd|snapbox|TcpStream|ureq)\b/,
    ],
    clients: [/\b(reqwest|oneshot|TestRequest|call_service)\b/],
    servers: [/\bTcpListener\b/],
    ownProgram: /\bcurrent_exe\(/,
    // The imports that go with such a call start nothing by themselves.
    namedPrograms:
      /(\w+::)*Command::new\(\s*env!\("CARGO_BIN_EXE_[\w-]+"\)|(\w+::)*(Command::new\(\s*(\w+::)*)?cargo_bin(_cmd)?!?\("[\w-]+"\)|^\s*use (std::process|assert_cmd)::[^;]*;/gm,
  },

  isRunnable(file, workspace) {
    if (declaresTests(file)) return true;
    if (!file.isTest) return false;
    // A macro or a custom harness may make the tests of an integration test, so its root file always counts.
    const targets = packageOf(file.path, workspace)?.targets;
    if (!targets) return fileNameOf(folderOf(file.path)) === 'tests';
    if (targets.some(({ kind, path }) => kind === 'test' && path === file.path)) return true;
    const isInTest = targetsOf(file.path, workspace).every(({ kind }) => kind !== 'bench' && kind !== 'example');
    return isInTest && /^(?!macro_rules|thread_local|lazy_static)[\w:]+!\s*[({]/m.test(workspace.text(file.path) ?? '');
  },

  surroundingsOf(test, workspace) {
    const folder = packageOf(test, workspace)?.folder;
    if (folder === undefined) return [];
    const ofPackage = workspace.cached(`cargo surroundings ${folder}`, () => ({
      dataFolders: [joinPath(folder, 'tests')],
    }));
    const setUp = packagesBehind(folder, workspace).map((each) => setUpOf(each, workspace));
    // insta keeps a file's snapshots in a folder beside it.
    return [ofPackage, ...setUp, { dataFolders: [joinPath(folderOf(test), 'snapshots')] }];
  },

  runOf(test, workspace) {
    const folder = packageOf(test, workspace)?.folder;
    if (folder === undefined) return undefined;
    return {
      runner: 'cargo',
      folder,
      program: workspace.cached('cargo program', () => programOf(onPath('cargo'), 'test', '--no-fail-fast')),
      argumentsFor: (files) => selectionOf(files, workspace),
    };
  },

  formats: { cargo: (files, _folder, workspace) => selectionOf(files, workspace) },
};
