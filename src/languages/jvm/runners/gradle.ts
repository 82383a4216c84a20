// Gradle runs every class that has tests, whatever its name. A build script is a program, so it is not read.
import { joinPath } from '../../../linker/tracking/project';
import type { TestRun } from '../../../runners/model';
import { relativeTo } from '../../../runners/paths';
import { foldersUpToTop, onPath, programIn, programOf } from '../../../runners/programs';
import { folderWith, type Workspace } from '../../../runners/workspace';
import { GRADLE_SETTINGS } from '../names';
import { testClassesOf } from './names';

export const GRADLE_FILES = ['build.gradle', 'build.gradle.kts', ...GRADLE_SETTINGS];

export function gradleArguments(files: readonly string[], workspace: Workspace): string[] {
  // Gradle fails a run only if no pattern at all matches.
  return testClassesOf(files, workspace).map((name) => `--tests=${name}`);
}

/** @param sourceSet Such as `test` or `integrationTest`. By convention its task has the same name. */
export function gradleRun(module: string, sourceSet: string, workspace: Workspace): TestRun {
  const build = folderWith(GRADLE_SETTINGS, joinPath(module, 'build.gradle'), workspace) ?? module;
  const wrapper = programIn(foldersUpToTop(workspace.folders, module), 'gradlew');
  // In the top project a bare name would also run the task of each subproject, where the filter matches nothing.
  const task = relativeTo(build, module) ? sourceSet : `:${sourceSet}`;
  return {
    runner: 'gradle',
    folder: module,
    variant: sourceSet,
    program: programOf(wrapper ?? onPath('gradle'), task),
    argumentsFor: (files) => gradleArguments(files, workspace),
  };
}
