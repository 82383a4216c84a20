// Links a GraphQL file, and gives the rows of such a file, of a program's strings and of its resolvers.
import { sourceIn } from '../../../facts/generated';
import type { Inference } from '../../../linker/inference/inference';
import { ABSENT, either } from '../../../linker/inference/resolution';
import { nearest } from '../../../linker/tracking/project';
import { ContractRows } from '../../contracts/rows';
import type { DocumentRules } from '../../format';
import { INLINE, operationKey, typeKey } from '../names';
import { inlineTextsIn } from '../parse';
import { addDefinitions } from './definitions';
import { findResolvers } from './resolvers';

/** What generators make of an operation's name, such as `useListBooksLazyQuery` and `ListBooksDocument`. */
const GENERATED_NAME =
  /^(?:use)?(\w+?)(?:Document|GQL|(?:Lazy|Suspense)?Query|Mutation|Subscription|Fragment(?:Doc)?)(?:Variables)?$/;

export const rules: DocumentRules = {
  /** A schema may be spread over several files, and each may extend a type. */
  globalName(name, space, file, { project, names }) {
    const others = nearest(project.providerPaths(typeKey(name)), file.path).flatMap(
      (path) => project.facts(path) ?? [],
    );
    return others.length ? either(others.map(({ scope }) => names.inScope(scope, name, space))) : ABSENT;
  },

  rows({ file, project }) {
    const rows = new ContractRows(file);
    addDefinitions(file, project.text(file.path) ?? '', 0, rows);
    return rows.rows;
  },

  programRows(inference) {
    const { file, project } = inference;
    const rows = new ContractRows(file);
    if (file.provides.includes(INLINE))
      for (const { text, offset } of inlineTextsIn(project.text(file.path) ?? ''))
        addDefinitions(file, text, offset, rows);
    if (sourceIn(file.provides) === undefined) findResolvers(inference, rows);
    else linkGenerated(inference, rows);
    return rows.rows;
  },
};

function linkGenerated({ file, project }: Inference, rows: ContractRows): void {
  for (const from of file.symbols) {
    const name = from.parent?.index === 0 && GENERATED_NAME.exec(from.name)?.[1];
    if (!name) continue;
    const key = operationKey(name);
    for (const path of nearest(project.providerPaths(key), file.path)) {
      const source = project
        .wholeFacts(path)!
        .symbols.find((each) => each.kind === 'function' && operationKey(each.name) === key);
      if (source) rows.use({ from, at: from.at }, source.id, { isGenerated: true });
    }
  }
}
