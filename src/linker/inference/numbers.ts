import type { Inference } from './inference';
import { Fit } from './assignability';
import { isBuiltin, UNKNOWN, type Type } from './types';

/** A language's primitive types, by the names of their prelude classes. */
export class Primitives {
  constructor(
    /** For each primitive, the primitives that it converts to without a cast, nearest first. */
    private readonly widenings: ReadonlyMap<string, readonly string[]>,
    /** The type that arithmetic on narrower operands gives, such as `int` for two bytes. */
    private readonly integer: string,
  ) {}

  nameOf(type: Type): string | undefined {
    return type.kind === 'instance' && isBuiltin(type.shape) && this.widenings.has(type.shape.name)
      ? type.shape.name
      : undefined;
  }

  fit(given: string, wanted: string): number {
    const distance = [given, ...this.widenings.get(given)!].indexOf(wanted);
    return distance < 0 ? Fit.No : Fit.Same - distance;
  }

  /** The type of arithmetic on these operands: the narrowest that holds them all. */
  promote(operands: readonly (string | undefined)[], { hierarchy }: Inference): Type {
    const holdsAll = (name: string): boolean =>
      operands.every((each) => each !== undefined && this.fit(each, name) !== Fit.No);
    const result =
      [this.integer, ...this.widenings.get(this.integer)!].find(holdsAll) ??
      operands.find((each) => each && holdsAll(each));
    return result ? hierarchy.builtin(result) : UNKNOWN;
  }
}
