// Lowers the expressions of an Angular template, and records a reference for each name in them.
import type { AST, BindingPipe, Call, PropertyRead, SafeCall, SafePropertyRead } from '@angular/compiler';
import type { FactsBuilder } from '../../../facts/builder';
import {
  anyOf,
  anyOfSample,
  asText,
  builtin,
  call,
  declared,
  member,
  NO_VALUE,
  special,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import { Flag, type Context, type Expression, type Reference, type Scope } from '../../../facts/facts';
import { Hidden, type Operator } from '../names';
import { compiler } from './compiler';

export const operation = (operator: Operator, ...operands: Expression[]): Expression =>
  special(`angular:${operator}`, ...operands);

export class TemplateExpressions {
  /** An object without members. A lookup that finds no class gives it, so that a name is absent and not unknown. */
  readonly nothingFound: Expression;

  /** @param component What a name is a member of, unless the template declares it. */
  constructor(
    private readonly facts: FactsBuilder,
    readonly component: Expression,
  ) {
    this.nothingFound = declared(this.newObject().owner!);
  }

  of(ast: AST | null, context?: Context): Expression {
    if (!ast) return UNKNOWN_VALUE;
    const ng = compiler();
    if (ast instanceof ng.ASTWithSource) return this.of(ast.ast);
    if (ast instanceof ng.PropertyRead || ast instanceof ng.SafePropertyRead) return this.read(ast, 'value');
    if (ast instanceof ng.Call || ast instanceof ng.SafeCall) return this.call(ast);
    if (ast instanceof ng.BindingPipe) return this.pipe(ast);
    if (ast instanceof ng.ThisReceiver) return this.component;
    if (ast instanceof ng.NonNullAssert || ast instanceof ng.ParenthesizedExpression) return this.of(ast.expression);
    if (ast instanceof ng.LiteralPrimitive)
      return typeof ast.value === 'string' ? builtin('String') : ast.value ? UNKNOWN_VALUE : NO_VALUE;
    if (ast instanceof ng.LiteralArray)
      return builtin('Array', anyOfSample(ast.expressions.map((item) => this.of(item))));
    if (ast instanceof ng.Conditional) {
      this.of(ast.condition);
      return anyOf([this.of(ast.trueExp), this.of(ast.falseExp)]);
    }
    if (ast instanceof ng.KeyedRead || ast instanceof ng.SafeKeyedRead) {
      const object = this.of(ast.receiver);
      const name = ast.key instanceof ng.LiteralPrimitive ? ast.key.value : void this.of(ast.key);
      if (typeof name !== 'string') return { kind: 'index', object, key: UNKNOWN_VALUE };
      // A key in quotes is how a template reads what the type does not declare.
      return this.facts.referFromTemplate('value', member(object, name), ast.key.sourceSpan.start + 1, 'optional');
    }
    if (ast instanceof ng.Binary) {
      const isWrite = ast.operation === '=' && ast.left instanceof ng.PropertyRead;
      const left = isWrite ? this.read(ast.left as PropertyRead, 'write') : this.of(ast.left);
      const right = this.of(ast.right);
      if (ast.operation === '&&') return right;
      return ast.operation === '||' || ast.operation === '??' ? anyOf([left, right]) : UNKNOWN_VALUE;
    }
    if (ast instanceof ng.LiteralMap) {
      // As in `*ngIf="{ user: user$ | async } as page"`.
      const members = this.newObject();
      ast.keys.forEach((key, index) => {
        const value = this.of(ast.values[index]!);
        if (key.kind === 'spread') (members.wildcards ??= []).push(value);
        else this.facts.declare('variable', key.key, Flag.Value, members).value = value;
      });
      return declared(members.owner!);
    }
    if (ast instanceof ng.ArrowFunction) return this.arrow(ast.parameters, ast.body, context);
    // Any other node only computes a primitive from its operands.
    const operands = new ng.RecursiveAstVisitor();
    operands.visit = (operand): unknown => this.of(operand);
    ast.visit(operands);
    return UNKNOWN_VALUE;
  }

  private newObject(): Scope {
    return this.facts.membersOf(this.facts.declare('class', '', Flag.Structural));
  }

  /** What a name or member stands for, without recording a use. */
  private named({ receiver, name }: PropertyRead | SafePropertyRead): Expression {
    if (!(receiver instanceof compiler().ImplicitReceiver)) return member(this.of(receiver), name);
    // The scopes of a template have no parent, since it sees nothing of the file around it.
    for (let scope: Scope | undefined = this.facts.scope; scope; scope = scope.parent)
      if (scope.names.has(name)) return this.facts.plainName(name);
    return member(this.component, name);
  }

  private read(ast: PropertyRead | SafePropertyRead, role: Reference['role']): Expression {
    return this.facts.referFromTemplate(role, this.named(ast), ast.nameSpan.start, 'checked');
  }

  private call({ receiver, args }: Call | SafeCall): Expression {
    const ng = compiler();
    const callee =
      receiver instanceof ng.PropertyRead || receiver instanceof ng.SafePropertyRead ? receiver : undefined;
    if (callee?.name === '$any' && callee.receiver instanceof ng.ImplicitReceiver) {
      for (const arg of args) this.of(arg);
      return UNKNOWN_VALUE;
    }
    const made = call(callee ? this.named(callee) : this.of(receiver));
    args.forEach((arg, position) => made.args.push(this.of(arg, { kind: 'argument', call: made, position })));
    if (args.some((arg) => arg instanceof ng.SpreadElement)) made.form = 'implied';
    return callee ? this.facts.referFromTemplate('call', made, callee.nameSpan.start, 'checked') : made;
  }

  private arrow(parameters: readonly { name: string }[], body: AST, context: Context | undefined): Expression {
    const { facts } = this;
    const arrow = facts.declare('function', '', Flag.Value);
    arrow.context = context;
    facts.within(facts.localScope(arrow), undefined, () => {
      const own = parameters.map(({ name }) => facts.declare('parameter', name, Flag.Value));
      arrow.signature = { parameters: own, returns: this.of(body), guard: undefined };
    });
    return declared(arrow);
  }

  private pipe({ exp, name, args, nameSpan }: BindingPipe): Expression {
    const { facts } = this;
    const input = this.of(exp);
    const pipe = operation('pipe', this.component, this.nothingFound, asText(name));
    const result = call(member(pipe, 'transform'), 'implied', [input, ...args.map((arg) => this.of(arg))]);
    facts.referFromTemplate('call', call(member(pipe, Hidden.pipe), 'implied'), nameSpan.start, 'optional');
    facts.referFromTemplate('call', result, nameSpan.start, 'registered');
    // These pipes of Angular's own pass the workspace's objects on.
    if (name === 'async') return operation('emitted', input);
    if (name === 'slice') return input;
    if (name !== 'keyvalue') return result;
    const entry = this.newObject();
    facts.declare('variable', 'key', Flag.Value, entry).value = UNKNOWN_VALUE;
    facts.declare('variable', 'value', Flag.Value, entry).value = operation('valueOf', input);
    return builtin('Array', declared(entry.owner!));
  }
}
