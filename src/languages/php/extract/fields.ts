import { groupBy } from '../../../common/collections';
import {
  anyOf,
  asText,
  declared,
  member,
  special,
  textOf,
  UNKNOWN_VALUE,
  UNLESS_REPLACED,
} from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { Hidden, Operator, Provided, split } from '../names';
import type { Enclosing } from './classes';
import type { Doc } from './doc-comments';
import type { Extractor } from './extractor';
import { headerStart, modifierFlags, variableIn } from './syntax';
import { isOpenType } from './types';

/** An assignment to a property of `$this`, or of the class itself. */
export interface PropertyWrite {
  name: string;
  value: Expression;
  node: SyntaxNode;
}

const SHOWN_LENGTH = 140;
/** A method can have the name of a property, and then keeps the plain id. */
const SUFFIX = '~field';

/** The written name of the property that a node accesses, and whether that is of `$this` or of the class itself. */
function propertyIn(node: SyntaxNode): { name: string | undefined; isOwn: boolean } {
  const [name, scope] = [node.child('name'), node.child('scope')];
  return {
    name: scope ? variableIn(name) : name?.type === 'name' ? name.text : undefined,
    isOwn: variableIn(node.child('object')) === 'this' || /^(?:self|static)$/i.test(scope?.text ?? ''),
  };
}

/** Properties, constants and the cases of enums. */
export class Fields {
  constructor(private readonly x: Extractor) {}

  /** One statement's properties or constants, in a class or outside one. */
  all(node: SyntaxNode, doc: Doc): void {
    const { facts, types, attributes, expressions, functions } = this.x;
    const elements = node.children.filter(({ type }) => type === 'property_element' || type === 'const_element');
    const fields = elements.map((element) => this.declare(node, element, elements.length === 1 ? node : element));
    const type = facts.sharedBy(
      fields.map(({ symbol }) => symbol!),
      () => {
        attributes.of(node, doc, ...fields);
        facts.markAnnotated(...fields);
        return types.combined([...types.ofVariables(doc, /^var$/).values()][0], node.child('type'));
      },
    );
    fields.forEach((field, index) =>
      facts.within(facts.scope, field.symbol, () => {
        const written = elements[index]!.children[1];
        const value = written && expressions.of(written);
        field.type = type;
        if (value?.kind !== 'nothing') field[type || !(field.flags & Flag.Constant) ? 'initializer' : 'value'] = value;
        functions.hooks(node, field);
      }),
    );
  }

  private declare(statement: SyntaxNode, element: SyntaxNode, span: SyntaxNode): Declaration {
    const { facts, namespaces } = this.x;
    const [written = element, value] = element.children;
    const name = written.children[0] ?? written;
    const isMember = facts.scope.kind === 'members';
    const constancy = element.type === 'const_element' ? Flag.Constant | (isMember ? Flag.Static : 0) : 0;
    const flags = Flag.Value | constancy | modifierFlags(statement);
    const field = isMember
      ? facts.declare('variable', name.text, flags)
      : namespaces.declare('constant', name.text, flags);
    const hooks = statement.find('property_hook_list');
    const bodyStart = (value ?? hooks)?.start ?? span.end;
    facts.define(field, {
      kind: !isMember ? 'variable' : hooks ? 'property' : 'field',
      name: name.text,
      at: name.start,
      span,
      bodyStart,
      shown: {
        start: headerStart(statement),
        end: element.end - statement.start > SHOWN_LENGTH ? bodyStart : element.end,
      },
      suffix: isMember ? SUFFIX : undefined,
      flags: (flags & Flag.Static ? SymbolFlag.Static : 0) | (value && isMember ? SymbolFlag.HasValue : 0),
    });
    return field;
  }

  /** The constant of `define('NAME', value)`. `visit` gives its value. */
  defined(qualified: string, name: SyntaxNode, call: SyntaxNode, visit: () => Expression): void {
    const { facts, namespaces } = this.x;
    const [namespace, last] = split(qualified);
    const constant = namespaces.declare('constant', last, Flag.Value | Flag.Constant, namespace);
    const symbol = facts.define(constant, {
      kind: 'variable',
      name: last,
      parent: facts.file.symbols[0],
      at: name.end - 1 - last.length,
      span: call,
      bodyStart: name.end,
    });
    constant.value = facts.sharedBy(facts.owner.parent ? [symbol, facts.owner] : [symbol], visit);
  }

  enumCase(node: SyntaxNode, doc: Doc): void {
    const { facts, expressions, attributes, enclosing } = this.x;
    const [name, value] = [node.child('name') ?? node, node.child('value')];
    const constant = facts.declare('variable', name.text, Flag.Value | Flag.Static | Flag.Constant);
    constant.type = declared(enclosing!.declaration);
    const symbol = facts.define(constant, {
      kind: 'field',
      at: name.start,
      span: node,
      bodyStart: name.end,
      shown: { start: headerStart(node), end: name.end },
      suffix: SUFFIX,
      flags: SymbolFlag.Static,
    });
    facts.within(facts.scope, symbol, () => {
      attributes.of(node, doc, constant);
      constant.initializer = value && expressions.of(value);
    });
  }

  /** The property that a constructor's parameter declares. */
  promoted(node: SyntaxNode, parameter: Declaration): Declaration | undefined {
    const { facts, enclosing, functions } = this.x;
    if (!enclosing) return undefined;
    const owner = enclosing.declaration;
    const field = facts.declare('variable', parameter.name, Flag.Value | modifierFlags(node), owner.members);
    const at = node.child('name')?.start ?? node.start;
    const hooks = node.find('property_hook_list');
    const symbol = facts.define(field, {
      kind: hooks ? 'property' : 'field',
      parent: facts.owner.parent,
      at: at + 1,
      span: node,
      bodyStart: hooks?.start,
      shown: { start: headerStart(node), end: hooks?.start ?? node.end },
      suffix: SUFFIX,
    });
    facts.refer('write', member({ kind: 'self', owner, isStatic: false }, field.name), at + 1);
    field.value = declared(parameter);
    facts.within(facts.scope, symbol, () => functions.hooks(node, field));
    return field;
  }

  /** Notes an assignment, if its target is a property. Only the value of the visited class's own property is kept. */
  noteWrite(target: SyntaxNode, value: Expression): void {
    const { facts, enclosing } = this.x;
    const { name, isOwn } = propertyIn(target);
    if (!name) return;
    if (isOwn) enclosing?.writes.push({ name, value, node: target.child('name')! });
    if (value.kind !== 'nothing')
      facts.file.provides.push(Provided.writer(name, isOwn ? enclosing?.declaration.name : undefined));
  }

  /** Notes that a property is passed to a parameter, which assigns to it if some file provides `takerKey`. */
  notePassed(target: SyntaxNode, takerKey: string): void {
    const { facts, enclosing } = this.x;
    const { name, isOwn } = propertyIn(target);
    if (!name) return;
    const ownClass = isOwn ? enclosing?.declaration.name : undefined;
    const { scope, provides } = facts.file;
    const hidden = Hidden.passed(name, ownClass);
    if (scope.names.get(hidden)?.some(({ value }) => textOf(value) === takerKey)) return;
    facts.declare('variable', hidden, Flag.Value, scope).value = asText(takerKey);
    provides.push(Provided.passer(name, ownClass));
  }

  /**
   * A property without a type holds what its class assigns to it. An assignment declares a property only in a class
   * that can get it from nowhere else.
   */
  finish({ declaration, writes, isTrait }: Enclosing): void {
    const { facts } = this.x;
    const { names } = declaration.members!;
    const inherits = declaration.bases!.some(({ relation }) => relation === 'extends');
    const byName = groupBy(writes, ({ name }) => name);
    for (const [name, [first]] of inherits || isTrait || names.has('__set') || !declaration.symbol ? [] : byName) {
      if (names.get(name)?.some(({ kind }) => kind === 'variable')) continue;
      const field = facts.declare('variable', name, Flag.Value | Flag.Assigned);
      const span = first!.node.parent!;
      facts.define(field, { kind: 'field', at: first!.node.start, span, suffix: SUFFIX, flags: SymbolFlag.Assigned });
    }
    for (const field of [...names.values()].flat()) {
      if (!field.symbol || field.kind !== 'variable' || field.flags & Flag.Constant) continue;
      const values = [field.value ?? field.initializer ?? [], byName.get(field.name)?.map(({ value }) => value) ?? []];
      const assigned = anyOf(values.flat());
      if (field.type && !(isOpenType(field.type) && field.type.kind !== 'name')) continue;
      const known = anyOf([assigned, ...(field.type ? [field.type] : [])]);
      const own = assigned.kind === 'nothing' ? UNKNOWN_VALUE : special(UNLESS_REPLACED, known, declared(field));
      field.type = undefined;
      field.value = inherits ? special(Operator.inherited, declared(field), own) : own;
    }
  }
}
