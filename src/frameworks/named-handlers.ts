// Handlers that are methods, and that are named in data (`namedHandlers`): `[Orders::class, 'show']`, `'Orders@show'`, or a
// class alone. A container makes the instance, so the class's constructor runs for each of them.
import { Flag, type Declaration, type Expression } from '../facts/facts';
import { nodeOf } from '../linker/edges/edge-list';
import { declarationsOf } from '../linker/inference/names';
import { optionsOf } from '../linker/inference/types';
import { membersOf } from './classes';
import type { Handler } from './handlers';
import { wholeTexts, type Reader } from './selectors';

/** What the blocks around a route say of the handlers that it names. */
export interface Surroundings {
  controllers: readonly Expression[];
  /** The outermost comes first. */
  namespaces: readonly string[];
}

const NO_SURROUNDINGS: Surroundings = { controllers: [], namespaces: [] };

/** Empty unless the value names a method of the workspace. */
export function namedHandlersOf(value: Expression, reader: Reader, around = NO_SURROUNDINGS): Handler[] {
  const { namedHandlers } = reader.model.framework;
  if (!namedHandlers) return [];
  const { separator, defaultMember } = namedHandlers;
  const textsOf = (each: Expression): string[] => wholeTexts(reader.literals.textsOf(each));
  const methodsOf = (owners: readonly Expression[], name: string): Handler[] =>
    owners.flatMap((owner) => classesNamedBy(owner, reader, around)).flatMap((shape) => methodOf(shape, name, reader));

  const [first, second, third] = reader.literals.itemsOf(value);
  if (first && second && !third) return textsOf(second).flatMap((name) => methodsOf([first], name));
  const ofClass = methodsOf([value], defaultMember);
  if (ofClass.length) return ofClass;
  return textsOf(value).flatMap((text) => {
    const [owner = '', name] = text.split(separator);
    return name ? methodsOf([{ kind: 'text', text: owner }], name) : methodsOf(around.controllers, text);
  });
}

/** The classes of the workspace that a class literal, an instance or a text stands for. */
export function classesNamedBy(value: Expression, reader: Reader, around = NO_SURROUNDINGS): Declaration[] {
  const { inference, literals, model } = reader;
  const isClass = (each: Declaration): boolean => each.kind === 'class' && !!nodeOf(each);
  const named = inference.rules.types.classNamedBy?.(value) ?? value;
  const written = declarationsOf(inference.names.resolve(named, Flag.Type).matches).filter(isClass);
  if (written.length) return written;
  const held = optionsOf(inference.values.of(value)).flatMap((type) => {
    const instance = inference.hierarchy.apparent(type.kind === 'class' ? type.instance : type);
    return instance.kind === 'instance' && isClass(instance.shape) ? instance.shape : [];
  });
  if (held.length) return held;

  const { namespaceSeparator, namespaces = [] } = model.framework.namedHandlers!;
  const classesAt = (parts: readonly string[]): Declaration[] => {
    const name = parts.flatMap((part) => part.split(namespaceSeparator).filter(Boolean)).join(namespaceSeparator);
    return declarationsOf(inference.rules.modules.namedByText?.(name, inference)?.matches ?? []).filter(isClass);
  };
  const starts = [around.namespaces, ...namespaces.map((outer) => [outer, ...around.namespaces]), []];
  return wholeTexts(literals.textsOf(value)).flatMap(
    (text) => starts.map((start) => classesAt([...start, text])).find(({ length }) => length) ?? [],
  );
}

/** The method of that name as a handler, if the class has one. */
export function methodOf(shape: Declaration, name: string, { inference, model }: Reader): Handler[] {
  const { hooks = [] } = model.framework.namedHandlers!;
  const methods = membersOf(shape, inference).filter(({ kind }) => kind === 'function');
  const declaration = methods.find((each) => each.name === name);
  const symbol = declaration && nodeOf(declaration);
  if (!symbol) return [];
  const around = methods.filter((each) => each.flags & Flag.Constructor || hooks.includes(each.name));
  return [{ symbol, declaration, owner: shape.symbol, runs: around.flatMap((each) => nodeOf(each)?.id ?? []) }];
}
