// Keys that are classes (`byClass`), and the action `autowires`, which asks for such keys.
import { lastNameOf, typed } from '../../facts/expressions';
import { Flag, type Declaration, type Expression, type SymbolFacts } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import { nodeOf } from '../../linker/edges/edge-list';
import { isBuiltin, optionsOf, type Type } from '../../linker/inference/types';
import { namedBy } from '../declarations';
import { lastName } from '../patterns';
import type { Reader } from '../selectors';
import { UNKNOWN_KEY, type Key } from './rows';

/** The outside generic types by which a container gives what it has of their argument. */
const GIVES_ARGUMENT = /(Provider|Factory|Instance|Lazy)$/;

/** The class that a value is, or is an instance of. An outside class is known by its last name. */
export function classKeysOf(written: Expression, reader: Reader): Key[] {
  const { values, hierarchy } = reader.inference;
  const variable = namedBy(written, reader.inference);
  const isLocalConstant = variable?.scope.kind === 'local' && variable.flags & Flag.Constant;
  const held = isLocalConstant ? (variable.initializer ?? variable.value) : undefined;
  const value = held && isConstruction(held) ? held : written;
  return optionsOf(values.of(value)).flatMap((type): Key | [] => {
    if (type.kind === 'nothing') return [];
    const instance = hierarchy.apparent(type.kind === 'class' ? type.instance : type);
    const key = keyOf(instance, value, reader);
    const isFinal = instance.kind === 'instance' && instance.shape.flags & Flag.Final;
    return key === UNKNOWN_KEY || isFinal || isConstruction(value) ? key : { ...key, orSubclass: true };
  });
}

const isConstruction = (value: Expression): boolean => value.kind === 'call' && value.form === 'new';

function keyOf(type: Type, value: Expression, { inference, paths }: Reader): Key {
  const { hierarchy, rules } = inference;
  if (type.kind === 'instance' && type.shape.name !== rules.vocabulary.outside) {
    const { shape } = type;
    if (isBuiltin(shape))
      return shape.name === rules.vocabulary.root ? UNKNOWN_KEY : { kind: 'outside', name: shape.name };
    const supertypes = hierarchy
      .orderOf(shape)
      .flatMap((each) => (each.kind === 'instance' && each.shape.name !== rules.vocabulary.outside ? each.shape : []))
      .map((each) => nodeOf(each)?.id ?? each.name);
    const [name = '', ...bases] = new Set([...supertypes, ...paths.ofBases(shape).map(lastName)]);
    return { kind: 'symbol', name, bases, ...(shape.flags & Flag.Interface && { isInterface: true }) };
  }
  // A library may have constants for the names of its events.
  if (value.kind === 'member' && /^[A-Z_]+$/.test(value.name) && paths.of(value).length)
    return { kind: 'outside', name: `${lastNameOf(value.object)}::${value.name}` };
  // By convention, the result of a call whose name has no capital is no instance of a class of that name.
  const names = paths.of(value).map((path) => lastName(path).replace(/\(\)$/, ''));
  const name = names.find((each) => /^\p{Lu}\w*\p{Ll}\w*$/u.test(each));
  return name ? { kind: 'outside', name } : UNKNOWN_KEY;
}

interface Dependency {
  /** The symbols that get it. */
  receivers: SymbolFacts[];
  keys: Key[];
}

/** What a container gives a field, the parameters of a function, or a class when it constructs that. */
export function dependenciesOf(declaration: Declaration, reader: Reader): Dependency[] {
  const { kind, members, scope, signature } = declaration;
  if (kind === 'class') {
    const all = declarationsIn(members!);
    const constructors = all.filter(({ flags }) => flags & Flag.Constructor);
    // A constant field that nothing is seen to set gets its value from a generated constructor.
    const isUnset = ({ kind, flags, initializer }: Declaration): boolean =>
      kind === 'variable' && (flags & (Flag.Constant | Flag.Static)) === Flag.Constant && !initializer;
    const injected = [...(constructors.length === 1 ? constructors : []), ...all.filter(isUnset)];
    return injected.flatMap((each) => dependenciesOf(each, reader));
  }
  const fields = declarationsIn(scope).filter((each) => each.kind === 'variable');
  return (signature?.parameters ?? [declaration]).flatMap(({ type, name }) => {
    const keys = typesAskedBy(type, reader).flatMap((each) => classKeysOf(typed(each), reader));
    // The methods that use a parameter's value name only the field that keeps it.
    const keeper = signature && fields.find((field) => field.name === name);
    const receivers = [declaration, keeper].flatMap((each) => each?.symbol ?? []);
    const known = keys.filter((key) => key !== UNKNOWN_KEY);
    return known.length ? { receivers, keys: known } : [];
  });
}

/** A collection or an array asks for the class of its items. No other type of the prelude asks for anything. */
function typesAskedBy(type: Expression | undefined, reader: Reader): Expression[] {
  if (!type) return [];
  const args = type.kind === 'applied' || type.kind === 'builtin' ? type.args : [];
  const meant = reader.inference.written.of(type);
  const isOutsideGeneric = meant.kind === 'instance' && meant.shape.name === reader.inference.rules.vocabulary.outside;
  const isOfPrelude = meant.kind === 'instance' && isBuiltin(meant.shape) && !isOutsideGeneric;
  const givesArgument = type.kind === 'applied' && GIVES_ARGUMENT.test(lastNameOf(type.base));
  const inner = isOfPrelude || givesArgument ? args.flatMap((each) => typesAskedBy(each, reader)) : [];
  return isOfPrelude ? inner : [type, ...inner];
}
