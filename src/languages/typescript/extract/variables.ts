import type { SymbolKind } from '../../../graph/model';
import { anyOf, declared, member, special, typed } from '../../../facts/expressions';
import {
  Flag,
  type Context,
  type Declaration,
  type Expression,
  type Scope,
  type SymbolFacts,
} from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { Operator } from '../names';
import type { Extractor } from './extractor';
import { isFunction, isFunctionOrClass, keyOf, statementOf, unwrap } from './syntax';
import { mayHoldUrl } from './url-variables';

/** A name that is given a value: a variable, a member of an object literal, an export. */
interface Holder {
  name: string;
  at: number;
  span: SyntaxNode;
  scope: Scope;
  value: SyntaxNode | undefined;
  hasSymbol: boolean;
  isMember?: boolean;
  annotation?: SyntaxNode;
  context?: Context;
  /** What `this` is, if the value is a function. */
  self?: Expression;
  flags?: number;
  parent?: SymbolFacts;
  /** Stands before the name in the id. */
  qualifier?: string;
}

const SHOWN_VALUE_LENGTH = 60;

type Bind = (name: SyntaxNode, value: Expression) => void;

/** Variables and destructuring. */
export class Variables {
  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode): void {
    const { facts, frame } = this.x;
    const scope = node.type === 'variable_declaration' ? frame.scope : facts.scope;
    for (const declarator of node.children) {
      if (declarator.type !== 'variable_declarator') this.x.statements.one(declarator);
      else this.declarator(declarator, node.children.length === 1 ? statementOf(node) : declarator, scope);
    }
  }

  /** Declares the names of a pattern that is not a statement's own: a parameter, a loop variable. */
  bindLocal(pattern: SyntaxNode, source: Expression, isHoisted: boolean): void {
    const { facts, frame } = this.x;
    this.destructure(pattern, source, (name, value) => {
      facts.declare('variable', name.text, Flag.Value, isHoisted ? frame.scope : facts.scope).value = value;
      facts.narrowings.replace(name.text);
    });
  }

  /** Calls `bind` for each target that a pattern fills, with the part of `source` that the target gets. */
  destructure(
    pattern: SyntaxNode | undefined,
    source: Expression,
    bind: Bind,
    role: 'value' | 'import' = 'value',
  ): void {
    const { facts, expressions } = this.x;
    switch (pattern?.type) {
      case undefined:
        return;
      case 'object_pattern':
        for (const part of pattern.children) {
          const key = part.child('key') ?? part.child('left') ?? part;
          if (key.type === 'computed_property_name') expressions.of(key.children[0]);
          const name = part.type === 'rest_pattern' ? undefined : keyOf(key);
          const value = name === undefined ? source : facts.refer(role, member(source, name), key.start);
          this.destructure(part.child('value') ?? part, value, bind, role);
        }
        return;
      case 'array_pattern': {
        let position = 0;
        for (const part of pattern.parts) {
          if (part.type === ',') position++;
          else if (part.type === 'rest_pattern') this.destructure(part, source, bind);
          else if (part.isNamed && !part.isExtra) this.destructure(part, { kind: 'item', of: source, position }, bind);
        }
        return;
      }
      case 'assignment_pattern':
      case 'object_assignment_pattern': {
        const fallback = expressions.of(pattern.child('right'));
        return this.destructure(
          pattern.child('left'),
          role === 'import' ? source : anyOf([source, fallback]),
          bind,
          role,
        );
      }
      case 'rest_pattern':
        return this.destructure(pattern.children[0], source, bind);
      default:
        bind(pattern!, source);
    }
  }

  /** Declares a name with its value. A function or class is declared as itself, under the holder's name. */
  hold(holder: Holder): Declaration {
    const { facts, functions, classes, types, docs, expressions, isJavaScript } = this.x;
    const { name, value, span, annotation } = holder;
    const inner = value && unwrap(value);
    const documented = isJavaScript && !annotation ? docs.of(span) : undefined;
    const hasOwnType =
      annotation !== undefined ||
      documented?.has('type') === true ||
      (value !== inner && value?.type !== 'parenthesized_expression');
    const shape = inner?.type === 'class' ? 'class' : inner && isFunction(inner) ? 'function' : 'variable';
    const kind = hasOwnType ? 'variable' : shape;
    const declaration = facts.declare(
      kind,
      name,
      Flag.Value | (kind === 'class' ? Flag.Type : 0) | (holder.flags ?? 0),
      holder.scope,
    );

    if (holder.hasSymbol) {
      const kinds: Record<typeof shape, SymbolKind> = holder.isMember
        ? { class: 'class', function: 'method', variable: 'field' }
        : { class: 'class', function: 'function', variable: 'variable' };
      const bodyStart = (shape === 'variable' ? value : inner?.child('body'))?.start;
      const isShort = shape === 'variable' && value !== undefined && value.end - value.start <= SHOWN_VALUE_LENGTH;
      facts.define(declaration, {
        kind: kinds[shape],
        at: holder.at,
        span,
        bodyStart,
        parent: holder.parent,
        qualifier: holder.qualifier,
        shown: isShort ? span : undefined,
      });
    }
    facts.within(facts.scope, declaration.symbol, () => {
      if (kind === 'class') return classes.held(declaration, inner!, span);
      if (kind === 'function') {
        declaration.context = holder.context;
        return functions.held(declaration, inner!, { self: holder.self, documented: span });
      }
      const type = annotation ? types.of(annotation) : documented?.type('type');
      declaration.type = type;
      if (value) declaration.value = expressions.of(value, type ? { kind: 'type', type } : holder.context);
      if (value?.type === 'call_expression' && /^Symbol(\.for)?$/.test(value.child('function')?.text ?? ''))
        declaration.value = special(Operator.uniqueSymbol, declaration.value!, declared(declaration));
    });
    return declaration;
  }

  private declarator(node: SyntaxNode, span: SyntaxNode, scope: Scope): void {
    const { facts, modules, isTopLevel } = this.x;
    const pattern = node.child('name');
    const annotation = node.child('type');
    const value = node.child('value');
    if (!pattern) return;
    const exports = isTopLevel && pattern.type === 'identifier' ? modules.exportsObject(value) : undefined;
    if (exports) {
      modules.exportsNames.add(pattern.text);
      return void facts.alias(pattern.text, exports, scope);
    }
    const imported = value && modules.imported(value);
    if (imported) {
      this.x.types.of(annotation);
      return this.destructure(pattern, imported, (name, part) => facts.alias(name.text, part, scope), 'import');
    }
    if (pattern.type !== 'identifier') return this.patternDeclarator(node, pattern, span, scope);

    const name = pattern.text;
    facts.narrowings.replace(name);
    const hasSymbol = isTopLevel || (value !== undefined && isFunctionOrClass(unwrap(value)));
    const flags = node.parent?.has('const') ? Flag.Constant : 0;
    const declaration = this.hold({ name, at: pattern.start, span, scope, value, annotation, hasSymbol, flags });
    if (annotation?.children[0]?.type === 'union_type' && declaration.value && !isTopLevel) {
      facts.narrowings.assign(facts.plainName(name), declaration.value);
    } else if (!flags && !isTopLevel && declaration.value?.kind === 'string' && mayHoldUrl(name, declaration.value)) {
      // Where paths join, only what is known on each of them is kept. This keeps what one branch adds to the URL.
      facts.narrowings.replace(name, facts.plainName(name));
    }
  }

  private patternDeclarator(node: SyntaxNode, pattern: SyntaxNode, span: SyntaxNode, scope: Scope): void {
    const { facts, types, expressions, isTopLevel } = this.x;
    const whole = facts.declare('variable', '', Flag.Value, scope);
    const symbols: SymbolFacts[] = [];
    const firstReference = facts.file.references.length;
    this.destructure(pattern, declared(whole), (name, value) => {
      const declaration = facts.declare('variable', name.text, Flag.Value, scope);
      declaration.value = value;
      facts.narrowings.replace(name.text);
      if (!isTopLevel) return;
      const symbol = facts.define(declaration, {
        kind: 'variable',
        at: name.start,
        span,
        bodyStart: node.child('value')?.start,
      });
      symbols.push(symbol);
      for (const reference of facts.file.references.slice(firstReference))
        if (reference.from === facts.owner) reference.from = symbol;
    });
    facts.sharedBy(symbols, () => {
      const type = node.child('type') && types.of(node.child('type'));
      const value = expressions.of(node.child('value'), type && { kind: 'type', type });
      whole.value = type ? typed(type) : value;
    });
  }
}
