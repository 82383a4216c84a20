// CTest. CMakeLists.txt is a program, so it is not read. What it came to is read from a build folder that the user has
// configured: the rules of Make or Ninja say which targets compile a file, and CTestTestfile.cmake which tests start them.
import fs from 'node:fs';
import path from 'node:path';
import { append } from '../../../common/collections';
import { escapeRegExp } from '../../../common/strings';
import { captures } from '../../../common/text';
import { foldersAbove, joinPath } from '../../../linker/tracking/project';
import type { TestRun } from '../../../runners/model';
import { distinct } from '../../../runners/paths';
import { onPath, programOf } from '../../../runners/programs';
import type { Workspace } from '../../../runners/workspace';
import { casesIn, frameworkOf, suitesIn } from './cases';

/** CTest refuses a longer regular expression. */
const MAX_PATTERN = 20_000;

interface Build {
  /** The project's folder, relative to the root. */
  project: string;
  /** An absolute path. */
  folder: string;
  generator: string;
  /** The lines of the generator's files that compile something. */
  rules: string[];
  /** The names of the tests whose command has a program of this name. */
  testsByProgram: Map<string, string[]>;
  /** The programs whose cases CTest lists one by one, under the names that the source gives them. */
  listed: Set<string>;
}

/** Build folders are ignored by git, so they are not among the workspace's files. */
function read(...parts: string[]): string {
  const file = path.join(...parts);
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : '';
}

function subfolders(folder: string): string[] {
  const entries = fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : [];
  return entries.flatMap((entry) => (entry.isDirectory() ? path.join(folder, entry.name) : [])).sort();
}

function buildIn(project: string, workspace: Workspace): Build | undefined {
  const home = workspace.folders.absolute(project);
  const places = [home, path.join(home, 'build'), path.join(home, 'out', 'build')].flatMap(subfolders);
  for (const folder of [...places, home]) {
    const cache = read(folder, 'CMakeCache.txt');
    const [source] = captures(cache, /^CMAKE_HOME_DIRECTORY:INTERNAL=(.+)/gm);
    const [generator] = captures(cache, /^CMAKE_GENERATOR:INTERNAL=(.+)/gm);
    if (!source || !generator || path.relative(source, home) || !read(folder, 'CTestTestfile.cmake')) continue;
    const targets = read(folder, 'CMakeFiles', 'TargetDirectories.txt').split(/\r?\n/).filter(Boolean);
    const texts = [read(folder, 'build.ninja'), ...targets.map((target) => read(target, 'DependInfo.cmake'))];
    const rules = texts.flatMap(
      (text) =>
        text
          .replace(/\$([ :])/g, '$1')
          .replaceAll('\\', '/')
          .match(/^.*\.dir\/.*/gm) ?? [],
    );
    const build: Build = { project, folder, generator, rules, testsByProgram: new Map(), listed: new Set() };
    readTests(folder, build);
    return build;
  }
  return undefined;
}

function readTests(folder: string, build: Build): void {
  const text = read(folder, 'CTestTestfile.cmake');
  for (const [, bracketed, bare, command] of text.matchAll(
    /^\s*add_test\((?:\[=+\[(.*?)\]=+\]|"?([^\s"]+)"?) (.*)\)/gm,
  )) {
    for (const program of captures(command!, /([^/"]+?)(?:\.exe)?"/g)) {
      if (command!.includes('"--gtest_filter=')) build.listed.add(program);
      append(build.testsByProgram, program, bracketed ?? bare!);
    }
  }
  // `gtest_discover_tests` and `catch_discover_tests` ask the program for its cases each time that it is built.
  for (const program of captures(text, /^include\(".*\/([^/]+?)(?:\[\d+\])?_include[^/]*\.cmake"\)/gm))
    build.listed.add(program);
  for (const name of captures(text, /^subdirs\("(.*)"\)/gm)) readTests(path.resolve(folder, name), build);
}

/** The build of the outermost project around the file that has one. */
function buildOf(test: string, workspace: Workspace): Build | undefined {
  return foldersAbove(test)
    .filter((folder) => workspace.hasFile(joinPath(folder, 'CMakeLists.txt')))
    .map((folder) => workspace.cached(`cmake build ${folder}`, () => buildIn(folder, workspace)))
    .findLast(Boolean);
}

/** Regular expressions for the tests that run the file. Empty if the build does not say. */
function patternsOf(test: string, workspace: Workspace): string[] {
  const build = buildOf(test, workspace);
  const source = new RegExp(`[" ]${escapeRegExp(workspace.folders.absolute(test).replaceAll('\\', '/'))}([" ]|$)`);
  const rules = build?.rules.filter((rule) => source.test(rule)) ?? [];
  return distinct(rules.flatMap((rule) => captures(rule, /CMakeFiles\/([^/]+)\.dir\//g))).flatMap((target) => {
    const whole = (build!.testsByProgram.get(target) ?? []).map((name) => `^${escapeRegExp(name)}$`);
    if (!build!.listed.has(target)) return whole;
    const isGoogleTest = frameworkOf(test, workspace) === 'gtest';
    const names = isGoogleTest ? suitesIn(test, workspace) : casesIn(test, workspace);
    if (!names.length) return '.';
    return [...whole, ...names.map((name) => escapeRegExp(name) + (isGoogleTest ? '[./]' : ''))];
  });
}

/** It selects every test unless those of each file are known, and fails if it selects none. */
export function ctestSelection(files: readonly string[], workspace: Workspace): string[] {
  const patterns = files.map((file) => patternsOf(file, workspace));
  const joined = distinct(patterns.flat()).join('|');
  const isKnown = patterns.every(({ length }) => length) && joined.length <= MAX_PATTERN;
  return ['--no-tests=error', '-R', isKnown ? joined : '.'];
}

/** CTest alone would run the programs as they were last built, so the command builds first. */
export function ctestRun(test: string, workspace: Workspace): TestRun | undefined {
  const build = buildOf(test, workspace);
  if (!build || !patternsOf(test, workspace).length) return undefined;
  const ctest = onPath('ctest');
  return {
    runner: 'ctest',
    folder: build.project,
    program: programOf(
      ctest,
      ...[
        '--build-and-test',
        '.',
        build.folder,
        '--build-generator',
        build.generator,
        '--build-nocmake',
        '--build-noclean',
      ],
      ...['--test-command', ctest ?? '', '--output-on-failure'],
    ),
    argumentsFor: (files) => ctestSelection(files, workspace),
  };
}
