import { INERT, type Call, type Value } from '../../../../facts/flow/ir';
import type { Behaviour } from '../../../../facts/flow/language';
import type { Unit } from '../../program/unit';

/** A call of outside code, with the dotted names that the callee may have. */
export interface OutsideCall {
  call: Call;
  names: readonly string[];
  behaviour: Behaviour | undefined;
  /** Whether the callee may keep its arguments. False for a sink, and for a plain function of a module. */
  mayKeep: boolean;
  /** The receiver, or `INERT` if that is only the module or class that the function belongs to. */
  object: Value;
}

/** The path of a module may start with a host, as `github.com/pkg/errors` does. */
const IS_MODULE_OR_CLASS = /(^|\/)[^./]*$|\.[A-Z]\w*$/;
/** A module or class is assumed to keep state only in functions with names like these. */
const KEEPING = /^(set|put|add|push|append|store|save|register|write|emit|publish|dispatch)/;

export function outsideCallOf({ library }: Unit, call: Call, names: readonly string[]): OutsideCall {
  const traced = names.filter((name) => name && !name.startsWith('?'));
  const listed = traced.map((name) => library.functionBehaviour(name)).find(Boolean);
  // `Base.__init__(self, value)` fills its first argument, but `super().__init__(value)` has that object as its receiver.
  const byName = listed === 'fillsFirst' && call.form === 'super' ? undefined : listed;
  // A module's function is not a method of a collection, whatever its name.
  // A bare name that has a receiver may be a member which the class inherits from outside.
  const isInherited = call.receiver !== INERT && traced.includes(call.name) && !!library.methodBehaviour(call.name);
  const isOfModule =
    call.form !== 'super' &&
    !isInherited &&
    traced.length > 0 &&
    traced.every((name) => !/\(\)|\[\]/.test(name) && !library.isEnvironment(ownerOf(name)));
  const isSink = names.some((name) => library.sinksOf(name).length);
  const isMethod = call.receiver !== INERT && !isOfModule && !isSink;
  const hasNoObject = (name: string): boolean =>
    IS_MODULE_OR_CLASS.test(ownerOf(name)) || (!!library.table.importsByLinker && library.isSelfContained(name));
  const isPlainFunction = isOfModule && traced.every(hasNoObject) && !KEEPING.test(call.name);
  return {
    call,
    names,
    mayKeep: (!isSink || names.some(library.isView)) && !isPlainFunction,
    object: isOfModule ? INERT : call.receiver,
    behaviour: byName ?? (isMethod ? library.methodBehaviour(call.name) : undefined),
  };
}

const ownerOf = (name: string): string => name.slice(0, name.lastIndexOf('.'));

export function labelOf({ call, names }: OutsideCall): string {
  const name = names.find((each) => each && !each.startsWith('?') && each.endsWith(call.name)) ?? call.name;
  return name ? `\`${name}\`` : 'a call';
}

/** Whether the value is a method such as `push`, taken from its collection. */
export function addsToItsObject(unit: Unit, method: Value): boolean {
  return unit.makersOf(method).some((maker) => {
    const behaviour =
      maker.kind === 'load' && !unit.targetsAt(maker.at).length && unit.library.methodBehaviour(maker.name);
    return behaviour === 'adds' || behaviour === 'extends';
  });
}
