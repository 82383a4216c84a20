// Which outside code a call, a base class or a decorator is, and whether a table describes it.
// A name is dotted, as in the tables. The empty name is outside code that could not be identified.
import type { GraphNode } from '../../../../graph/graph';
import { remember } from '../../../../common/collections';
import { superclassesOf } from '../../../symbols/relations';
import { INERT, type Call, type Value } from '../../../../facts/flow/ir';
import type { Behaviour } from '../../../../facts/flow/language';
import type { Library } from '../../program/library';
import type { Routine } from '../../program/unit';
import { addsToItsObject, outsideCallOf, type OutsideCall } from '../calls/outside-call';
import { fieldOf } from '../paths';
import type { Search } from '../search';
import type { ValueInContext, State } from '../state';
import { namesOf, only, type Origin, type OriginOf } from '../trace/origins';

/** Clients of services have methods with these names too: `session.add`, `cache.set`, `client.get`. */
const AMBIGUOUS: ReadonlySet<Behaviour | undefined> = new Set([undefined, 'adds', 'extends', 'takesByKey']);

/** The arguments of these are functions. */
const RUNNING: ReadonlySet<Behaviour | undefined> = new Set(['maps', 'chains']);

/**
 * Whether a method that is named like one of a collection or a text may be a request to a service, as `users.find(query)`
 * and `client.delete(url)` are. A request takes data, so a callback that hands the value on does not count.
 */
function mayBeRequest({ unit, value, path }: State, { call, behaviour }: OutsideCall): boolean {
  if (path.isLatent || RUNNING.has(behaviour) || !call.args.some((argument) => argument.value === value)) return false;
  if (addsToItsObject(unit, call.receiver)) return false;
  return (behaviour !== 'tests' && behaviour !== 'computes') || unit.library.has('mayBeRequest', call.name);
}

const isTraced = (name: string): boolean => name !== '' && !name.startsWith('?');

/** What a class statement names as its bases, or as its metaclass. */
export function originsOfBases(search: Search, type: GraphNode, role: 'base' | 'metaclass'): readonly Origin[] {
  const { program, tracer, root } = search;
  return remember(search.bases, `${role} ${type.slot}`, () => {
    const line = [type, ...superclassesOf(type).keys()];
    program.requireFilesOf(line);
    return line.flatMap(({ file, symbol }) => {
      const unit = program.unit(file.path);
      return (unit?.operationsAt(unit.offsetOf(symbol)) ?? []).flatMap((each) =>
        each.kind === 'call' && each.form === 'base' && each.name === role
          ? tracer.nearOrigins({ unit: unit!, value: each.callee, context: root })
          : [],
      );
    });
  });
}

/** The name of an outside base class that is not self-contained, and so may do anything with the class's instances. */
export function activeBaseOf(search: Search, type: GraphNode): string | undefined {
  const library = search.program.libraryOf(type.file.path);
  return library && namesOf(originsOfBases(search, type, 'base')).find((name) => !library.isSelfContained(name));
}

/** The outside decorators of a function, in a language whose lowering calls them on it. */
export function decoratorsOf({ tracer, root }: Search, { unit, decorated }: Routine): string[] {
  const names: string[] = [];
  const values = decorated === undefined ? [] : [decorated];
  for (const value of values) {
    for (const maker of unit.makersOf(value)) {
      if (maker.kind === 'copy') values.push(maker.from);
      else if (maker.kind === 'call') names.push(...namesOf(tracer.callees(unit, maker, root)));
    }
  }
  return names;
}

/** The outside code that handed a callback this parameter. */
function supplierNames({ tracer }: Search, { unit, call, context }: OriginOf<'supplied'>): string[] {
  const names = namesOf(tracer.callees(unit, call, context));
  return outsideCallOf(unit, call, names).behaviour ? [] : names;
}

/** The names of the outside objects that a value may be. A class of the workspace goes by its outside base. */
export function outsideNamesOf(search: Search, origins: readonly Origin[]): string[] {
  return [
    ...namesOf(origins),
    ...only(origins, 'supplied').flatMap((each) => supplierNames(search, each)),
    ...[...only(origins, 'instance'), ...only(origins, 'class')].flatMap(
      ({ symbol }) => activeBaseOf(search, symbol) ?? [],
    ),
  ];
}

/** The first name that no table describes. An identified name is preferred to the empty name. */
export function firstUndescribed(library: Library, names: readonly string[]): string | undefined {
  const open = names.filter((name) => !library.isDescribed(name));
  return open.find(isTraced) ?? (open.includes('') ? '' : undefined);
}

/** The name of an outside object that the value may be, and that no table describes. */
export function undescribedObject(search: Search, valueRef: ValueInContext): string | undefined {
  return firstUndescribed(valueRef.unit.library, outsideNamesOf(search, search.tracer.nearOrigins(valueRef)));
}

/** The name of the callee, if it may be outside code that no table describes. */
export function undescribedCallee(search: Search, state: State, outsideCall: OutsideCall): string | undefined {
  const { unit, context } = state;
  const { library } = unit;
  const { call, names, behaviour } = outsideCall;
  if (names.some((name) => library.sinksOf(name).length && !library.isSaver(name))) return undefined;
  const callees = search.tracer.callees(unit, call, context);
  const known = [
    ...names.filter(isTraced),
    ...only(callees, 'supplied').flatMap((each) => supplierNames(search, each)),
  ];
  const name = firstUndescribed(library, known);
  const isAmbiguous = AMBIGUOUS.has(behaviour) || mayBeRequest(state, outsideCall);
  if (name !== undefined) return outsideCall.object === INERT || isAmbiguous ? name : undefined;
  const isOpen = !callees.length || names.includes('') || only(callees, 'unknown').length > 0;
  if (call.form === 'super') return ofOwnBase(search, state, call);
  if (!isOpen || !isAmbiguous) return undefined;
  if (call.receiver === INERT) return names.includes('') ? '' : undefined;
  return ofReceiver(search, state, call, call.receiver);
}

function ofOwnBase(search: Search, { unit }: State, { at }: Call): string | undefined {
  const type = unit.holderAt(at).parent;
  return type && activeBaseOf(search, type);
}

function ofReceiver(search: Search, state: State, call: Call, receiver: Value): string | undefined {
  const { unit, context, value, path } = state;
  const { meanings } = search.program;
  if (meanings.isBuiltin(unit.path, call.at)) return undefined;
  const owner = receiver === value ? fieldOf(path)?.parent : undefined;
  if (owner) return activeBaseOf(search, owner);
  const origins = search.tracer.origins({ unit, value: receiver, context });
  const name = firstUndescribed(unit.library, outsideNamesOf(search, origins));
  if (name !== undefined) return name && `${name}.${call.name}`;
  const isUntraced = origins.every(({ kind }) => kind === 'unknown' || kind === 'symbol' || kind === 'supplied');
  // A receiver that holds the value is taken for a built-in collection, unless its declared type is from outside.
  return isUntraced && (receiver !== value || meanings.isOutside(unit.path, call.at)) ? '' : undefined;
}
