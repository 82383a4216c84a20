import type { LanguageRunners } from '../../runners/model';
import { declaresTests } from '../../runners/workspace';
import { isHeader } from './names';

export const runners: LanguageRunners = {
  manifest: /^(CMakeLists\.txt|meson\.build|configure\.ac|conanfile\.(txt|py)|vcpkg\.json)$/,
  starters: { patterns: [/\b(popen|posix_spawnp?|exec[lv]p?e?|CreateProcess[AW]?)\(/] },
  isRunnable: (file, workspace) =>
    file.isTest && !isHeader(file.path) && (declaresTests(file) || !!workspace.graph.node(`${file.path}#main`)),
  surroundingsOf: () => [],
  runOf: () => undefined,
  formats: {},
};
