// A member holds or returns the value, and an instance of its class is handed to outside code.
//
// The search need not have seen that instance, since a framework may have made it. The linker knows the place by the
// argument's type. If the code that gets the instance is described, the search goes on from there. If not, it is a gap.
import type { GraphNode } from '../../../../graph/graph';
import type { Gap } from '../../../../graph/model';
import type { Call } from '../../../../facts/flow/ir';
import { withOwners } from '../../../symbols/product-uses';
import { subclassesOf } from '../../../symbols/relations';
import { isTestCode } from '../../../symbols/symbols';
import type { Unit } from '../../program/unit';
import { flattened, HIDDEN, type Path } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';

/**
 * Follows the value into the described code that is given an instance, and returns the first place where other code is.
 * @param does Says how the member has the value, for the text of a guess.
 */
export function followInstances(
  search: Search,
  from: State,
  type: GraphNode,
  path: Path,
  does: string,
): Omit<Gap, 'reason'> | undefined {
  const { program, paths, root } = search;
  const { head, rest } = path;
  // Described code reads an object. What it does with an error of one of its methods is not known.
  const isRead = head?.kind !== 'exit' || head.port.kind !== 'raises';
  const inObject = paths.member(HIDDEN, flattened(head?.kind === 'exit' ? rest : path));
  for (const [file, ids] of handingFiles(search, type)) {
    const unit = program.unit(file);
    if (!unit) return { file };
    for (const at of program.meanings.handoversIn(file, ids)) {
      const calls = unit.ir.select(['call'], (_kind, _name, offset) => offset === at);
      if (!isRead || !calls.length || !calls.every((call) => isDescribed(search, unit, call)))
        return { file, line: unit.lineOf(at) };
      const reason = `${does}, and an object that may hold it is passed to \`${calls[0]!.name}\` here`;
      const guess = search.after(search.guess(from, at, reason, unit), unit, root);
      for (const { value } of calls.flatMap(({ args }) => args)) search.go(guess, value, inObject);
    }
  }
  return undefined;
}

/** By file, the ids of the classes whose instances it hands over and which have the type's members. */
function handingFiles({ program }: Search, type: GraphNode): [file: string, ids: Set<string>][] {
  const types = [type, ...subclassesOf(type).keys()];
  // Where fields have written types, they show which other objects hold such an instance.
  const holders = program.libraryOf(type.file.path)?.table.structs ? withOwners(types) : types;
  const ids = new Set(holders.map(({ symbol }) => symbol.id));
  const mentions = [...ids].flatMap((id) => program.graph.mentionsOf(id)).filter(({ from }) => !isTestCode(from));
  const files = [...new Set(mentions.map(({ from }) => from.file.path))].sort();
  return files.map((file) => [file, ids]);
}

function isDescribed({ tracer, root }: Search, unit: Unit, call: Call): boolean {
  const { library } = unit;
  const callees = tracer.callees(unit, call, root).filter(({ kind }) => kind !== 'symbol');
  return (
    callees.length > 0 &&
    callees.every(
      (each) => each.kind === 'outside' && (library.isDescribed(each.name) || library.isRenderer(each.name)),
    )
  );
}
