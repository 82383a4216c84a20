import type { Language } from '../../linker/language';
import { Extractor } from './extract/extractor';
import { SOURCE_EXTENSIONS } from './files';
import { isInert, tokenText } from './extract/inert';
import { parse } from './extract/parse';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';

/** TypeScript and JavaScript import each other, so they are one language here. */
export const typescript: Language = {
  id: 'typescript',
  extensions: SOURCE_EXTENSIONS,
  prelude: { path: '<builtin>/lib.d.ts', text: PRELUDE },
  rules,
  traits: {
    isCheckedBeforeRunning: false,
    declaresAllTypes: false,
    allowsPatching: true,
    classesAreValues: true,
    modulesAreValues: true,
    decoratorsRun: true,
    erasesTypeImports: true,
    initializesOnFirstUse: false,
    typeArgumentsSelectCode: false,
    bindsHooksByStaticType: false,
    librariesImplementMethods: false,
  },
  parse,
  takesLeanTrees: true,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert,
  tokenText,
};
