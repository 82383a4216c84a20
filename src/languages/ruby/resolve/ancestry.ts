// The order in which Ruby searches for a method, which `Module#ancestors` prints.
//
// For an instance it is the prepended modules, the class, the included modules, and then the same for the superclass.
// Among modules the last comes first, and one that is in the order already is not added again. For the class itself it
// is its own class methods, the modules that it extends, and then the same for the superclass.
import type { Declaration, Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { EXAMPLE_HELPERS, Hidden, isModule, nameIn, Provided } from '../names';
import type { Constant, Constants, Lookup } from './constants';

export interface Ancestor {
  /** Outside and unknown bases keep their place, so that a failed search can tell that the method may be there. */
  constant: Lookup;
  /** Its class methods are meant. */
  isStatic: boolean;
}

/** A module that more files prepend or extend is not followed to them. */
const MAX_USERS = 32;

export class Ancestry {
  private readonly instanceOrders = new Map<Declaration | undefined, Ancestor[]>();
  private readonly classOrders = new Map<Declaration | undefined, Ancestor[]>();

  constructor(
    private readonly inference: Inference,
    private readonly constants: Constants,
  ) {}

  /** The order is filled in as Ruby fills it, so a mixin's name is looked up among the ancestors before it. */
  ofInstances(constant: Lookup): readonly Ancestor[] {
    const own = { constant, isStatic: false };
    if (typeof constant === 'string' || !constant.parts.length) return [own];
    const known = this.instanceOrders.get(constant.parts[0]);
    if (known) return known;
    const order: Ancestor[] = [own];
    this.instanceOrders.set(constant.parts[0], order);
    for (const base of this.superclassesOf(constant)) order.push(...this.ofInstances(base));
    for (const module of this.valuesOf(constant, Hidden.include)) insert(order, 1, this.ofModule(module));
    for (const module of this.valuesOf(constant, Hidden.prepend)) insert(order, 0, this.ofModule(module));
    return order;
  }

  ofClass(constant: Lookup): readonly Ancestor[] {
    const own = { constant, isStatic: true };
    if (typeof constant === 'string' || !constant.parts.length) return [own];
    const known = this.classOrders.get(constant.parts[0]);
    if (known) return known;
    const order: Ancestor[] = [own];
    this.classOrders.set(constant.parts[0], order);
    const superclasses = this.superclassesOf(constant);
    for (const base of superclasses) order.push(...this.ofClass(base));
    const inherited = superclasses.flatMap((base) => this.ofInstances(base));
    for (const ancestor of this.ofInstances(constant).toReversed()) {
      if (inherited.some((other) => isSame(ancestor, other))) continue;
      // An outside module may give its includers class methods too.
      if (typeof ancestor.constant === 'string') order.push(ancestor);
      else for (const lent of this.valuesOf(ancestor.constant, Hidden.lends)) insert(order, 1, this.ofLent(lent));
    }
    for (const module of this.valuesOf(constant, Hidden.extend)) insert(order, 1, this.ofModule(module));
    return order;
  }

  /** The orders of the classes that prepend or extend a module. The join of values knows only those that include it. */
  ordersWith(module: Constant): (readonly Ancestor[])[] {
    const { constants, inference } = this;
    const key = Provided.mixes(module.fullName.split('::').at(-1)!);
    if (!module.parts.some(isModule) || inference.project.providerPaths(key).length > MAX_USERS) return [];
    const users = constants.providers(key).flatMap((file) => {
      inference.project.wholeFacts(file.path);
      return [...new Set([...file.classes, ...[...file.scope.names.values()].flat()])].filter(({ members }) => members);
    });
    const isOwn = (value: Expression): boolean =>
      nameIn(value) !== undefined && isSameConstant(constants.classNamedBy(value), module);
    return users.flatMap((part) => {
      const user = constants.holding(part);
      return [
        ...(this.valuesOf(user, Hidden.prepend).some(isOwn) ? [this.ofInstances(user)] : []),
        ...(this.valuesOf(user, Hidden.extend).some(isOwn) ? [this.ofClass(user)] : []),
      ];
    });
  }

  /** The values of a hidden member in all parts of a class. */
  valuesOf({ parts }: Constant, name: string): Expression[] {
    const { names } = this.inference;
    return parts.flatMap(({ members }) => (members ? names.declared(members, name) : [])).map(({ value }) => value!);
  }

  /** There is one, unless namesakes that never run together extend different classes. */
  private superclassesOf(constant: Constant): Lookup[] {
    const bases = this.valuesOf(constant, Hidden.superclass).map((base) => this.constants.classNamedBy(base));
    return bases
      .map((base): Lookup => (base === 'absent' ? 'unknown' : base))
      .filter(
        (base, index) =>
          !isSameConstant(base, constant) && !bases.slice(0, index).some((other) => isSameConstant(base, other)),
      );
  }

  private ofModule(written: Expression): readonly Ancestor[] {
    const module = this.constants.classNamedBy(written);
    if (module === 'outside' && nameIn(written) === EXAMPLE_HELPERS) return [];
    return this.ofInstances(module === 'absent' ? 'unknown' : module);
  }

  /** A module lends another module, which it need not have, or its own class methods. */
  private ofLent(written: Expression): readonly Ancestor[] {
    const module = this.constants.classNamedBy(written);
    if (written.kind === 'self') return [{ constant: module, isStatic: true }];
    return typeof module === 'string' && written.kind === 'member' && written.object.kind === 'self'
      ? []
      : this.ofInstances(module);
  }
}

export function isSameConstant(a: Lookup, b: Lookup): boolean {
  return typeof a === 'object' && typeof b === 'object' && a.fullName === b.fullName && a.parts[0] === b.parts[0];
}

const isSame = (a: Ancestor, b: Ancestor): boolean =>
  a === b || (a.isStatic === b.isStatic && isSameConstant(a.constant, b.constant));

function insert(order: Ancestor[], position: number, added: readonly Ancestor[]): void {
  order.splice(position, 0, ...added.filter((each) => !order.some((other) => isSame(each, other))));
}
