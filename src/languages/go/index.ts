import type { Language } from '../../linker/language';
import { Extractor } from './extract/extractor';
import { parse } from './extract/parse';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { isInert } from './extract/syntax';

export const go: Language = {
  id: 'go',
  extensions: ['.go'],
  prelude: { path: '<builtin>/builtin.go', text: PRELUDE },
  rules,
  traits: {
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
    librariesImplementMethods: true,
  },
  parse,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert,
};
