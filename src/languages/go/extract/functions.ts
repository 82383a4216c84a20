import { SymbolFlag } from '../../../graph/model';
import { builtin, call, declared, special } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { isEmptyLiteral, isFollowed } from './assignments';
import { ANY_USE, isExported, methodsOf } from '../names';
import { isRunUnnamed, testRoleOf, typeNameOf } from './syntax';

/** Functions, methods and function types. */
export class Functions {
  /** The function whose body is being visited, and the name of its first result. */
  private current: { declaration: Declaration; result: string | undefined } | undefined;

  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode): void {
    const { facts, types } = this.x;
    const name = node.child('name');
    if (!name) return;
    const receiver = node.child('receiver')?.children[0];
    const typeName = typeNameOf(receiver?.child('type'))?.text;
    // Nothing can name `init`, and a file may have several.
    const isInit = !receiver && name.text === 'init';
    const scope = typeName ? this.methodsFor(typeName) : facts.scope;
    const declaration = facts.declare('function', isInit || name.text === '_' ? '' : name.text, ANY_USE, scope);
    const parent = typeName ? facts.scope.names.get(typeName)?.[0]?.symbol : undefined;
    const test = facts.file.path.endsWith('_test.go') ? testRoleOf(name.text, receiver !== undefined) : undefined;
    const symbol = facts.define(declaration, {
      kind: test === 'case' ? 'test' : receiver ? 'method' : 'function',
      name: name.text,
      at: name.start,
      span: node,
      bodyStart: node.child('body')?.start,
      parent,
      qualifier: parent ? undefined : typeName,
      flags:
        test === 'hook'
          ? SymbolFlag.TestHook
          : receiver && isRunUnnamed(name.text, node.child('parameters'))
            ? SymbolFlag.Implicit
            : 0,
    });
    if (receiver && isExported(name.text)) symbol.flags |= SymbolFlag.FoundByName;
    // A type's spans include its methods. This span includes the line break, so it differs from the method's own span.
    if (node.end < facts.text.length)
      parent?.spans.push({ start: node.start, bodyStart: node.start, end: node.end + 1 });
    if (isInit) facts.refer('call', call(declared(declaration), 'implied'), name.start);
    facts.within(facts.localScope(), symbol, () => {
      declaration.typeParameters = types.parameters(node.child('type_parameters'));
      for (const each of genericTypeIn(receiver?.child('type'))?.child('type_arguments')?.children ?? [])
        this.receiverParameter(each.text, typeName!);
      this.signatureAndBody(declaration, node);
    });
  }

  interfaceMethod(node: SyntaxNode, owner: Declaration): void {
    const { facts } = this.x;
    const name = node.child('name');
    if (!name) return;
    const declaration = facts.declare('function', name.text, ANY_USE, owner.members);
    const symbol = owner.symbol && facts.define(declaration, { kind: 'method', at: name.start, span: node });
    facts.within(facts.scope, symbol, () => this.signatureAndBody(declaration, node));
  }

  /** A function literal, or a function type. */
  literal(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const declaration = facts.declare('function', '', Flag.Value, facts.localScope());
    this.signatureAndBody(declaration, node);
    return declared(declaration);
  }

  /** Reports the first value of a `return`. Without one, that is the first named result. */
  returns(value: Expression | undefined, at: number): void {
    const { facts } = this.x;
    const { declaration, result } = this.current ?? {};
    const returned = value ?? (result ? facts.plainName(result) : undefined);
    if (declaration && returned && (isFollowed(returned) || isEmptyLiteral(returned)))
      facts.returns(declaration, returned, at);
  }

  private methodsFor(type: string): Scope {
    const { facts } = this.x;
    const block = facts.scope.names.get(methodsOf(type))?.[0] ?? facts.declare('class', methodsOf(type), Flag.Type);
    // An embedded type lends its methods, and these methods do not override them. So only an outside base is kept.
    block.bases ??= [{ relation: 'extends', type: special('outsideBase', facts.plainName(type)) }];
    return facts.membersOf(block);
  }

  /** A method gives its own names to its receiver's type parameters. Their bounds are found when linking. */
  private receiverParameter(name: string, type: string): void {
    const { facts } = this.x;
    const position: Expression = { kind: 'text', text: `${[...facts.scope.names.values()].flat().length}` };
    const parameter = facts.declare('typeParameter', name, ANY_USE);
    parameter.type = { kind: 'special', operator: 'bound', operands: [facts.plainName(type), position] };
  }

  private signatureAndBody(declaration: Declaration, node: SyntaxNode): void {
    const { facts, types, statements } = this.x;
    // A parameter's name may be that of a package in the types beside it, so the types are read outside this scope.
    const scope = facts.localScope(declaration);
    const receivers = this.parameters(node.child('receiver'), scope);
    for (const receiver of receivers) receiver.flags |= Flag.Receiver;
    const parameters = [...receivers, ...this.parameters(node.child('parameters'), scope)];
    declaration.signature = { parameters, returns: undefined, guard: undefined };
    const result = node.child('result');
    const listed = result && result.type !== 'parameter_list' ? undefined : this.parameters(result, scope);
    const items = listed?.map(({ type }) => type!) ?? [types.of(result)];
    declaration.type = items.length === 1 ? items[0] : { kind: 'tuple', items };
    const outer = this.current;
    this.current = { declaration, result: listed?.[0]?.name };
    if (node.child('body')) facts.within(scope, undefined, () => statements.one(node.child('body')!));
    this.current = outer;
  }

  private parameters(list: SyntaxNode | undefined, scope: Scope): Declaration[] {
    const { facts, types } = this.x;
    return (list?.children ?? []).flatMap((node) => {
      const isRest = node.type === 'variadic_parameter_declaration';
      const type = types.of(node.child('type'));
      const names = node.all('name').map(({ text }) => text);
      return (names.length ? names : ['']).map((name) => {
        const parameter = facts.declare('parameter', name, ANY_USE | (isRest ? Flag.Rest : 0), scope);
        parameter.type = isRest ? builtin('_Slice', type) : type;
        return parameter;
      });
    });
  }
}

function genericTypeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return !node || node.type === 'generic_type' ? node : genericTypeIn(node.children[0]);
}
