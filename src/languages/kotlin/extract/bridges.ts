// What Java sees of Kotlin's declarations. Each *bridge* is a declaration with the JVM's name and parameters, which shares
// the symbol of what is written. Kotlin's own lookups skip it (`Flag.Bridge`).
//
// | Written                               | Java sees                                             |
// | ------------------------------------- | ----------------------------------------------------- |
// | `var name`                            | `getName()` and `setName(value)`                      |
// | `fun Cart.total()`                    | `total(cart)`                                         |
// | The top level of `Carts.kt`           | The static members of the class `CartsKt`             |
// | `@JvmStatic` or a field, in companion | A static member of the class around it                |
// | `@JvmName("other")`                   | The same under that name                              |
//
// A property's accessors are also what overrides, or is overridden, in either language.
import { capitalized } from '../../../common/strings';
import type { FactsBuilder } from '../../../facts/builder';
import { declared, NO_VALUE } from '../../../facts/expressions';
import { Flag, type Annotation, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { accessorsOf, COMPANION, receiverOf } from '../names';

const VISIBILITY = Flag.Private | Flag.Protected;

function annotationsNamed(name: string, annotations: readonly Annotation[] = []): Annotation[] {
  return annotations.filter(({ call: { callee } }) => 'name' in callee && callee.name === name);
}

function jvmName(annotations: readonly Annotation[] | undefined): string | undefined {
  const name = annotationsNamed('JvmName', annotations)[0]?.call.args[0];
  return isPlainString(name) ? name.text : undefined;
}

/** The annotations of a property's accessors, wherever they are written. Without a setter, the property is read-only. */
export interface Accessors {
  getter: readonly Annotation[];
  setter: readonly Annotation[] | undefined;
  /** It is `const` or `lateinit`, which makes its field visible. */
  showsField: boolean;
}

export class Bridges {
  private facadeClass: Declaration | undefined;

  constructor(private readonly facts: FactsBuilder) {}

  ofFunction(written: Declaration): void {
    const name = jvmName(written.annotations) ?? written.name;
    const isAsWritten = name === written.name && !receiverOf(written);
    for (const scope of this.homesOf(written, this.isStatic(written))) {
      if (scope !== written.scope || !isAsWritten)
        this.method(name, written, scope, this.parametersOf(written), written.type);
    }
  }

  ofProperty(written: Declaration, { getter, setter, showsField }: Accessors): void {
    const isField = annotationsNamed('JvmField', written.annotations).length > 0;
    const type: Expression = written.type ?? { kind: 'typeOf', value: declared(written) };
    for (const scope of this.homesOf(written, isField || showsField)) {
      if (scope === written.scope || !(isField || showsField)) continue;
      const flags = Flag.Value | Flag.Static | Flag.Bridge | (written.flags & (Flag.Constant | VISIBILITY));
      const field = this.facts.declare('variable', written.name, flags, scope);
      Object.assign(field, { symbol: written.symbol, type, initializer: declared(written) });
    }
    const names = accessorsOf(written.name);
    const parameters = this.parametersOf(written);
    for (const scope of this.homesOf(written, this.isStatic(written))) {
      this.method(jvmName(getter) ?? names.getter, written, scope, parameters, type);
      if (!setter) continue;
      const value = Object.assign(this.facts.declare('parameter', '', Flag.Value, scope), { type });
      this.method(jvmName(setter) ?? names.setter, written, scope, [...parameters, value], NO_VALUE);
    }
  }

  /** Names the class of the file's top-level functions and properties, if it has any. */
  facade(annotations: readonly Annotation[]): void {
    const { facadeClass, facts } = this;
    if (!facadeClass) return;
    const stem = facts.file.symbols[0]!.name.replace(/\.kt$/, '').replace(/[^\p{L}\p{N}_]/gu, '_');
    facadeClass.name = jvmName(annotations) ?? `${capitalized(stem)}Kt`;
    if (annotationsNamed('JvmMultifileClass', annotations).length) facadeClass.flags |= Flag.Partial;
    const { names } = facts.file.scope;
    names.set(facadeClass.name, [...(names.get(facadeClass.name) ?? []), facadeClass]);
  }

  private isStatic({ annotations }: Declaration): boolean {
    return annotationsNamed('JvmStatic', annotations).length > 0;
  }

  /** The scopes in which Java finds a declaration. A prelude's and a private or local one have none. */
  private homesOf({ scope, flags }: Declaration, isStatic: boolean): Scope[] {
    const { facts } = this;
    if (flags & Flag.Private || scope.kind === 'local' || facts.file.path.startsWith('<')) return [];
    if (scope.kind === 'file') {
      this.facadeClass ??= facts.declare('class', '', Flag.Type | Flag.Value | Flag.Final | Flag.Bridge, scope);
      return [(this.facadeClass.members ??= facts.newScope('members', this.facadeClass, scope))];
    }
    const outer = scope.owner!.scope;
    const companion = outer.names.get(COMPANION)?.[0]?.value;
    return isStatic && companion?.kind === 'declared' && companion.declaration === scope.owner
      ? [scope, outer]
      : [scope];
  }

  /** To Java, the receiver of an extension is an argument like any other. */
  private parametersOf({ signature }: Declaration): Declaration[] {
    return (
      signature?.parameters.map((each) => (each.flags & Flag.Receiver ? { ...each, flags: Flag.Value } : each)) ?? []
    );
  }

  private method(
    name: string,
    written: Declaration,
    scope: Scope,
    parameters: Declaration[],
    type: Expression | undefined,
  ): void {
    const { symbol, typeParameters, signature } = written;
    const flags =
      Flag.Method |
      Flag.Bridge |
      (written.flags & (VISIBILITY | Flag.Bodiless | Flag.Hides)) |
      (scope === written.scope ? 0 : Flag.Static);
    Object.assign(this.facts.declare('function', name, flags, scope), {
      symbol,
      type,
      typeParameters,
      signature: { parameters, returns: type ? undefined : signature?.returns, guard: undefined },
    });
  }
}
