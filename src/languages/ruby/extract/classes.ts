import { camelize } from 'inflection';
import { declared, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY_USE, Hidden, lastNameOf, nameIn, possibleNamesOf, Provided, selfOf, type Mixin } from '../names';
import { LIBRARY_NAMESPACES } from '../standard-names';
import type { Extractor, Frame } from './extractor';
import { argumentsOf, calleeOf, constantPathOf, isConstant, spanOf } from './syntax';

/** The calls that make a class or module, by their receiver and name. */
const MAKERS = /^(?:::)?(?:(Struct)\.new|(Data)\.define|(Class)\.new|(Module)\.new)$/;

/** `Struct`, `Data`, `Class` or `Module`, if the node is a call that makes a class from one of them. */
export function makerOf(node: SyntaxNode | undefined): string | undefined {
  const receiver = node?.type === 'call' ? constantPathOf(node.child('receiver')) : undefined;
  return receiver && MAKERS.exec(`${receiver}.${calleeOf(node!)}`)?.findLast(Boolean);
}

const isDefinition = ({ type }: SyntaxNode): boolean => type === 'class' || type === 'module';

/** Classes and modules, with their bases and mixins. */
export class Classes {
  constructor(private readonly x: Extractor) {}

  /** `class Cart < Base … end` and `module Priced … end` */
  definition(node: SyntaxNode): Expression {
    const { x } = this;
    const [name, body] = [node.child('name'), node.child('body')];
    if (!name) return x.control.sequence(node);
    const superclass = node.child('superclass')?.children[0];
    const isNamespace = !superclass && !!body?.children.length && body.children.every(isDefinition);
    const declaration = this.declare(constantPathOf(name) ?? name.child('name')?.text ?? name.text, {
      name: name.child('name') ?? name,
      span: node,
      bodyStart: (superclass ?? name).end,
      isModule: node.type === 'module',
      isNamespace,
    });
    x.facts.within(x.facts.scope, declaration.symbol, () => this.inherit(declaration, superclass));
    const scope = x.facts.newScope('local', undefined, declaration.members);
    x.inBody(declaration, scope, { ...bodyOf(declaration), nesting: declaration }, () => x.control.sequence(body));
    if (declaration.members!.names.has('inherited')) declaration.symbol!.flags |= SymbolFlag.Registers;
    return NO_VALUE;
  }

  /** `class << self … end` */
  singleton(node: SyntaxNode): Expression {
    const { x } = this;
    const owner = this.named(node.child('value'));
    // The methods of any other object belong to a class that has no name.
    const frame = bodyOf(owner ?? this.anonymous(false));
    return x.inFrame({ ...frame, isSingleton: !!owner, visibility: 0 }, () => x.control.sequence(node.child('body')));
  }

  /** The class that `self` or a constant stands for before a definition. A constant's class is reopened. */
  named(node: SyntaxNode | undefined): Declaration | undefined {
    const { x } = this;
    const { owner, self } = x.frame;
    if (node?.type === 'self') return self?.kind === 'self' && self.isStatic ? self.owner : undefined;
    const path = constantPathOf(node);
    if (path !== undefined && owner && lastNameOf(owner.name) === lastNameOf(path)) return owner;
    x.expressions.of(node);
    if (path === undefined) return undefined;
    const scope = x.frame.nesting?.members ?? x.facts.file.scope;
    const earlier = scope.names.get(path)?.findLast(({ members }) => members);
    if (earlier) return earlier;
    const part = x.facts.declare('class', x.frame.nesting && !path.includes('::') ? `::${path}` : path, ANY_USE, scope);
    x.facts.membersOf(part, scope);
    x.facts.file.provides.push(...possibleNamesOf(part).map(Provided.constant));
    this.addToLibrary(part);
    return part;
  }

  /** `Point = Struct.new(:x, :y) do … end`, and the like. Without `name`, the class is anonymous. */
  made(call: SyntaxNode, name?: SyntaxNode): Expression {
    const { x } = this;
    const isModule = makerOf(call) === 'Module';
    const path = constantPathOf(name);
    const declaration =
      name && path
        ? this.declare(path, {
            name: name.child('name') ?? name,
            span: call.parent!,
            bodyStart: call.child('block')?.start,
            isModule,
            isNamespace: false,
          })
        : this.anonymous(isModule);
    x.facts.within(x.facts.scope, declaration.symbol, () => this.inherit(declaration, call));
    return declared(declaration);
  }

  /** Declares a class in the innermost `class` or `module`, and lets other files find it. */
  declare(
    path: string,
    written: { name: SyntaxNode; span: SyntaxNode; bodyStart?: number; isModule: boolean; isNamespace: boolean },
  ): Declaration {
    const { facts, frame } = this.x;
    const { name, span, bodyStart, isModule, isNamespace } = written;
    const scope = frame.nesting?.members ?? facts.file.scope;
    const declaration = facts.declare('class', path, ANY_USE | (isModule ? Flag.Interface : 0), scope);
    facts.define(declaration, {
      kind: isNamespace && isModule ? 'namespace' : 'class',
      name: lastNameOf(path),
      qualifier: path.split('::').filter(Boolean).slice(0, -1).join('.') || undefined,
      at: name.start,
      span: spanOf(span),
      bodyStart,
      flags: isModule ? SymbolFlag.Abstract : 0,
    });
    facts.membersOf(declaration, scope);
    this.provide(declaration, isNamespace);
    if (!span.child('superclass')) this.addToLibrary(declaration);
    return declaration;
  }

  provide(declaration: Declaration, isNamespace = false): void {
    const { provides } = this.x.facts.file;
    provides.push(...possibleNamesOf(declaration).map(isNamespace ? Provided.namespace : Provided.constant));
    const outers = declaration.name.split('::').filter(Boolean).slice(0, -1);
    outers.forEach((_, index) => provides.push(Provided.folderModule(outers.slice(0, index + 1).join('::'))));
  }

  anonymous(isModule: boolean): Declaration {
    const { facts, frame } = this.x;
    const scope = frame.nesting?.members ?? facts.file.scope;
    const declaration = facts.declare('class', '', ANY_USE | (isModule ? Flag.Interface : 0), scope);
    facts.membersOf(declaration, scope);
    return declaration;
  }

  /** Records `include`, `prepend` or `extend`. The module that is mixed in last is searched first. */
  mix(owner: Declaration, how: Mixin, module: Expression): void {
    const { x } = this;
    x.hide(owner, Hidden[how], module);
    const name = nameIn(module);
    if (how === 'include') (owner.bases ??= []).unshift({ relation: 'extends', type: module });
    else if (name) x.facts.file.provides.push(Provided.mixes(name));
  }

  extend(declaration: Declaration, superclass: Expression): void {
    this.x.hide(declaration, Hidden.superclass, superclass);
    (declaration.bases ??= []).push({ relation: 'extends', type: superclass });
  }

  /** Visits what a class is made from: a superclass, or a call such as `Struct.new` with its block. */
  private inherit(declaration: Declaration, node: SyntaxNode | undefined): void {
    const { x } = this;
    if (!node) return;
    const maker = makerOf(node);
    if (!maker) {
      // `Migration[7.1]` is a version of `Migration`.
      const base = node.type === 'element_reference' ? node.child('object')! : node;
      if (isConstant(base)) return this.extend(declaration, x.expressions.constant(base, 'extends'));
      x.expressions.of(base);
      return this.extend(declaration, UNKNOWN_VALUE);
    }
    if (maker === 'Class') this.inherit(declaration, argumentsOf(node)[0]);
    else if (maker !== 'Module') this.extend(declaration, x.topLevel(maker));
    x.inFrame({ ...bodyOf(declaration), otherSelves: undefined, visibility: 0 }, () => {
      if (maker === 'Struct' || maker === 'Data') x.macros.fields(node, maker === 'Struct');
      const body = node.child('block')?.child('body');
      x.facts.within(x.facts.localScope(), undefined, () => x.control.sequence(body));
    });
  }

  /**
   * Opening a library's class leaves it an outside class, so its part here gets the library's as a base. That is not so
   * in the library's own source, which lies in a folder or file of its name.
   */
  private addToLibrary(declaration: Declaration): void {
    const { facts } = this.x;
    const names = possibleNamesOf(declaration).at(-1)!.split('::');
    if (!LIBRARY_NAMESPACES.has(names[0]!)) return;
    const [, top = ''] = /(?:^|\/)lib\/(\w+)/.exec(facts.file.path) ?? [];
    if (camelize(top).toLowerCase() !== names[0]!.toLowerCase())
      this.extend(declaration, facts.module(names.join('.')));
  }
}

/** The frame of the code in a class's body. */
export function bodyOf(owner: Declaration): Partial<Frame> {
  return { owner, self: selfOf(owner, true), isBody: true, isSingleton: false };
}
