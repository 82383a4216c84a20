// The trigger `file`: code that a framework finds by where it lies, such as a page or a management command.
//
// A pattern describes a path below the file's project. `*` stands for any part of a name, `**/` for any folders, and
// `{a,b}` for alternatives, of which the first that fits counts. The part in parentheses is what the selector `path`
// gives: for `app/(**)/page.tsx` and the file `app/orders/[id]/page.tsx`, that is `orders/[id]`.
import { remember } from '../common/collections';
import { alternativesOf } from '../facts/api-patterns';
import { Flag, type Declaration } from '../facts/facts';
import type { Inference } from '../linker/inference/inference';
import { declarationsOf } from '../linker/inference/names';
import { isBuiltin } from '../linker/inference/types';
import { conventionRootOf } from './activation';
import type { Rule } from './schema';
import type { Match, Reader } from './selectors';

type FileRule = Extract<Rule, { file: string }>;

const TOKENS = /\(\*\*\)\/|\*\*\/|\*\*|[*()]|[\\^$.+?[\]{}|]/g;
const MEANINGS: Record<string, string> = {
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
  const rules = model.framework.rules.filter((rule): rule is FileRule => 'file' in rule);
  const root = rules.length ? conventionRootOf(file.path, model.framework, project) : undefined;
  if (root === undefined) return [];
  const below = root ? file.path.slice(root.length + 1) : file.path;
  return rules.flatMap((rule): Match[] => {
    const path = partOf(below, rule.file);
    if (path === undefined || (rule.except && partOf(below, rule.except) !== undefined)) return [];
    if (rule.containing && !project.text(file.path)?.includes(rule.containing)) return [];
    if (!rule.exports) return [{ rule, path }];
    return rule.exports.flatMap((member) => {
      const declaration = exportOf(inference, member);
      return declaration ? { rule, path, member, declaration } : [];
    });
  });
}

/** What a file exports under a name, followed through re-exports. For outside code, that is the re-export itself. */
export function exportOf(inference: Inference, name: string, file = inference.file): Declaration | undefined {
  const { members, names } = inference;
  const { matches } = members.lookUp({ kind: 'module', key: file.path, file }, name, Flag.Value);
  const ours = declarationsOf(matches).find((each) => !isBuiltin(each));
  return ours ?? names.declared(file.exports ?? file.scope, name, Flag.Value)[0];
}
