import { anyOf, builtin, declared, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Reference, type Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { Builtin, Operator } from '../names';
import { tagsNamed, type Doc } from './doc-comments';
import { DocTypeReader } from './doc-types';
import type { Extractor } from './extractor';
import { isName, lastPartOf, nameIn } from './syntax';

/** Names that only a doc comment takes for a scalar. In code they would be classes. */
const DOC_SCALAR = /^(?:boolean|integer|double|numeric|number|scalar|resource)$|-/;

/** Whether a type says nothing of the objects that a value is or holds, as `mixed` and a bare `array` do. */
export function isOpenType(type: Expression | undefined): boolean {
  if (!type || type.kind === 'unknown') return true;
  if (type.kind === 'name') return /^(?:Traversable|Iterator|Generator)$/.test(type.name);
  return type.kind === 'builtin' && type.name === Builtin.array && type.args[0]?.kind === 'unknown';
}

/** Written types, from the code and from the tags of doc comments. */
export class Types {
  readonly string = builtin(Builtin.string);
  readonly scalar = builtin(Builtin.scalar);
  readonly array = builtin(Builtin.array, UNKNOWN_VALUE);
  private readonly keywords = new Map<string, Expression>([
    ['string', this.string],
    ['callable', builtin('Closure')],
    ...['array', 'iterable'].map((name) => [name, this.array] as const),
    ...['int', 'float', 'bool', 'true', 'false'].map((name) => [name, this.scalar] as const),
    ...['null', 'void', 'never'].map((name) => [name, NO_VALUE] as const),
    ...['mixed', 'object'].map((name) => [name, UNKNOWN_VALUE] as const),
  ]);

  constructor(private readonly x: Extractor) {}

  /** A type in the code. Each class in it becomes a reference. */
  of(node: SyntaxNode, role: Reference['role'] = 'type'): Expression {
    if (isName(node) || node.type === 'primitive_type' || node.type === 'bottom_type') {
      const type = this.named(nameIn(node), false);
      return type.kind === 'name' ? this.x.facts.refer(role, type, lastPartOf(node).start) : type;
    }
    const options = node.children.map((child) => this.of(child, role));
    return node.type === 'intersection_type' ? { kind: 'intersection', options } : anyOf(options);
  }

  named(written: string, isInDoc: boolean): Expression {
    const { enclosing, namespaces, facts } = this.x;
    const lower = written.toLowerCase();
    const keyword = this.keywords.get(lower);
    if (keyword) return keyword;
    if (lower === 'parent') return enclosing?.parent ?? UNKNOWN_VALUE;
    if (lower === 'self' || lower === 'static' || lower === '$this') {
      if (!enclosing) return UNKNOWN_VALUE;
      const owner = enclosing.declaration;
      // In a trait, `self` is whichever class uses it.
      return lower === 'self' && !enclosing.isTrait ? declared(owner) : { kind: 'self', owner, isStatic: false };
    }
    if (isInDoc && this.isTypeVariable(written)) return facts.plainName(written);
    if (isInDoc && DOC_SCALAR.test(written)) return written.endsWith('-string') ? this.string : this.scalar;
    return namespaces.reference('class', written);
  }

  /** The type of a declaration that may have one in its doc comment and one in the code. */
  combined(documented: Expression | undefined, node: SyntaxNode | undefined): Expression | undefined {
    const native = node && this.of(node);
    if (!documented || !native) return documented ?? native;
    if (isOpenType(documented) || isSameName(documented, native)) return native;
    return isOpenType(native) || native.kind === 'builtin'
      ? documented
      : special(Operator.documented, documented, native);
  }

  /** The type that starts the first tag of this name. */
  inTag(doc: Doc, name: RegExp): Expression | undefined {
    const [tag] = tagsNamed(doc, name);
    return tag && new DocTypeReader(this.x, tag.text).type();
  }

  /** The types that tags such as `@param` and `@var` give to variables. A tag that names none has the empty key. */
  ofVariables(doc: Doc, name: RegExp): Map<string, Expression> {
    const types = new Map<string, Expression>();
    for (const { text } of tagsNamed(doc, name)) {
      const reader = new DocTypeReader(this.x, text);
      // Old code writes `@var $cart Cart`. After a `@param`'s name comes only its description.
      const first = /^\s*\$this\s*$/.test(text) ? undefined : reader.variable();
      if (first !== undefined && !name.test('var')) continue;
      const type = reader.type();
      const variable = first ?? reader.variable() ?? '';
      if (!types.has(variable)) types.set(variable, type);
    }
    return types;
  }

  /** Declares a comment's `@template` parameters and type aliases in the current scope, and returns the parameters. */
  declareTemplates(doc: Doc): Declaration[] | undefined {
    const { facts } = this.x;
    const parameters: Declaration[] = [];
    for (const tag of tagsNamed(doc, /^(?:template(?:-co(?:ntra)?variant)?|(?:import-)?type)$/)) {
      const reader = new DocTypeReader(this.x, tag.text);
      const name = reader.take(/\w+/y);
      if (!name || facts.scope.names.has(name)) continue;
      if (tag.name.startsWith('template')) {
        const parameter = facts.declare('typeParameter', name, Flag.Type);
        if (reader.take(/(?:of|as)\s/y)) parameter.type = reader.type();
        if (reader.take(/=/y)) parameter.value = reader.type();
        parameters.push(parameter);
      } else {
        reader.take(/=/y);
        const type = tag.name === 'type' ? reader.type() : UNKNOWN_VALUE;
        facts.declare('typeAlias', reader.take(/from\s+\S+\s+as\s+(\w+)/y) ?? name, Flag.Type).type = type;
      }
    }
    return parameters.length ? parameters : undefined;
  }

  private isTypeVariable(name: string): boolean {
    for (let scope: Scope | undefined = this.x.facts.scope; scope; scope = scope.parent) {
      if (scope.names.get(name)?.some(({ kind }) => kind === 'typeParameter' || kind === 'typeAlias')) return true;
    }
    return false;
  }
}

export function isSameName(a: Expression, b: Expression): boolean {
  return a.kind === 'name' && b.kind === 'name' && a.name === b.name && a.scope === b.scope;
}
