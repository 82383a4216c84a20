// The settings files of Spring Boot, which Quarkus has too. ../settings has what all such formats share.
import type { DocumentFormat } from '../format';
import { moduleFolderOf } from '../jvm/paths';
import { syntax } from './extract';
import { rules } from './resolve';

export const springSettings: DocumentFormat = {
  id: 'spring-settings',
  host: 'java',
  editorIds: ['properties', 'java-properties', 'spring-boot-properties', 'spring-boot-properties-yaml'],
  paths: /(?:^|\/)src\/\w+\/resources\/(?:config\/)?(?:application|bootstrap)(?:-[\w.-]+)?\.(?:properties|ya?ml)$/,
  isWanted: (path, workspace) => workspace.hasSourceUnder(moduleFolderOf(path), 'java'),
  holdsSettings: true,
  syntax,
  rules,
};
