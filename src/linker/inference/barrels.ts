// Finds which of a scope's star imports can bring a name, without asking each of them.
//
// A barrel is a module that passes on other modules with `export *`. If each of its 2,000 modules also imports from it,
// asking all the modules for each name takes four million lookups. So a large barrel gets a table from each name to the
// wildcards that lead to a declaration of it. The table only leaves out wildcards that certainly do not have the name.
import { append } from '../../common/collections';
import type { Expression, FileFacts, Scope } from '../../facts/facts';
import { Entry } from '../tracking/outline';
import type { SharedResult } from '../tracking/project';
import type { Inference } from './inference';

/** With fewer wildcards, asking each is as quick. */
const MIN_WILDCARDS = 16;
/** How many barrels inside one another a table looks through. A wildcard that leads deeper is always asked. */
const MAX_NESTING = 4;

/** Wildcards are given by their positions in the barrel. */
interface NameTable {
  byName: Map<string, number[]>;
  /** The wildcards whose names cannot be listed, such as a library. */
  unlisted: number[];
}

/** The wildcards of a scope that may bring this name, in the order in which they are written. */
export function wildcardsFor(scope: Scope, name: string, inference: Inference): readonly Expression[] {
  const wildcards = inference.names.wildcardsOf(scope) ?? [];
  if (!isLargeBarrel(scope, inference)) return wildcards;
  const { byName, unlisted } = inference.project.shared(tableOf(scope.file, inference));
  inference.project.readInAnyFile(name);
  return [...(byName.get(name) ?? []), ...unlisted].sort((a, b) => a - b).map((position) => wildcards[position]!);
}

/** A barrel is the keeper of its own table. */
export function keepNameTable(inference: Inference): void {
  const { file, project } = inference;
  if (file.exports && isLargeBarrel(file.exports, inference)) project.keep(tableOf(file, inference));
}

function isLargeBarrel(scope: Scope, inference: Inference): boolean {
  const { file, wildcards = [] } = scope;
  return (
    wildcards.length >= MIN_WILDCARDS && scope === file.exports && !!inference.inFile(file).rules.modules.plainExports
  );
}

function tableOf(barrel: FileFacts, inference: Inference): SharedResult<NameTable> {
  const compute = (): NameTable => {
    const neutral = inference.inFile(barrel).neutral();
    const table: NameTable = { byName: new Map(), unlisted: [] };
    neutral.names.wildcardsOf(barrel.exports!)!.forEach((wildcard, position) => {
      const scopes = new Set<Scope>();
      if (!addScopesBehind(wildcard, scopes, neutral, 0)) return void table.unlisted.push(position);
      // The names are not recorded here, so a new export relinks only the files that have asked for its name.
      for (const name of new Set([...scopes].flatMap(({ names }) => [...names.keys()])))
        append(table.byName, name, position);
    });
    return table;
  };
  return { keeper: barrel.path, key: `${Entry.wildcards} of ${barrel.path}`, compute };
}

/** Adds the scopes whose names a wildcard brings. Returns false if it may bring other names too. */
function addScopesBehind(wildcard: Expression, scopes: Set<Scope>, inference: Inference, depth: number): boolean {
  const { names } = inference;
  const module = wildcard.kind === 'module' ? names.module(wildcard.specifier, wildcard.file) : undefined;
  if (module?.kind !== 'module' || depth > MAX_NESTING) return false;
  const scope = inference.atType(module).rules.modules.plainExports?.(module, inference);
  if (!scope) return false;
  if (scopes.has(scope)) return true;
  scopes.add(scope);
  return (names.wildcardsOf(scope) ?? []).every((inner) => addScopesBehind(inner, scopes, inference, depth + 1));
}
