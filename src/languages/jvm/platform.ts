// What holds for every language on the JVM. It is plain data, which the front ends and the build read too.
import type { Conventions } from '../language';

export const PRELUDE_PATH = '<builtin>/Prelude.java';

export const conventions: Conventions = {
  templates: ['jsp', 'ftl', 'ftlh', 'vm', 'fxml'],
  relatedCode: ['kts', 'scala', 'groovy', 'gradle', 'clj'],
  configurationPaths: /(?:^|\/)META-INF\/services\//,
};
