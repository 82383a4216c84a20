// MDX: Markdown with imports, exports, components and expressions. A page is a component, as a Vue or Svelte file is.
import type { DocumentFormat } from '../format';
import { syntax } from './extract';

export const mdx: DocumentFormat = {
  id: 'mdx',
  host: 'typescript',
  editorIds: ['mdx'],
  paths: /\.mdx$/,
  isWanted: (_, workspace) => workspace.hasSourceUnder('', 'typescript'),
  syntax,
  rules: {},
};
