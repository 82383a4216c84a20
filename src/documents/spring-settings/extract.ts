import { readYaml } from '../../common/settings-files/nested';
import { readProperties } from '../../common/settings-files/properties';
import { isTestFile } from '../../languages/jvm/names';
import { settingsSyntax } from '../settings/extract/keys';
import { mentionClasses, referToPlaceholders } from '../settings/extract/values';

export const syntax = settingsSyntax({
  host: 'java',
  read: (path, text) => (path.endsWith('.properties') ? readProperties(text) : readYaml(text)),
  isTestFile,
  libraryKey:
    /^(?:%[^.]+\.)?(?:spring|server|logging|management|info|debug|trace|mybatis(?:-plus)?|eureka|feign|springdoc|resilience4j|quarkus|mp)(?:\.|$)/,
  // A comment inside a list is read with it, which can only add a dependency.
  readValue(range, facts) {
    referToPlaceholders(range, facts);
    mentionClasses(range, facts);
  },
});
