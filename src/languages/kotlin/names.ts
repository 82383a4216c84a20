import { capitalized } from '../../common/strings';
import { Flag, type Declaration } from '../../facts/facts';

/** The key in `provides` of a top-level function, property or type alias. Classes have the JVM's keys. */
export const topLevelKey = (qualifiedName: string): string => `kotlin member ${qualifiedName}`;

/** The entry among a class's members that leads to its companion, whatever that is called. No name holds a space. */
export const COMPANION = 'companion object';
/** The field by which Java reaches an object. It has no symbol, and marks its class as an object. */
export const INSTANCE = 'INSTANCE';
/** The parameter that a lambda has if it lists none. */
export const IT = 'it';

/** `isOpen` has the accessors `isOpen` and `setOpen`, and `name` has `getName` and `setName`. */
export function accessorsOf(property: string): { getter: string; setter: string } {
  return /^is\P{Ll}/u.test(property)
    ? { getter: property, setter: `set${property.slice('is'.length)}` }
    : { getter: `get${capitalized(property)}`, setter: `set${capitalized(property)}` };
}

/** The first parameter of an extension function or property, which takes the object before the dot. */
export function receiverOf({ signature }: Declaration): Declaration | undefined {
  const first = signature?.parameters[0];
  return first && first.flags & Flag.Receiver ? first : undefined;
}
