// What the names in a Razor file mean beyond C#'s own rules, and the rows of the files and of the code around them.
import { Flag, type Declaration, type Expression, type FileFacts } from '../../../facts/facts';
import { filesAbove, importFilesOf } from '../../../languages/csharp/resolve/razor-files';
import { globalName as hostGlobalName } from '../../../languages/csharp/resolve/namespaces';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { found, foundType, matchOf, type Resolution } from '../../../linker/inference/resolution';
import { isBuiltin, OUTSIDE_TYPE, union, UNKNOWN, type Type } from '../../../linker/inference/types';
import type { DocumentRules } from '../../format';
import { Hidden } from '../names';
import { componentRows } from './components';
import { memberUses } from './lost-members';
import { pageRows } from './pages';
import { renderingRows, viewRows } from './views';

export const rules: DocumentRules = {
  globalName,
  special: (_, names, inference) => componentNamed(names, inference),
  namedUses: memberUses,
  rows: (inference) =>
    inference.file.path.endsWith('.razor')
      ? componentRows(inference)
      : [...viewRows(inference), ...pageRows(inference)],
  hostRows: (inference) => [
    ...(inference.project.filesNamed('.razor').length ? componentRows(inference) : []),
    ...(inference.project.filesNamed('.cshtml').length ? renderingRows(inference) : []),
  ],
};

function globalName(name: string, space: number, { path }: FileFacts, inference: Inference): Resolution {
  const { project, names, members } = inference;
  const exported = (paths: readonly string[], key: string): Declaration[] =>
    paths.flatMap((each) => {
      const exports = project.facts(each)?.exports;
      return exports ? names.declared(exports, key) : [];
    });
  const imports = importFilesOf(path, project);
  if (name === Hidden.inherited) {
    // `_ViewStart` runs before a whole view, and not before a partial one, whose name starts with `_` by custom.
    const starts = /(^|\/)[^_/][^/]*\.cshtml$/.test(path) ? filesAbove(path, '_ViewStart.cshtml', project) : [];
    return found(matchOf(exported([...imports, ...starts], Hidden.file)));
  }
  // What `@inject` in a file of imports gives to all files below it.
  const injected = exported(imports, Hidden.members).flatMap((shape) => members.own(shape, name, space, 'both'));
  if (injected.length) return found(matchOf(injected.slice(0, 1)));
  // The parameter of a component's content, whose type is not followed.
  if (name === 'context' && space & Flag.Value) return foundType(UNKNOWN);
  return hostGlobalName(name, space, project.facts(path)!, inference);
}

/** The operands are the tag's name with each number of type parameters. */
function componentNamed(operands: readonly Expression[], { names, hierarchy }: Inference): Type {
  const classes = operands
    .flatMap((name) => declarationsOf(names.resolve(name, Flag.Type).matches))
    .filter((each) => each.kind === 'class' && !isBuiltin(each));
  return classes.length ? union(classes.map((shape) => hierarchy.instanceOf(shape))) : OUTSIDE_TYPE;
}
