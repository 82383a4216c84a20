import type { Syntax } from '../../language';
import { isLiveDocstring } from './docstrings';
import { Extractor } from './extractor';
import { withIndentationErrors } from './indentation';
import { isInert, maskUnparsable, maskCommentRuns, maskTypeCalls } from './syntax';

export const syntax: Syntax = {
  async parse(_path, text, parse) {
    const source = maskTypeCalls(maskCommentRuns(text));
    const tree = await parse('python', source === text ? undefined : source);
    const repaired = tree.errors.length ? maskUnparsable(source) : source;
    if (repaired === source) return withIndentationErrors(tree);
    const second = await parse('python', repaired);
    return second.errors.length < tree.errors.length ? second : tree;
  },
  takesLeanTrees: true,
  extract: (path, tree, extend) => new Extractor(path, tree).extract(extend),
  isInert: (node) => isInert(node) && !isLiveDocstring(node),
  tokenText: ({ type, text }) => (type === 'string_start' ? text.replace(/["']/g, '').toLowerCase() : undefined),
  isStatement: ({ type }) => type.endsWith('_statement'),
  isOneToken: ({ type }) => type.endsWith('_content'),
};
