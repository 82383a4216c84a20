import type { Traits } from '../linker/language';

/** What the compiled, statically typed languages have in common. Each states only where it differs. */
export const COMPILED_TRAITS: Traits = {
  isCheckedBeforeRunning: true,
  declaresAllTypes: true,
  allowsPatching: false,
  classesAreValues: false,
  modulesAreValues: false,
  decoratorsRun: false,
  erasesTypeImports: true,
  initializesOnFirstUse: true,
  typeArgumentsSelectCode: true,
  bindsHooksByStaticType: true,
  implementsByShape: false,
  librariesImplementMethods: true,
};
