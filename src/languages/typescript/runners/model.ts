import type { Program } from '../../../runners/model';
import type { PathTest } from '../../../runners/paths';
import type { ConfigReader, Workspace } from '../../../runners/workspace';
import type { Command } from './scripts';

/** A folder that may set up test runners. */
export interface Package {
  folder: string;
  /** The content of its package.json. */
  manifest: unknown;
  /** The names of the files in it that may configure a runner. */
  configNames: readonly string[];
  /** The commands of its scripts. */
  commands: readonly Command[];
  dependsOn(name: string): boolean;
  reader: ConfigReader;
}

/** One runner with one configuration. A configuration with several projects gives one of these for each. */
export interface RunnerSetup {
  runner: JavaScriptRunner;
  /** Where the runner is started. */
  folder: string;
  /** The options that choose this configuration, or that a script passes. */
  options: string[];
  env?: Record<string, string>;
  /** The installed program, if it is not the runner's usual one. */
  launcher?: string[];
  /** `inferred`: the runner is only a dependency. `partial`: some of the configuration is computed. */
  knowledge: 'inferred' | 'partial' | 'complete';
  includes: PathTest;
  excludes: PathTest;
  /** Whether the runner looks for tests inside this file of the product. */
  includesSource?: PathTest;
  configFiles: string[];
  setUpFiles: string[];
}

export interface JavaScriptRunner {
  name: string;
  /** Matches the names of its configuration files. */
  configName?: RegExp;
  /** The names that it finds by itself. */
  defaultConfigs: readonly string[];
  /** Matches the modules that only its tests import. */
  modules: RegExp;
  /** Matches the text of one of its tests that imports none of those. */
  globals?: RegExp;
  /** It runs any file that it is given, whatever its configuration includes. */
  takesAnyFile?: boolean;
  setupsIn(pack: Package): RunnerSetup[];
  /** For a runner that needs no configuration and no dependency: how it runs a file that is written for it. */
  defaultSetupIn?(folder: string): RunnerSetup;
  /** The files that it loads like tests, but that only hold hooks for the others. */
  hookFilesOf?(setup: RunnerSetup, workspace: Workspace): string[];
  programOf(setup: RunnerSetup, workspace: Workspace): Program | undefined;
  argumentsFor(files: readonly string[], setup: RunnerSetup, workspace: Workspace): string[];
}
