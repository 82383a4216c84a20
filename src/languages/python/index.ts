import type { Language } from '../../linker/language';
import { folderOf } from '../../linker/tracking/project';
import { isLiveDocstring } from './extract/docstrings';
import { Extractor } from './extract/extractor';
import { withIndentationErrors } from './extract/indentation';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { isInert, maskUnparsable, maskCommentRuns, maskTypeCalls } from './extract/syntax';

export const python: Language = {
  id: 'python',
  extensions: ['.py', '.pyi', '.pyw'],
  prelude: { path: '<builtin>/builtins.pyi', text: PRELUDE },
  rules,
  traits: {
    isCheckedBeforeRunning: false,
    declaresAllTypes: false,
    allowsPatching: true,
    classesAreValues: true,
    modulesAreValues: true,
    decoratorsRun: true,
    erasesTypeImports: false,
    initializesOnFirstUse: false,
    typeArgumentsSelectCode: false,
    bindsHooksByStaticType: false,
    librariesImplementMethods: false,
  },
  async parse(_path, text, parse) {
    const source = maskTypeCalls(maskCommentRuns(text));
    const tree = await parse('python', source === text ? undefined : source);
    const repaired = tree.errors.length ? maskUnparsable(source) : source;
    if (repaired === source) return withIndentationErrors(tree);
    const second = await parse('python', repaired);
    return second.errors.length < tree.errors.length ? second : tree;
  },
  takesLeanTrees: true,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert: (node) => isInert(node) && !isLiveDocstring(node),
  tokenText: ({ type, text }) => (type === 'string_start' ? text.replace(/["']/g, '').toLowerCase() : undefined),
  enclosingModule: (path) => `${folderOf(path.replace(/\/__init__\.pyi?$/, ''))}/__init__.py`,
};
