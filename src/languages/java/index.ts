import type { Language } from '../../linker/language';
import { Extractor } from './extract/extractor';
import { parse } from './extract/parse';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';

export const java: Language = {
  id: 'java',
  extensions: ['.java'],
  prelude: { path: '<builtin>/Prelude.java', text: PRELUDE },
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
    type === ',' ||
    (type === ';' && parent?.type !== 'for_statement') ||
    ('()'.includes(type) && parent?.type === 'parenthesized_expression'),
};
