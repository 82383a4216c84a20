// The trigger `file`: code that a framework finds by where it lies, such as a page or a management command.
//
// A pattern describes a path below the file's project. `*` stands for any part of a name, `**/` for any folders, and
// `{a,b}` for alternatives, of which the first that fits counts. The part in parentheses is what the selector `path`
// gives: for `app/(**)/page.tsx` and the file `app/orders/[id]/page.tsx`, that is `orders/[id]`.
//
// Such a rule has four more selectors:
//
//   paths          `path` and each folder above it. A page asks for the layouts that are named after those
//   options        the record that a configuration file exports, also where plug-ins wrap it or a function returns it
//   export:name    another export of the file
//   call:name      the file's calls of the function of that name
import { remember } from '../../common/collections';
import { alternativesOf } from '../../facts/api-patterns';
import { declared, UNKNOWN_VALUE } from '../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../facts/facts';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin } from '../../linker/inference/types';
import { folderOf } from '../../linker/tracking/project';
import { namedBy, returnedBy } from '../declarations';
import { NESTINGS } from '../pages/file-keys';
import { conventionRootOf } from '../projects';
import type { Match, Reader } from '../selectors';

const TOKENS = /\/\*\*\)\/|\(\*\*\)\/|\*\*\/|\*\*|[*()]|[\\^$.+?[\]{}|]/g;
const MEANINGS: Record<string, string> = {
  '/**)/': '(?:/.*)?)/',
  '(**)/': '(?:(.*)/)?',
  '**/': '(?:.*/)?',
  '**': '.*',
  '*': '[^/]*',
  '(': '(',
  ')': ')',
};

const compiled = new Map<string, RegExp[]>();

/** The part of the path that stands in the pattern's parentheses. Undefined if the path does not fit. */
export function partOf(path: string, pattern: string): string | undefined {
  const alternatives = remember(compiled, pattern, () =>
    alternativesOf(pattern).map(
      (each) => new RegExp(`^${each.replace(TOKENS, (token) => MEANINGS[token] ?? `\\${token}`)}$`),
    ),
  );
  for (const alternative of alternatives) {
    const found = alternative.exec(path);
    if (found) return found[1] ?? '';
  }
  return undefined;
}

/** One match for each export that a fitting rule names, or one for the file if the rule names none. */
export function fileMatches({ inference, model }: Reader): Match[] {
  const { file, project } = inference;
  const root = model.files.length ? conventionRootOf(file.path, model.framework, project) : undefined;
  if (root === undefined) return [];
  const below = root ? file.path.slice(root.length + 1) : file.path;
  return model.files.flatMap((rule): Match[] => {
    const marked = partOf(below, rule.file);
    if (marked === undefined || (rule.except && partOf(below, rule.except) !== undefined)) return [];
    if (rule.without && project.text(file.path)?.includes(rule.without)) return [];
    if (rule.lacking && exportOf(inference, rule.lacking)) return [];
    const isBeside = (other: string): boolean => folderOf(other) === folderOf(file.path);
    if (rule.notBeside && project.filesNamed(rule.notBeside).some(isBeside)) return [];
    const nested = rule.nesting ? NESTINGS[rule.nesting](marked) : marked;
    const path = rule.under ? `(${rule.under})/${nested}` : nested;
    const matchOf = (member?: string, declaration?: Declaration): Match => ({
      rule,
      path,
      member,
      declaration,
      inFile: (start) => select(start, path, declaration, inference),
    });
    if (!rule.exports) return [matchOf()];
    return rule.exports.flatMap((member) => {
      const declaration = exportOf(inference, member);
      if (declaration) return matchOf(member, declaration);
      if (!rule.serves || !mayExport(inference, member)) return [];
      const { serves, roots, syntax, channel } = rule;
      return {
        ...matchOf(member),
        rule: { file: rule.file, serves, roots, syntax, channel },
        isPossible: true,
        inFile: (start) => (start === 'self' ? [UNKNOWN_VALUE] : select(start, path, undefined, inference)),
      };
    });
  });
}

/** Undefined for a selector that other rules have too. */
function select(
  start: string,
  path: string,
  declaration: Declaration | undefined,
  inference: Inference,
): Expression[] | undefined {
  if (start === 'paths')
    return path.split('/').map((_, last, all) => ({ kind: 'text', text: all.slice(0, last + 1).join('/') }));
  if (start === 'options') return declaration ? [optionsIn(declared(declaration), inference, 0)] : [];
  if (start.startsWith('call:')) {
    const isIt = (call: Expression): boolean =>
      call.kind === 'call' && call.callee.kind === 'name' && start === `call:${call.callee.name}`;
    return inference.file.references.map(({ expression }) => expression).filter(isIt);
  }
  if (!start.startsWith('export:')) return undefined;
  const other = exportOf(inference, start.slice('export:'.length));
  return other ? [declared(other)] : [];
}

/** How many plug-ins and variables a configuration is followed through. */
const MAX_DEPTH = 16;

/** A plug-in is taken to pass on the options that it is given first. */
function optionsIn(value: Expression, inference: Inference, depth: number): Expression {
  const named = namedBy(value, inference);
  const held = named?.kind === 'function' ? returnedBy(named, inference) : named?.value;
  const inner = held ?? (value.kind === 'await' ? value.of : 'args' in value ? value.args[0] : undefined);
  return inner && depth < MAX_DEPTH ? optionsIn(inner, inference, depth + 1) : value;
}

/** Whether a name that the file is not seen to export may come from `export * from 'library'`. */
function mayExport({ file, members }: Inference, name: string): boolean {
  if (!(file.exports ?? file.scope).wildcards?.length) return false;
  return members.lookUp({ kind: 'module', key: file.path, file }, name, Flag.Value).rest !== 'absent';
}

/** What the file exports under a name, followed through re-exports. For outside code, that is the re-export itself. */
function exportOf({ file, members, names }: Inference, name: string): Declaration | undefined {
  const { matches } = members.lookUp({ kind: 'module', key: file.path, file }, name, Flag.Value);
  const ours = declarationsOf(matches).find((each) => !isBuiltin(each));
  return ours ?? names.declared(file.exports ?? file.scope, name, Flag.Value)[0];
}
