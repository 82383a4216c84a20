import type { Language } from '../../linker/language';
import { Extractor } from './extract/extractor';
import { parse } from './extract/parse';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';

export const csharp: Language = {
  id: 'csharp',
  extensions: ['.cs'],
  prelude: { path: '<builtin>/Prelude.cs', text: PRELUDE },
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
  isInert: ({ type, parent }) =>
    (type === ',' && parent?.type !== 'array_rank_specifier') ||
    ((type === '(' || type === ')') && parent?.type === 'parenthesized_expression'),
};
