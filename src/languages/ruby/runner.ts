// RSpec and Minitest. Each takes test files as its arguments, and loads a helper file before them.
import { fileNameOf } from '../../common/strings';
import { folderOf, foldersAbove, joinPath } from '../../linker/tracking/project';
import type { LanguageRunners, Program, Surroundings, TestRun } from '../../runners/model';
import { pathArguments } from '../../runners/paths';
import { onPath, programOf } from '../../runners/programs';
import { declaresTests, folderWith, type Workspace } from '../../runners/workspace';

type Runner = 'rspec' | 'minitest';

const HELPERS = ['spec_helper.rb', 'rails_helper.rb', 'test_helper.rb', 'helper.rb'];
/** Ruby runs only the first file that it is given, so this loads each. Minitest runs their tests as the program ends. */
const LOAD_ALL = 'ARGV.shift(ARGV.size).each { |file| require File.expand_path(file) }';

const projectOf = (path: string, workspace: Workspace): string =>
  folderWith(['Gemfile', '.rspec', 'Rakefile'], path, workspace) ?? workspace.topOf(path);

/** Minitest can run specs too, in a project that has no RSpec. */
function runnerOf(test: string, workspace: Workspace): Runner {
  const text = workspace.text(test) ?? '';
  if (/\bRSpec\./.test(text)) return 'rspec';
  if (!test.endsWith('_spec.rb') || /\bminitest\b/i.test(text)) return 'minitest';
  const folder = projectOf(test, workspace);
  const setUp = ['Gemfile', 'spec/spec_helper.rb'].map((name) => workspace.text(joinPath(folder, name)) ?? '').join();
  return /minitest/i.test(setUp) && !/rspec/i.test(setUp) ? 'minitest' : 'rspec';
}

function programFor(runner: Runner, folder: string, workspace: Workspace): Program | undefined {
  const has = (path: string): boolean => workspace.hasFile(joinPath(folder, path));
  if (runner === 'minitest' && has('bin/rails')) return programOf(onPath('ruby'), 'bin/rails', 'test');
  const [name, ...args] = runner === 'rspec' ? ['rspec'] : ['ruby', '-Ilib', '-Itest', '-Ispec', '-e', LOAD_ALL];
  return has('Gemfile') ? programOf(onPath('bundle'), 'exec', name, ...args) : programOf(onPath(name), ...args);
}

/** What the helpers in a folder of tests load. A helper mostly requires all of `support` by a glob. */
function surroundingsIn(folder: string, workspace: Workspace): Surroundings {
  const below = (name: string): readonly string[] => workspace.filesUnder(joinPath(folder, name));
  const helpers = workspace.filesIn(folder).filter((path) => HELPERS.includes(fileNameOf(path)));
  if (!helpers.length) return {};
  const loaded = [...below('support'), ...below('factories'), joinPath(folder, 'factories.rb')];
  return {
    setUp: [...helpers, ...loaded.filter((path) => workspace.graph.file(path))],
    data: [joinPath(folderOf(folder), '.rspec')],
    dataFolders: [joinPath(folder, 'fixtures')],
  };
}

export const runners: LanguageRunners = {
  manifest: /^Gemfile$|\.gemspec$/,
  starters: {
    patterns: [
      /\b(Open3|IO\.popen|Process\.spawn|Aruba|Capybara|SystemTestCase|Rack::Test)\b|\b(system|spawn)\s*\(|^\s*visit\b|%x[({[]/m,
    ],
    clients: [/^\s*(get|post|put|patch|delete|head)[ (]+["':\w]/m],
    commands: [/\bRake::Task\b/],
    startedForEveryTest: ['rails'],
    neverFoundAtStart: /(?:^|\/)(?:app\/(?:controllers|helpers|jobs|mailers)|db\/migrate|scripts?)\/.*\.rb$|\.rake$/,
  },
  isRunnable: (file) =>
    file.isTest &&
    /(_(spec|test)|(^|\/)(test|spec)_[^/]*)\.rb$/.test(file.path) &&
    !HELPERS.includes(fileNameOf(file.path)) &&
    (declaresTests(file) || /_(spec|test)\.rb$/.test(file.path)),
  surroundingsOf: (test, workspace) =>
    foldersAbove(test).map((folder) =>
      workspace.cached(`ruby helpers ${folder}`, () => surroundingsIn(folder, workspace)),
    ),
  runOf(test, workspace): TestRun {
    const [runner, folder] = [runnerOf(test, workspace), projectOf(test, workspace)];
    return {
      runner,
      folder,
      program: workspace.cached(`${runner} program ${folder}`, () => programFor(runner, folder, workspace)),
      argumentsFor: (files) => pathArguments(files, folder),
    };
  },
  runnerOf,
  formats: { rspec: pathArguments, minitest: pathArguments },
};
