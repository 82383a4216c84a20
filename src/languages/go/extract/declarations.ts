import {
  Flag,
  type Annotation,
  type Base,
  type Declaration,
  type Expression,
  type SymbolFacts,
} from '../../../facts/facts';
import { call, member, UNKNOWN_VALUE } from '../../../facts/expressions';
import { declarationsIn } from '../../../facts/scopes';
import { unescaped } from '../../../facts/string-syntax';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { ANY_USE, assertedFor, interfacesAround, interfacesWith } from '../names';
import { stringOf, typeNameOf } from './syntax';

interface Given {
  type: Expression | undefined;
  values: Expression[];
}

/** `type`, `var` and `const`, at the top of a file or in a function. */
export class Declarations {
  constructor(private readonly x: Extractor) {}

  all(node: SyntaxNode): void {
    const specs = (node.find('var_spec_list') ?? node).children;
    const isGroup = node.has('(') || node.has('var_spec_list');
    let repeated: Given | undefined;
    for (const spec of specs) {
      const span = isGroup ? spec : node;
      if (node.type === 'type_declaration') this.type(spec, span);
      else repeated = this.variables(spec, span, node.type === 'const_declaration' ? repeated : undefined);
    }
  }

  /** Visits one spec of a `var` or `const`. A constant without a value repeats the spec before it. */
  private variables(spec: SyntaxNode, span: SyntaxNode, earlier: Given | undefined): Given {
    const { facts, types, expressions, statements } = this.x;
    const [names, list] = [spec.all('name'), spec.child('value')];
    const read = (): Given =>
      !list && earlier
        ? earlier
        : {
            type: spec.child('type') && types.of(spec.child('type')),
            values: expressions.assigned(list, names.length),
          };
    if (facts.scope.kind === 'local') {
      const given = read();
      const { type, values } = given;
      statements.declare(names, type ? names.map(() => ({ kind: 'typed', type })) : values);
      declarationsIn(facts.scope).forEach((declaration) => {
        if (type && list) declaration.initializer = values[names.findIndex(({ text }) => text === declaration.name)];
      });
      return given;
    }
    const constancy = spec.type === 'const_spec' ? Flag.Constant : 0;
    const declarations = names.map(({ text }) =>
      facts.declare('variable', text === '_' ? '' : text, ANY_USE | constancy),
    );
    const symbols = declarations.flatMap((declaration, index): SymbolFacts[] =>
      declaration.name
        ? [facts.define(declaration, { kind: 'variable', at: names[index]!.start, span, bodyStart: list?.start })]
        : [],
    );
    facts.within(facts.scope, symbols[0], () => this.x.embeds.mentionBefore(spec));
    const given = facts.sharedBy(symbols, read);
    if (!symbols.length && given.type) {
      this.assertion(given.type, list);
      if (list) facts.write({ kind: 'typed', type: given.type }, given.values[0]!, list.start);
    }
    declarations.forEach((declaration, index) => {
      declaration.type = given.type ?? { kind: 'typeOf', value: given.values[index] ?? { kind: 'unknown' } };
      if (list || earlier) declaration.initializer = given.values[index];
    });
    return given;
  }

  /** `var _ io.Reader = (*Tape)(nil)`, or with `&Tape{}` or `new(Tape)`. */
  private assertion(asserted: Expression, value: SyntaxNode | undefined): void {
    const isTypeName = ({ type, text }: SyntaxNode): boolean => /^(type_)?identifier$/.test(type) && text !== 'new';
    const [name] = descendants(value, isTypeName);
    if (name) this.x.facts.declare('typeAlias', assertedFor(name.text), Flag.Type).type = asserted;
  }

  private type(spec: SyntaxNode, span: SyntaxNode): void {
    const { facts, types } = this.x;
    const [name, written] = [spec.child('name'), spec.child('type')];
    if (!name || !written) return;
    if (facts.scope.kind === 'local') facts.scope = facts.localScope();
    const isAlias = spec.type === 'type_alias';
    const isInterface = !isAlias && written.type === 'interface_type';
    const hasBody = isInterface || (!isAlias && written.type === 'struct_type');
    const flags = ANY_USE | (isInterface ? Flag.Interface : 0);
    const declaration = facts.declare(isAlias ? 'typeAlias' : 'class', name.text, flags);
    const symbol = facts.define(declaration, {
      kind: isAlias ? 'type' : isInterface ? 'interface' : 'class',
      at: name.start,
      span,
      bodyStart: hasBody ? (written.find('field_declaration_list') ?? written.find('{'))?.start : undefined,
    });
    if (!isAlias) facts.membersOf(declaration);
    facts.within(facts.localScope(), symbol, () => {
      declaration.typeParameters = types.parameters(spec.child('type_parameters'));
      // A named type that is neither a struct nor an interface keeps the type that it is defined from in `type`.
      if (hasBody) this.body(declaration, written);
      else declaration.type = types.of(written);
    });
    if (!isInterface) return;
    const [method] = declaration.members!.names.keys();
    const embedded = written.children.flatMap(({ children }) => typeNameOf(children[0])?.text ?? []);
    if (method) this.x.announce(interfacesWith(method), declaration);
    else for (const each of embedded) this.x.announce(interfacesAround(each), declaration);
  }

  /** The members of a struct or interface, named or not. What it embeds are its bases. */
  body(declaration: Declaration, node: SyntaxNode): void {
    const { facts, types, functions } = this.x;
    const members = facts.membersOf(declaration);
    const bases: Base[] = (declaration.bases = []);
    for (const child of (node.find('field_declaration_list') ?? node).children) {
      if (child.type === 'method_elem') functions.interfaceMethod(child, declaration);
      else if (child.child('name')) this.fields(child, declaration);
      else if (child.type === 'type_elem') {
        const [only, ...others] = child.children;
        const isEmbedded = !others.length && typeNameOf(only) !== undefined;
        if (isEmbedded) bases.push({ relation: 'extends', type: types.of(only, declaration.symbol && 'extends') });
        else declaration.type = types.of(child);
      } else if (child.child('type')) {
        const type = types.of(child.child('type'), declaration.symbol && 'extends');
        bases.push({ relation: 'extends', type });
        facts.declare('variable', typeNameOf(child.child('type'))?.text ?? '', Flag.Value, members).type = type;
      }
    }
  }

  /** Of a struct without a name, such as a table of test cases, only what can be called is a symbol. */
  private fields(node: SyntaxNode, owner: Declaration): void {
    const { facts, types } = this.x;
    const written = node.child('type');
    const names = node.all('name').filter(({ text }) => text !== '_');
    const fields = names.map(({ text }) => facts.declare('variable', text, Flag.Value, owner.members));
    const shown = {
      start: node.start,
      end: written?.find('field_declaration_list')?.start ?? written?.end ?? node.end,
    };
    const symbols =
      owner.symbol || written?.type === 'function_type'
        ? fields.map((field, index) =>
            facts.define(field, { kind: 'field', at: names[index]!.start, span: node, shown }),
          )
        : [];
    const type = facts.sharedBy(symbols, () => types.of(written));
    const tags = this.tags(node.child('tag'));
    for (const field of fields) {
      field.type = type;
      facts.annotate(field, tags);
    }
  }

  /** Each `key:"value"` of a field's tag is the annotation `reflect.StructTag.key("value")`. */
  private tags(tag: SyntaxNode | undefined): Annotation[] {
    if (!tag) return [];
    const { facts } = this.x;
    const tagType = member(facts.module('reflect'), 'StructTag');
    return Array.from(stringOf(tag).matchAll(/(?<!\S)([^\s:"]+):"((?:[^"\\]|\\.)*)"/g), ([, key, value]) => {
      const argument = facts.string([unescaped(value!)], tag.start, UNKNOWN_VALUE);
      return { call: call(member(tagType, key!), 'implied', [argument]), at: tag.start, isForTools: false };
    });
  }
}
