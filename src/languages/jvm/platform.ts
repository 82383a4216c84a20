// What holds for every language on the JVM. It is plain data, which the front ends and the build read too.
import type { Traits } from '../../linker/language';
import type { Conventions } from '../language';

export const PRELUDE_PATH = '<builtin>/Prelude.java';

export const traits: Traits = {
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

export const conventions: Conventions = {
  templates: ['jsp', 'ftl', 'ftlh', 'vm', 'fxml'],
  relatedCode: ['kts', 'scala', 'groovy', 'gradle', 'clj'],
  configurationPaths: /(?:^|\/)META-INF\/services\//,
};
