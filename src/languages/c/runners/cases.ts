// The names by which a test program knows the tests of a file.
import { distinct } from '../../../runners/paths';
import type { Workspace } from '../../../runners/workspace';

/** Undefined for a file that writes the macros of neither framework. */
export function frameworkOf(test: string, workspace: Workspace): 'gtest' | 'catch2' | undefined {
  const text = workspace.text(test) ?? '';
  if (/^\s*(GTEST_|TYPED_)?TEST(_[FP])?\s*\(\s*\w+\s*,/m.test(text)) return 'gtest';
  return /^\s*\w*(TEST_CASE|SCENARIO)\w*\s*\([^"()]*"/m.test(text) ? 'catch2' : undefined;
}

/**
 * Empty if the file may have tests whose names we do not know: it instantiates a suite that another file declares, or a macro
 * of its own makes tests.
 */
export function casesIn(test: string, workspace: Workspace): string[] {
  const text = workspace.text(test) ?? '';
  const names = workspace.graph.nodesIn(test).flatMap(({ symbol }) => (symbol.kind === 'test' ? symbol.name : []));
  const instantiated = Array.from(
    text.matchAll(/\bINSTANTIATE_\w+\s*\(\s*\w*\s*,\s*(\w+)/g),
    ([, suite]) => `${suite}.`,
  );
  const hasOthers =
    instantiated.some((suite) => !names.some((name) => name.startsWith(suite))) ||
    names.some((name) => name.includes('\\')) ||
    makesTestsByMacro(test, workspace);
  return hasOthers ? [] : names;
}

export function suitesIn(test: string, workspace: Workspace): string[] {
  const names = frameworkOf(test, workspace) === 'gtest' ? casesIn(test, workspace) : [];
  return distinct(names.map((name) => name.split('.')[0]!));
}

/** Whether the file, or a header of the workspace that it includes, defines a macro that starts a test. */
function makesTestsByMacro(test: string, workspace: Workspace): boolean {
  const included = workspace.graph.nodesIn(test)[0]?.outgoing.filter(({ kind }) => kind === 'imports') ?? [];
  return [test, ...included.map(({ to }) => to.file.path)].some((path) =>
    /#\s*define\s+(?!(GTEST|TYPED|CATCH|TEST)\b)(.*\\\n)*?.*[ \t](TEST(_[FP])?|TYPED_TEST|TEST_CASE|SCENARIO)\(/.test(
      workspace.text(path) ?? '',
    ),
  );
}
