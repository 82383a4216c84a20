// A field is the source, and outside code makes objects of its class: an ORM loads them, or a framework decodes them.
//
// The search starts at each parameter and variable that has the class as its written type (`startTypedWith`). These
// guesses add the objects that have no such name of their own, so that one which is used whole is not missed.
import type { GraphNode } from '../../../../graph/graph';
import { toSites } from '../../../../graph/model';
import type { Call, Value } from '../../../../facts/flow/ir';
import { withOwners } from '../../../symbols/product-uses';
import { subclassesOf } from '../../../symbols/relations';
import { isCallable } from '../../../symbols/symbols';
import type { Unit } from '../../program/unit';
import { HIDDEN, WHOLE } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { namesOf } from '../trace/origins';
import { quoted } from '../wording';

/** A parameter of such a type reports on the parameter before it, and holds the values that were rejected. */
const BINDING_REPORT = /\b(?:BindingResult|Errors)\b/;

export function guessLoadedObjects(search: Search, from: State, field: GraphNode): void {
  const { program, paths, root } = search;
  const type = field.parent!;
  const holders = withOwners([type, ...subclassesOf(type).keys()]);
  const links = holders.flatMap(({ incoming }) => incoming.filter(({ kind }) => kind === 'references'));
  // A repository names the class in its base or in its methods, and its users need not name the class at all.
  const interfaces = new Set(links.flatMap(({ from }) => [from, from.parent!].filter(isInterface)));
  const users = [...links, ...[...interfaces].flatMap(({ incoming }) => incoming)];
  const files = [...new Set(users.map((link) => link.from.file.path))].sort();
  const ids = new Set(holders.map(({ symbol }) => symbol.id));
  const inside = paths.member(HIDDEN, paths.member(field.symbol.name, WHOLE, field));
  program.require(files);
  for (const unit of files.flatMap((path) => program.unit(path) ?? [])) {
    const start = (at: number, value: Value): void => {
      const guess = search.guess(from, at, `this may hold a ${quoted(type)} that outside code made`, unit);
      search.go(search.step(search.after(guess, unit, root), at, `is in a ${quoted(type)}`), value, inside);
    };
    for (const call of unit.ir.select(['call'])) if (loads(search, unit, call, interfaces)) start(call.at, call.to);
    for (const routine of unit.routines) {
      const names = routine.parameters.map((parameter) => program.meanings.namesOfParameter(routine, parameter));
      const isHolder = (index: number): boolean => !!names[index]?.some((name) => ids.has(name));
      routine.parameters.forEach(({ at, value }, index) => {
        const isReport = isHolder(index - 1) && names[index]!.some((name) => BINDING_REPORT.test(name));
        if (isHolder(index) || isReport) start(at, value);
      });
    }
    const own = links.filter((link) => link.from.file === unit.file);
    const lines = new Set(own.flatMap(({ sites }) => toSites(sites).map(({ line }) => line)));
    for (const { name, at, to } of unit.ir.select(['copy'])) if (name && lines.has(unit.lineOf(at!))) start(at!, to);
  }
}

const isInterface = (node: GraphNode | undefined): boolean => node?.symbol.kind === 'interface';

/** Whether the call is a query, or is of a method of these interfaces that the workspace does not implement. */
function loads({ program, tracer, root }: Search, unit: Unit, call: Call, interfaces: ReadonlySet<GraphNode>): boolean {
  const targets = unit.targetsAt(call.at).filter(isCallable);
  if (targets.length)
    return targets.some((method) => interfaces.has(method.parent!) && !program.relatives.overridesOf(method).length);
  const callees = call.form ? [] : tracer.nearOrigins({ unit, value: call.callee, context: root });
  const names = [...namesOf(callees), ...program.meanings.apiPathsAt(unit.path, call.at)];
  return names.some((name) => unit.library.sinksOf(name).includes('io:database'));
}
