// The calls in a class's body that declare something: mixins, visibility, accessors, aliases, delegation and concerns.
// A method that a macro makes is extracted as if it were written out. `attr_reader :total` gives a method
// `total` that reads `@total`, and `delegate :name, to: :owner` one that calls `owner.name`.
import { call, member, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { ACCESSORS, type Accessors } from '../macros';
import { Hidden, isConstantName, isModule, Operator, selfOf, type Mixin } from '../names';
import { KERNEL_FUNCTIONS, MODULE_METHODS } from '../standard-names';
import type { Written } from './calls';
import { bodyOf } from './classes';
import type { Extractor } from './extractor';
import { ANY_ARGUMENTS, namesakeIn, type Method } from './methods';
import {
  argumentsOf,
  constantPathOf,
  isConstant,
  lambdaBlockOf,
  methodNameOf,
  optionOf,
  spanOf,
  textOf,
  textStartOf,
} from './syntax';

const isMixin = (name: string): name is Mixin => name === 'include' || name === 'prepend' || name === 'extend';
const VISIBILITIES = /^(private|protected|public|(private|public)_class_method|module_function)$/;
/** The module whose methods a concern gives to the classes that include it. */
const CLASS_METHODS = 'ClassMethods';

/** A name that a macro is given, and the argument that holds it. */
interface Given {
  name: string;
  node: SyntaxNode;
}

export class Macros {
  constructor(private readonly x: Extractor) {}

  /** A call without a receiver. Gives undefined if it is left to be visited as an ordinary call. */
  call(written: Written): Expression | undefined {
    const { x } = this;
    const { owner, isBody, isSingleton } = x.frame;
    const { node, name, args } = written;
    if (!owner) return undefined;
    if (name === 'define_method' || name === 'define_singleton_method') return this.defineMethod(written, owner);
    if (!isBody) return undefined;
    const accessors = ACCESSORS.get(name);
    if (isMixin(name)) this.mix(owner, isSingleton && name === 'include' ? 'extend' : name, args);
    else if (VISIBILITIES.test(name)) this.visibility(written, owner);
    else if (accessors && namesIn(args).length) this.accessors(written, accessors, owner);
    else if (name === 'alias_method' && namesIn(args).length === 2) this.alias(node, args[0], args[1]);
    else if (!this.delegation(written) && !x.libraryMacros.call(written, owner) && !this.concern(written, owner))
      return this.unknown(written, owner);
    return NO_VALUE;
  }

  /** `Cart.include(Priced)`, `Cart.class_eval do … end`, and `base.extend(ClassMethods)` in a module's hook. */
  onClass({ name: written, args: all, block }: Written, receiver: SyntaxNode): Expression | undefined {
    const { x } = this;
    const [name = '', args] = written === 'send' ? [textOf(all[0]), all.slice(1)] : [written, all];
    const hook = x.frame.method?.declaration;
    const isBase =
      !!hook && /^(included|prepended)$/.test(hook.name) && hook.signature!.parameters[0]?.name === receiver.text;
    const isReopening = /^(class|module)_(eval|exec)$/.test(name) && !!block;
    if (!isReopening && !(isMixin(name) && args.length && args.every(isConstant))) return undefined;
    const owner = isBase ? hook.scope.owner : isConstant(receiver) ? x.classes.named(receiver) : undefined;
    if (!owner) return undefined;
    if (isReopening) this.runOn(owner, block, isBase);
    else if (isBase && name === 'extend') for (const each of args) x.hide(owner, Hidden.lends, x.expressions.of(each));
    else if (isBase) this.mix(owner, 'include', args, 'extends');
    else this.mixFromAfar(owner, name as Mixin, args, receiver);
    return NO_VALUE;
  }

  /** The class may be a library's, which then runs the module's methods. So each module counts as stored in the class. */
  private mixFromAfar(owner: Declaration, how: Mixin, args: readonly SyntaxNode[], receiver: SyntaxNode): void {
    const { x } = this;
    const target = member(x.constant(constantPathOf(receiver) ?? receiver.text), how);
    for (const module of this.mix(owner, how, args, 'value')) x.facts.store(target, module, receiver.start);
  }

  /** `alias size length` */
  alias(statement: SyntaxNode, name: SyntaxNode | undefined, original: SyntaxNode | undefined): Expression {
    const { x } = this;
    if (!name || !original || name.type === 'global_variable') return NO_VALUE;
    const [oldName, at] = [methodNameOf(original), textStartOf(original)];
    const scope = x.frame.owner?.members ?? x.facts.file.scope;
    const earlier = namesakeIn(scope, oldName, x.frame.isSingleton);
    const method = { name: methodNameOf(name), at: textStartOf(name), span: statement };
    // An alias keeps the method as it is here, whatever takes its name later.
    this.forward(method, () => (earlier ? { kind: 'declared', declaration: earlier } : x.ownMethod(oldName)), at);
    return NO_VALUE;
  }

  /** The fields of `Struct.new(:x, :y)` or `Data.define(:x, :y)`. */
  fields(maker: SyntaxNode, areWritable: boolean): void {
    for (const given of namesIn(argumentsOf(maker)).filter(({ name }) => !isConstantName(name)))
      this.accessor(given, areWritable ? ['*', '*='] : ['*'], false, `@${given.name}`);
  }

  /** Gives the modules. */
  private mix(owner: Declaration, how: Mixin, args: readonly SyntaxNode[], role?: 'extends' | 'value'): Expression[] {
    const { x } = this;
    const isInHook = isModule(owner) && x.frame.otherSelves !== undefined;
    // `include A, B` searches `A` first.
    return args.toReversed().map((node) => {
      const path = constantPathOf(node);
      const module = path
        ? x.expressions.constant(node, role ?? (how === 'include' ? 'extends' : 'value'))
        : x.expressions.of(node);
      if (path?.endsWith('ActiveSupport::Concern'))
        x.hide(owner, Hidden.lends, member(selfOf(owner, true), CLASS_METHODS));
      else if (isInHook && how === 'extend') x.hide(owner, Hidden.lends, module);
      else x.classes.mix(owner, how, path || node.type === 'self' ? module : UNKNOWN_VALUE);
      return module;
    });
  }

  private visibility({ name, args }: Written, owner: Declaration): void {
    const { x } = this;
    const flag = /^(private|protected)/.test(name) ? Flag.Protected : 0;
    if (name === 'module_function') x.hide(owner, Hidden.extend, selfOf(owner, true));
    if (!args.length) return void (x.frame.visibility = flag);
    const isStatic = x.frame.isSingleton || name.endsWith('_class_method');
    for (const node of args) {
      const text = textOf(node);
      const named = text === undefined ? undefined : namesakeIn(owner.members!, text, isStatic);
      if (named) named.flags = (named.flags & ~Flag.Protected) | flag;
      else if (text === undefined) x.inFrame({ visibility: flag }, () => x.expressions.of(node));
    }
  }

  private accessors({ args, block }: Written, { names, isShared, takesOne }: Accessors, owner: Declaration): void {
    const given = namesIn(takesOne ? args.slice(0, 1) : args);
    for (const each of given) this.accessor(each, names, !!isShared, `${isShared ? '@@' : '@'}${each.name}`);
    const others = args.filter((node) => !given.some((each) => each.node === node));
    for (const node of others) this.x.expressions.of(node.type === 'pair' ? node.child('value') : node);
    if (block) this.x.expressions.of(block);
    if (others.some(({ type }) => type !== 'pair') && !takesOne) this.x.hide(owner, Hidden.generates, UNKNOWN_VALUE);
  }

  private accessor({ name, node }: Given, patterns: readonly string[], isShared: boolean, variable: string): void {
    const { methods, assignments, facts, frame } = this.x;
    const at = textStartOf(node);
    for (const pattern of patterns) {
      let twin;
      for (const isStatic of isShared ? [false, true] : [frame.isSingleton]) {
        const method = methods.declare({ name: pattern.replace('*', name), at, span: node, isStatic, twin });
        twin = method.symbol;
        methods.generate(method, pattern.endsWith('=') ? [['value', 0]] : [], ([value]) => {
          if (!value) return facts.referFromTemplate('value', assignments.fieldNamed(variable), at, 'optional');
          // The variable's symbol must not share its place with the method's.
          assignments.field(variable, value, { start: node.start, end: node.end, parent: undefined });
          return value;
        });
      }
    }
  }

  /** Forwardable's `def_delegator` and `def_delegators`, and Active Support's `delegate`. */
  private delegation({ node, name, args }: Written): boolean {
    const isForwardable = /^def_(instance_)?delegators?$/.test(name);
    const target = isForwardable ? args[0] : name === 'delegate' ? optionOf(node, 'to') : undefined;
    const path = textOf(target) ?? constantPathOf(target);
    if (!target || path === undefined) return false;
    const given = namesIn(isForwardable ? args.slice(1) : args);
    const isSingle = isForwardable && !name.endsWith('s');
    const option = optionOf(node, 'prefix');
    const prefix = option?.type === 'true' ? path : textOf(option);
    if (args.some(({ type }) => type === 'splat_argument'))
      this.x.hide(this.x.frame.owner!, Hidden.generates, UNKNOWN_VALUE);
    for (const each of isSingle ? given.slice(0, 1) : given) {
      const own = isSingle ? given.at(-1)! : each;
      const method = { name: prefix ? `${prefix}_${own.name}` : own.name, at: textStartOf(own.node), span: node };
      this.forward(method, () => member(this.delegateAt(path, textStartOf(target)), each.name), textStartOf(each.node));
    }
    return true;
  }

  /** What a target such as `:owner`, `:@items` or `'self.class'` stands for. */
  private delegateAt(path: string, at: number): Expression {
    const { x } = this;
    return path.split('.').reduce<Expression>((object, name, index) => {
      if (name === 'self') return object;
      if (name === 'class') return special(Operator.classOf, object);
      if (isConstantName(name) && !index) return x.facts.refer('value', x.constant(name), at);
      if (name.startsWith('@'))
        return x.facts.referFromTemplate('value', x.assignments.fieldNamed(name), at, 'optional');
      return x.facts.refer('call', call(member(object, name), 'implied'), at);
    }, x.frame.self ?? UNKNOWN_VALUE);
  }

  /** Declares a method that passes all its arguments to another. */
  private forward(method: Method, callee: () => Expression, at: number): void {
    const { methods, facts } = this.x;
    methods.generate(methods.declare(method), ANY_ARGUMENTS, (values) => {
      const made = call(callee(), 'implied', values);
      made.labels = ['*', '**'];
      return facts.refer('call', made, at);
    });
  }

  private defineMethod(
    { node, name, args: [first, second], block }: Written,
    owner: Declaration,
  ): Expression | undefined {
    const { x } = this;
    const [text, body] = [textOf(first), block ?? lambdaBlockOf(second)];
    const isStatic = name === 'define_singleton_method' || (x.frame.isBody && x.frame.isSingleton);
    if (text !== undefined && body) {
      const method = { name: text, at: textStartOf(first!), span: spanOf(node), bodyStart: first!.end, isStatic };
      x.methods.fromBlock(method, body);
      return NO_VALUE;
    }
    x.hide(owner, Hidden.generates, UNKNOWN_VALUE);
    if (!body) return undefined;
    // The methods have no symbols, so no caller of theirs is known. What the block uses is as good as handed over.
    x.expressions.of(first);
    const made = x.facts.refer('call', call(x.topLevel(name), 'implied'), node.start);
    const frame = { self: selfOf(owner, isStatic), isBody: false, method: undefined };
    made.args.push(
      x.inFrame(frame, () => x.blocks.of(body, { name, receiver: undefined, args: [], context: undefined })),
    );
    return NO_VALUE;
  }

  /** The blocks of Active Support's concerns. */
  private concern({ node, name, args, block }: Written, owner: Declaration): boolean {
    const { x } = this;
    if (!block || args.length || !isModule(owner)) return false;
    if (name === 'included' || name === 'prepended') this.runOn(owner, block, true);
    else if (name === 'class_methods') {
      const written = { name: node, span: node, bodyStart: block.start, isModule: true, isNamespace: false };
      const module = x.classes.declare(CLASS_METHODS, written);
      x.facts.within(x.facts.scope, module.symbol, () => this.runOn(module, block, false));
    } else return false;
    return true;
  }

  /**
   * Visits a block as a part of a class's body.
   * @param isForIncluders It runs on each class that includes the module, so those get the module's class methods.
   */
  private runOn(owner: Declaration, block: SyntaxNode, isForIncluders: boolean): void {
    const { x } = this;
    if (isForIncluders) x.hide(owner, Hidden.lends, selfOf(owner, true));
    const frame = { ...bodyOf(owner), visibility: 0, method: undefined, otherSelves: isForIncluders ? [] : undefined };
    x.facts.within(x.facts.localScope(), undefined, () =>
      x.inFrame(frame, () => x.control.sequence(block.child('body'))),
    );
  }

  /**
   * Any other macro may define methods. It may also name some, as `state :paid, enter: :notify` does, so each of its
   * symbols is a use of the instance method of that name, where there is one.
   */
  private unknown({ name, args }: Written, owner: Declaration): undefined {
    const { x } = this;
    if (MODULE_METHODS.has(name) || KERNEL_FUNCTIONS.has(name)) return undefined;
    if (!owner.members!.names.has(Hidden.generates)) x.hide(owner, Hidden.generates, UNKNOWN_VALUE);
    for (const argument of args) {
      const value = argument.type === 'pair' ? argument.child('value') : argument;
      if (/^(only|except|on)$/.test(textOf(argument.child('key')) ?? '')) continue;
      for (const each of value?.type.endsWith('array') ? value.children : [value]) {
        const text = each?.type.endsWith('symbol') ? textOf(each) : undefined;
        if (text)
          x.facts.referFromTemplate('value', member(selfOf(owner, false), text), textStartOf(each!), 'optional');
      }
    }
    return undefined;
  }
}

function namesIn(args: readonly SyntaxNode[]): Given[] {
  return args.flatMap((node) => {
    const name = textOf(node);
    return name ? { name, node } : [];
  });
}
