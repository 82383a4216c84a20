import type * as Ast from '@babel/types';
import { folderOf } from '../../../linker/tracking/project';
import { callOutside, callUnknown, Outside, regExpOf } from './config-library';
import {
  absolutePath,
  eitherOf,
  isConfigObject,
  markIncomplete,
  NOT_KNOWN,
  propertyOf,
  setProperty,
  spreadInto,
  type ConfigObject,
} from './config-values';

const MAX_STEPS = 50_000;
const MAX_CALL_DEPTH = 12;
const MAX_LENGTH = 10_000;

/** The variables of one block. A name that it lacks is looked up in `outer`. */
interface Variables {
  values: Map<string, unknown>;
  outer: Variables | undefined;
}

const inside = (outer: Variables | undefined): Variables => ({ values: new Map(), outer });

class Closure {
  constructor(
    readonly node: Ast.Function,
    readonly variables: Variables,
  ) {}
}

const isOpaque = (value: unknown): boolean => value === NOT_KNOWN || value instanceof Outside;
const isPrimitive = (value: unknown): value is string | number =>
  typeof value === 'string' || typeof value === 'number';

/** Works out the values of one configuration file from its syntax tree. No code of the file is run. */
export class ConfigEvaluator {
  private steps = 0;
  private depth = 0;
  /** Above 0 inside a branch or a loop that may not be taken. */
  private uncertainty = 0;
  private readonly exported: ConfigObject = {};

  constructor(
    private readonly path: string,
    /** What another file of the workspace exports, or undefined for a package. */
    private readonly load: (specifier: string) => unknown,
  ) {}

  /** The default export or `module.exports`, and else the named exports. */
  exportsOf(program: Ast.Program): { whole: unknown; named: unknown } {
    const module = { exports: this.exported as unknown };
    const variables = inside(undefined);
    const __dirname = absolutePath(folderOf(this.path));
    const given = { module, exports: this.exported, __dirname, __filename: absolutePath(this.path), undefined };
    for (const [name, value] of Object.entries(given)) variables.values.set(name, value);
    this.block(program.body, variables, []);
    const named = module.exports;
    return { whole: isConfigObject(named) && 'default' in named ? named.default : named, named };
  }

  /** A configuration may be a function of the command and the mode, which are not known. */
  resultOf(value: unknown): unknown {
    return value instanceof Closure ? this.apply(value, undefined) : value;
  }

  /** Adds what the statements may return to `returns`, and says whether they are sure to leave the function. */
  private block(statements: readonly Ast.Statement[], outer: Variables, returns: unknown[]): boolean {
    const variables = inside(outer);
    for (const each of statements)
      if (each.type === 'FunctionDeclaration' && each.id)
        variables.values.set(each.id.name, new Closure(each, variables));
    return statements.some((each) => this.statement(each, variables, returns));
  }

  private statement(node: Ast.Node, variables: Variables, returns: unknown[]): boolean {
    switch (node.type) {
      case 'ReturnStatement':
        returns.push(node.argument ? this.value(node.argument, variables) : undefined);
        return true;
      case 'ThrowStatement':
        return true;
      case 'BlockStatement':
        return this.block(node.body, variables, returns);
      case 'IfStatement': {
        const test = this.value(node.test, variables);
        const run = (branch: Ast.Node | null | undefined): boolean =>
          !!branch && this.statement(branch, variables, returns);
        if (!isOpaque(test)) return run(test ? node.consequent : node.alternate);
        return this.maybe(() => [node.consequent, node.alternate].map(run)).every(Boolean);
      }
      case 'TryStatement':
        this.maybe(() =>
          [node.block, node.handler?.body].map((each) => each && this.statement(each, variables, returns)),
        );
        return false;
      case 'SwitchStatement':
        this.maybe(() => node.cases.map((each) => this.block(each.consequent, variables, returns)));
        return false;
      case 'ForStatement':
      case 'ForOfStatement':
      case 'ForInStatement':
      case 'WhileStatement':
        this.maybe(() => this.statement(node.body, variables, returns));
        return false;
      default:
        this.declaration(node, variables);
        return false;
    }
  }

  private declaration(node: Ast.Node, variables: Variables): void {
    switch (node.type) {
      case 'ExpressionStatement':
        this.value(node.expression, variables);
        break;
      case 'VariableDeclaration':
        for (const { id, init } of node.declarations)
          this.bind(id, init ? this.value(init, variables) : undefined, variables);
        break;
      case 'ImportDeclaration': {
        const module = this.imported(node.source.value);
        for (const each of node.specifiers) {
          const name = each.type === 'ImportSpecifier' ? this.key(each.imported, false, variables) : 'default';
          const isWhole = name === 'default' && !(isConfigObject(module) && 'default' in module);
          const value = isWhole || each.type === 'ImportNamespaceSpecifier' ? module : this.member(module, name);
          variables.values.set(each.local.name, value);
        }
        break;
      }
      case 'ExportDefaultDeclaration':
        this.exported.default = this.value(node.declaration, variables);
        break;
      case 'TSExportAssignment':
        this.exported.default = this.value(node.expression, variables);
        break;
      case 'ExportNamedDeclaration':
        this.exportNames(node, variables);
    }
  }

  private exportNames({ declaration, specifiers, source }: Ast.ExportNamedDeclaration, variables: Variables): void {
    if (declaration?.type === 'FunctionDeclaration' && declaration.id)
      variables.values.set(declaration.id.name, new Closure(declaration, variables));
    else if (declaration) this.declaration(declaration, variables);
    const names = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
    for (const each of names)
      if (each && 'id' in each && each.id?.type === 'Identifier')
        setProperty(this.exported, each.id.name, this.value(each.id, variables));
    for (const each of specifiers) {
      if (each.type !== 'ExportSpecifier') continue;
      const value = source
        ? this.member(this.imported(source.value), each.local.name)
        : this.value(each.local, variables);
      setProperty(this.exported, this.key(each.exported, false, variables)!, value);
    }
  }

  private imported(specifier: string): unknown {
    return this.load(specifier) ?? new Outside(specifier.replace(/^node:/, ''));
  }

  private bind(pattern: Ast.Node, value: unknown, variables: Variables): void {
    if (pattern.type === 'Identifier') variables.values.set(pattern.name, value);
    else if (pattern.type === 'RestElement') this.bind(pattern.argument, NOT_KNOWN, variables);
    else if (pattern.type === 'AssignmentPattern')
      this.bind(pattern.left, value === undefined ? this.value(pattern.right, variables) : value, variables);
    else if (pattern.type === 'ArrayPattern')
      pattern.elements.forEach((each, index) => each && this.bind(each, this.member(value, `${index}`), variables));
    else if (pattern.type === 'ObjectPattern')
      for (const each of pattern.properties) {
        if (each.type === 'RestElement') this.bind(each, NOT_KNOWN, variables);
        else this.bind(each.value, this.member(value, this.key(each.key, each.computed, variables)), variables);
      }
  }

  private value(node: Ast.Node, variables: Variables): unknown {
    if (++this.steps > MAX_STEPS) return NOT_KNOWN;
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'NullLiteral':
        return null;
      case 'RegExpLiteral':
        return regExpOf(node.pattern, node.flags);
      case 'TemplateLiteral':
        return concatenate(
          node.quasis.flatMap(({ value }, index) => {
            const hole = node.expressions[index];
            return hole ? [value.cooked, this.value(hole, variables)] : [value.cooked];
          }),
        );
      case 'Identifier': {
        const owner = ownerOf(node.name, variables);
        return owner ? owner.values.get(node.name) : new Outside(node.name);
      }
      case 'MetaProperty':
        return new Outside('import.meta');
      case 'ArrayExpression':
        return this.list(node.elements, variables);
      case 'ObjectExpression':
        return this.object(node, variables);
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'FunctionDeclaration':
        return new Closure(node, variables);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
        return this.value(node.expression, variables);
      case 'AwaitExpression':
        return this.value(node.argument, variables);
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return this.member(this.value(node.object, variables), this.key(node.property, node.computed, variables));
      case 'CallExpression':
      case 'OptionalCallExpression':
      case 'NewExpression':
        return this.call(node.callee, this.list(node.arguments, variables), variables);
      case 'AssignmentExpression':
        return this.assign(node.left, node.operator === '=' ? this.value(node.right, variables) : NOT_KNOWN, variables);
      case 'BinaryExpression': {
        const sides = [this.value(node.left, variables), this.value(node.right, variables)];
        return node.operator === '+' && sides.some((each) => typeof each === 'string') ? concatenate(sides) : NOT_KNOWN;
      }
      case 'LogicalExpression': {
        const left = this.value(node.left, variables);
        if (isOpaque(left)) return this.maybe(() => eitherOf(NOT_KNOWN, this.value(node.right, variables)));
        const isDecided =
          node.operator === '??' ? left !== undefined && left !== null : !left === (node.operator === '&&');
        return isDecided ? left : this.value(node.right, variables);
      }
      case 'ConditionalExpression': {
        const test = this.value(node.test, variables);
        if (!isOpaque(test)) return this.value(test ? node.consequent : node.alternate, variables);
        return this.maybe(() =>
          eitherOf(this.value(node.consequent, variables), this.value(node.alternate, variables)),
        );
      }
      default:
        return NOT_KNOWN;
    }
  }

  private list(nodes: readonly (Ast.Node | null)[], variables: Variables): unknown[] {
    return nodes.flatMap((each) => {
      if (each?.type !== 'SpreadElement') return [each ? this.value(each, variables) : undefined];
      const items = this.value(each.argument, variables);
      return Array.isArray(items) && items.length < MAX_LENGTH ? (items as unknown[]) : [NOT_KNOWN];
    });
  }

  private object(node: Ast.ObjectExpression, variables: Variables): ConfigObject {
    const object: ConfigObject = {};
    for (const each of node.properties) {
      const key = each.type === 'SpreadElement' ? undefined : this.key(each.key, each.computed, variables);
      if (each.type === 'SpreadElement') spreadInto(object, plain(this.value(each.argument, variables)));
      else if (key === undefined) markIncomplete(object);
      else setProperty(object, key, each.type === 'ObjectMethod' ? NOT_KNOWN : this.value(each.value, variables));
    }
    return object;
  }

  private key(node: Ast.Node, isComputed: boolean, variables: Variables): string | undefined {
    const key = node.type === 'Identifier' && !isComputed ? node.name : this.value(node, variables);
    return isPrimitive(key) ? String(key) : undefined;
  }

  private member(owner: unknown, key: string | undefined): unknown {
    if (key === undefined) return NOT_KNOWN;
    if (typeof owner === 'string') return key === 'pathname' || key === 'href' ? owner : NOT_KNOWN;
    if (!(owner instanceof Outside)) return propertyOf(owner, key);
    if (owner.name === 'import.meta' && (key === 'url' || key === 'filename')) return absolutePath(this.path);
    if (owner.name === 'import.meta' && key === 'dirname') return absolutePath(folderOf(this.path));
    return new Outside(`${owner.name}.${key}`);
  }

  private assign(target: Ast.Node, value: unknown, variables: Variables): unknown {
    const orOld = (old: unknown): unknown => (this.uncertainty ? eitherOf(old, value) : value);
    if (target.type === 'Identifier') {
      const values = ownerOf(target.name, variables)?.values;
      values?.set(target.name, orOld(values.get(target.name)));
    } else if (target.type === 'MemberExpression') {
      const owner = this.value(target.object, variables);
      const key = this.key(target.property, target.computed, variables);
      if (isConfigObject(owner) && key !== undefined) setProperty(owner, key, orOld(propertyOf(owner, key)));
      else if (isConfigObject(owner)) markIncomplete(owner);
    }
    return value;
  }

  private call(callee: Ast.Node, args: unknown[], variables: Variables): unknown {
    let target: unknown;
    if (callee.type === 'MemberExpression') {
      const owner = this.value(callee.object, variables);
      const key = this.key(callee.property, callee.computed, variables);
      if (Array.isArray(owner)) return this.callArrayMethod(owner, key, args);
      target = this.member(owner, key);
    } else {
      target = callee.type === 'Import' ? new Outside('require') : this.value(callee, variables);
    }
    if (target instanceof Closure) return this.apply(target, args);
    if (target instanceof Outside && target.name === 'require')
      return typeof args[0] === 'string' ? this.imported(args[0]) : NOT_KNOWN;
    const given = args.map((each) => plain(this.resultOf(each)));
    return target instanceof Outside ? callOutside(target, given, folderOf(this.path)) : callUnknown(given);
  }

  private callArrayMethod(array: unknown[], name: string | undefined, args: unknown[]): unknown {
    const [first] = args;
    if (array.length > MAX_LENGTH) return NOT_KNOWN;
    if (name === 'concat') return array.concat(...args.map(plain));
    if (name === 'map' && first instanceof Closure) return array.map((each) => this.apply(first, [each]));
    if (name === 'filter' && first instanceof Outside && first.name === 'Boolean') return array.filter(Boolean);
    if (name === 'push' || name === 'unshift') array[name](...(this.uncertainty ? [NOT_KNOWN] : args));
    else this.maybe(() => this.resultOf(first));
    return NOT_KNOWN;
  }

  /** Without `args`, nothing is known of the parameters. */
  private apply({ node, variables: outer }: Closure, args: readonly unknown[] | undefined): unknown {
    if (this.depth >= MAX_CALL_DEPTH || ++this.steps > MAX_STEPS) return NOT_KNOWN;
    const variables = inside(outer);
    node.params.forEach((each, index) => {
      if (each.type === 'RestElement') this.bind(each.argument, args?.slice(index) ?? NOT_KNOWN, variables);
      else this.bind(each, args ? args[index] : NOT_KNOWN, variables);
    });
    const returns: unknown[] = [];
    this.depth++;
    if (node.body.type === 'BlockStatement') this.block(node.body.body, variables, returns);
    else returns.push(this.value(node.body, variables));
    this.depth--;
    return returns.length ? returns.reduce(eitherOf) : undefined;
  }

  private maybe<T>(evaluate: () => T): T {
    this.uncertainty++;
    const result = evaluate();
    this.uncertainty--;
    return result;
  }
}

function ownerOf(name: string, innermost: Variables): Variables | undefined {
  let variables: Variables | undefined = innermost;
  while (variables && !variables.values.has(name)) variables = variables.outer;
  return variables;
}

/** What is imported from a package, and a function, are no data. */
export function plain(value: unknown): unknown {
  return value instanceof Outside || value instanceof Closure ? NOT_KNOWN : value;
}

function concatenate(parts: readonly unknown[]): unknown {
  const text = parts.every(isPrimitive) ? parts.join('') : undefined;
  return text !== undefined && text.length < MAX_LENGTH ? text : NOT_KNOWN;
}
