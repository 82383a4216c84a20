import { declared, member, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression, Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { associated } from '../keys';
import { isCapitalized, lastNameOf, nameOf } from './syntax';

/** Where a path stands. What comes before a `::` is always a type or a module. */
type Use = 'value' | 'type' | 'import';

/** Paths such as `a::B::<T>::c`, as chains of members. */
export class Paths {
  constructor(private readonly x: Extractor) {}

  /** Refers to the qualifiers, and leaves the last name to the caller. `prefix` is that of a `use` list. */
  of(node: SyntaxNode, use: Use, prefix?: Expression): Expression {
    const { types } = this.x;
    switch (node.type) {
      case 'scoped_identifier':
      case 'scoped_type_identifier':
        return this.scoped(node, use, prefix);
      case 'generic_type':
      case 'generic_type_with_turbofish': {
        const base = node.child('type');
        return base ? types.apply(this.of(base, 'type'), node.child('type_arguments')) : UNKNOWN_VALUE;
      }
      case 'bracketed_type': {
        const inner = node.children[0];
        if (inner?.type !== 'qualified_type') return types.of(inner);
        return special('as', types.of(inner.child('type')), types.of(inner.child('alias')));
      }
      default:
        return node.parts.length ? UNKNOWN_VALUE : prefix ? this.step(prefix, nameOf(node)) : this.head(nameOf(node));
    }
  }

  head(name: string): Expression {
    const { facts, frame } = this.x;
    switch (name) {
      case 'Self':
        return frame.selfType ?? UNKNOWN_VALUE;
      case 'crate':
      case '$crate':
        return facts.module('crate');
      case 'self':
        return this.module(0);
      case 'super':
        return this.module(1);
      default:
        return name.startsWith('$') ? UNKNOWN_VALUE : facts.plainName(name);
    }
  }

  step(path: Expression, name: string): Expression {
    if (name !== 'super') return member(this.qualifier(path), name);
    if (path.kind === 'module') return this.x.facts.module(`${path.specifier}::super`.replace(/^self::/, ''));
    const { modules } = this.x.frame;
    return path.kind === 'declared' ? this.module(modules.length - modules.indexOf(path.declaration)) : UNKNOWN_VALUE;
  }

  /** A path as it is read before `::`, where a function of the same name does not hide it. */
  qualifier(path: Expression): Expression {
    if (path.kind === 'module') return path;
    const meaning = special('path', path);
    return path.kind === 'name' || path.kind === 'member' ? { ...path, narrowed: meaning } : meaning;
  }

  /** What an import goes through: the module, and not a function of the same name. */
  imported(path: Expression): Expression {
    return path.kind === 'module' ? path : special('path', path);
  }

  /** A path in a string that starts at `at`. */
  inText(text: string, at: number): void {
    this.x.facts.refer('value', this.ofText(text), at + text.lastIndexOf(':') + 1);
  }

  ofText(text: string): Expression {
    const [first, ...rest] = text.split('::');
    return rest.reduce((object, name) => this.step(object, name), this.head(first!));
  }

  private typeParameter(name: string): boolean {
    for (let scope: Scope | undefined = this.x.facts.scope; scope?.kind === 'local'; scope = scope.parent) {
      if (scope.names.get(name)?.[0]?.kind === 'typeParameter') return true;
    }
    return false;
  }

  private scoped(node: SyntaxNode, use: Use, prefix: Expression | undefined): Expression {
    const { facts } = this.x;
    const [before, last] = [node.child('path'), node.child('name')];
    if (!last) return UNKNOWN_VALUE;
    const name = nameOf(last);
    if (!before) return special('outer', facts.plainName(name));
    const object = this.of(before, use === 'import' ? use : 'type', prefix);
    const { text, start } = lastNameOf(before);
    const isOpenType = text === 'Self' || before.type === 'bracketed_type' || this.typeParameter(before.text);
    const isType = isOpenType || isCapitalized(text);
    if (isType && before.type !== 'bracketed_type' && use !== 'import' && !isOpenType)
      facts.refer('type', object, start);
    // Of the modules in a path, only the last is imported: the module that holds the first item.
    else if (!isType && (isCapitalized(name) || node.field !== 'path'))
      facts.refer('import', this.imported(object), start);
    // In an expression `Self::Empty` is a variant, even before braces.
    const isAssociated = node.field === 'path' || (use === 'type' && !node.parent?.type.startsWith('struct_'));
    // Several blocks may give a type an associated type of this name, and `Self::Output` means this block's.
    const own =
      isAssociated && text === 'Self' ? this.x.frame.holder?.members?.names.get(associated(name))?.[0] : undefined;
    if (own?.kind === 'typeAlias' && own.type && !own.typeParameters) return { kind: 'typeOf', value: typed(own.type) };
    if (isAssociated && use !== 'import' && (isOpenType || object.kind === 'index' || object.kind === 'typeOf'))
      return { kind: 'index', object, key: { kind: 'text', text: associated(name) } };
    return this.step(object, name);
  }

  /** The module so many levels above the current one. */
  private module(levels: number): Expression {
    const { facts, frame } = this.x;
    const inline = frame.modules[frame.modules.length - 1 - levels];
    return inline ? declared(inline) : facts.module(levels > frame.modules.length ? 'super' : 'self');
  }
}
