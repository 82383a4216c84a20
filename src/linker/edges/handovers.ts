// Handovers: the functions, classes and objects that a file passes to outside code, which may run them later.
//
// After `app.get('/orders', listOrders)`, no code of the workspace calls `listOrders`, and yet it runs. Without a
// record of that, a change to it would seem to reach nothing more than the line that registers it. So each call is
// judged in two steps:
//
// 1. Does the callee keep its arguments? An outside function is taken to, unless its name says that it only runs them
//    for its caller, as `map` does (./callback-names.ts). A method of an unknown receiver is taken to if its name
//    suggests registering, or if the receiver can be traced back to outside code, as in a chain of calls on a router.
//    An assignment to a member of an outside object counts too.
// 2. If so, the arguments are taken apart, through literals, wrappers and local variables, to find the workspace's code
//    in them. A symbol that is declared there gets `SymbolFlag.Handed`, an edge to a symbol that is named there gets
//    `isHanded`, and an instance of a workspace class gives a `handedInstance` mention.
//
// A function that is passed to a function of the workspace is no handover, and gives a `passedFunction` mention.
// Each handover is also noted with the calls that make it, so that a framework's rule can explain it (./explained.ts).
import { append } from '../../common/collections';
import { Explained } from '../../graph/explained';
import { ApiPaths } from '../api-paths';
import { registers, registersUnderKey, runsForCaller } from './callback-names';
import type { CallRules } from '../rules';
import { nodeOf, targetsOf, type EdgeList } from './edge-list';
import type { Causes } from './explained';
import {
  Flag,
  type Call,
  type Declaration,
  type Expression,
  type Reference,
  type SymbolFacts,
} from '../../facts/facts';
import type { Inference } from '../inference/inference';
import { declarationsOf } from '../inference/names';
import { isOutsideName } from '../inference/resolution';
import { anonymousFunctionAround, declarationsIn } from '../../facts/scopes';
import { inferred } from '../../facts/expressions';
import { isBuiltin, isMethod, optionsOf } from '../inference/types';

/** How far an argument is taken apart, through literals, wrappers and local variables. */
const MAX_DEPTH = 6;

/** The call that passes a value on. If `expression` is missing, the site is an assignment that stores the value. */
type HandoverSite = Pick<Reference, 'from' | 'at'> & { expression?: Expression };

export class Handovers {
  /** The file's own symbols that are written as a part of an argument, such as the methods of an object literal. */
  readonly symbols = new Set<SymbolFacts>();
  /** The names of our functions and classes in such arguments, and the calls that construct one of our classes. */
  private readonly expressions = new Map<Expression, HandoverSite[]>();
  private readonly callbacks = new Map<Declaration, HandoverSite[]>();
  /** The values that have been noted as passed on within the workspace. */
  private readonly passed = new Set<Expression>();
  private paths: ApiPaths | undefined;

  constructor(
    private readonly inference: Inference,
    private readonly edges: Pick<EdgeList, 'addMention'>,
    private readonly causes: Pick<Causes, 'note' | 'noteInside'>,
  ) {
    // What a test hands over is run by that test, which the graph shows already.
    if (inference.file.isTest) return;
    for (const reference of inference.file.references) {
      if (reference.role !== 'call') continue;
      const call = reference.expression as Call;
      if (!call.args.length && !call.typeArgs) continue;
      if (this.keepsArguments(call)) this.handArguments(call, reference);
      else this.notePassedFunctions(call, reference);
    }
    // As in `socket.onmessage = receive`.
    for (const store of inference.file.stores) {
      if (store.field) continue;
      if (this.isOutside(store.object)) this.hand(store.value, store, 0);
      else this.notePassed(store.value, store);
    }
    if (inference.rules.calls.followsStoredFunctions) this.noteAddresses();
  }

  /**
   * Where a function's name is its address, any other use as a value passes it on too: through a pointer or a local
   * variable, as a result, or inside a larger expression.
   */
  private noteAddresses(): void {
    const { file, calls, rules } = this.inference;
    const unwrapped = (value: Expression): readonly Expression[] =>
      value.kind === 'special'
        ? (rules.types.standsFor?.(value.operator, value.operands) ?? []).flatMap(unwrapped)
        : [value];
    // Outside code either keeps its argument, which is a handover, or has run it when the call returns.
    const givenToOutside = new Set(
      file.references.flatMap(({ expression: made }) =>
        made.kind === 'call' &&
        made.callee.kind === 'name' &&
        isOutsideName(calls.resolveCallee(made), made.callee.name)
          ? made.args.flatMap(unwrapped)
          : [],
      ),
    );
    for (const reference of file.references) {
      const { role, binding, expression, from } = reference;
      if (role !== 'value' || binding || expression.kind !== 'name') continue;
      const isKnown = this.passed.has(expression) || this.expressions.has(expression) || givenToOutside.has(expression);
      // An alias is followed to its uses.
      if (!isKnown && !from.declarations.some(({ value }) => value === expression))
        this.notePassed(expression, reference);
    }
  }

  /** Whether outside code may run what this reference names, without going through the symbol that holds it. */
  covers(reference: Reference, declaration: Declaration): boolean {
    const { expression, callback, role, from, at } = reference;
    let causes = this.expressions.get(expression);
    // A callback that names a class does not give it away.
    if (role !== 'type' && (declaration.kind === 'function' || declaration.kind === 'variable')) {
      for (let inner = callback; inner; inner = anonymousFunctionAround(inner.scope)) {
        const outer = this.callbacks.get(inner);
        if (outer) causes = [...(causes ?? []), ...outer];
      }
    }
    if (causes) this.causes.note({ what: Explained.Handover, from, at, target: declaration.symbol!, causes });
    return causes !== undefined;
  }

  private handArguments({ args, typeArgs, form }: Call, reference: Reference): void {
    for (const arg of args) this.hand(arg, reference, 0);
    // Where type arguments are there when the program runs, `UseMiddleware<Guard>()` gives the class away.
    if (form !== 'new' && this.inference.traits.typeArgumentsSelectCode)
      for (const type of typeArgs ?? []) append(this.expressions, type, reference);
  }

  private keepsArguments(call: Call): boolean {
    const { callee } = call;
    if (callee.kind !== 'name' && callee.kind !== 'member') return false;
    const { calls, values } = this.inference;
    const resolution = calls.resolveCallee(call);
    const isOutside = isOutsideName(resolution, callee.name);
    if (resolution.matches.length && !isOutside) return false;
    if (registersUnderKey(call)) return true;
    if (runsForCaller(callee.name, this.inference.rules.calls)) return false;
    if (callee.kind === 'name') return isOutside || resolution.rest === 'unknown';
    const receiver = values.of(callee.object);
    if (receiver.kind === 'instance' && isBuiltin(receiver.shape)) {
      // An object that the prelude describes, such as a collection, keeps values only for the code that holds it.
      const isLibrarysGeneric = receiver.shape.name === this.inference.rules.vocabulary.outside;
      return callee.name.endsWith('Listener') || (isLibrarysGeneric && this.passesCodeOutside(call, callee.object));
    }
    return isOutside || registers(callee.name) || this.passesCodeOutside(call, callee.object);
  }

  /**
   * Inference loses the type of a library's object once that has been given a type or a value of the workspace, as in
   * `new App<Env>().route('/a', orders).notFound(missing)`. Its API path still says where it came from.
   */
  private passesCodeOutside({ args }: Call, receiver: Expression): boolean {
    const { names } = this.inference;
    const namesCode = (value: Expression): boolean =>
      (value.kind === 'declared' || value.kind === 'name' || value.kind === 'member') &&
      declarationsOf(names.resolve(value, Flag.Value).matches).some((each) => isCode(each) && !isBuiltin(each));
    const isOurs = (arg: Expression): boolean =>
      namesCode(arg.kind === 'call' && arg.form === 'new' ? arg.callee : arg);
    if (!args.some(isOurs)) return false;
    return (this.paths ??= new ApiPaths(this.inference)).of(receiver).length > 0 || this.isGivenByOutside(receiver);
  }

  /** Whether a value comes from the parameter of a callback that outside code keeps, as in `Lib.setup { |config| … }`. */
  private isGivenByOutside(value: Expression): boolean {
    if (value.kind === 'call') return this.isGivenByOutside(value.callee);
    if (value.kind === 'member') return this.isGivenByOutside(value.object);
    if (value.kind !== 'name') return false;
    const { calls, names, rules } = this.inference;
    return declarationsOf(names.resolve(value, Flag.Value).matches).some(({ kind, scope }) => {
      const context = kind === 'parameter' ? scope.owner?.context : undefined;
      if (context?.kind !== 'argument' || !('name' in context.call.callee)) return false;
      const { name } = context.call.callee;
      return !runsForCaller(name, rules.calls) && isOutsideName(calls.resolveCallee(context.call), name);
    });
  }

  private isOutside(object: Expression): boolean {
    const type = this.inference.values.of(object);
    if (type.kind === 'module') return !type.file;
    // A file that adds to a library's class has a part of that class, but no symbol for it.
    if (type.kind === 'class' && (object.kind === 'name' || object.kind === 'member'))
      return !declarationsOf(this.inference.names.resolve(object, Flag.Value).matches).some(isOwn);
    // Where all types are declared, an unknown type is most likely a library's.
    return type.kind === 'outside' || (type.kind === 'unknown' && this.inference.traits.declaresAllTypes);
  }

  /**
   * A workspace function calls its argument through a parameter, which the linker cannot bind, so a mention is kept.
   */
  private notePassedFunctions(call: Call, reference: Reference): void {
    if (!declarationsOf(this.inference.calls.resolveCallee(call).matches).some(nodeOf)) return;
    for (const arg of call.args) if (arg.kind !== 'declared') this.notePassed(arg, reference);
  }

  private notePassed(value: Expression, site: HandoverSite): void {
    if (value.kind !== 'name' && value.kind !== 'member' && value.kind !== 'declared') return;
    this.passed.add(value);
    for (const declaration of declarationsOf(this.inference.names.resolve(value, Flag.Value).matches)) {
      for (const { id } of isMethod(declaration) ? targetsOf(declaration, this.inference) : [])
        this.edges.addMention(site, id, 'passedFunction');
    }
  }

  private hand(written: Expression, site: HandoverSite, depth: number): void {
    if (depth > MAX_DEPTH) return;
    const expression = inferred(written);
    switch (expression.kind) {
      case 'declared':
        return this.handDeclared(expression.declaration, site, depth);
      case 'name':
      case 'member':
        return this.handNamed(expression, site, depth);
      case 'typed':
        return this.handInstances(expression, site);
      case 'call':
        return this.handResult(expression, site, depth);
      default:
        for (const part of partsOf(expression, this.inference.rules.calls)) this.hand(part, site, depth + 1);
    }
  }

  private handDeclared(declaration: Declaration, site: HandoverSite, depth: number): void {
    const { kind, symbol, members, value } = declaration;
    if (kind === 'function' || (kind === 'class' && symbol)) {
      if (!symbol) return append(this.callbacks, declaration, site);
      this.symbols.add(symbol);
      this.causes.note({ what: Explained.Declaration, from: site.from, at: site.at, target: symbol, causes: [site] });
    } else if (members) {
      for (const member of declarationsIn(members)) this.handDeclared(member, site, depth + 1);
    } else if (value) {
      this.hand(value, site, depth + 1);
    }
  }

  private handNamed(expression: Expression, site: HandoverSite, depth: number): void {
    const { names, file } = this.inference;
    for (const declaration of declarationsOf(names.resolve(expression, Flag.Value | Flag.Method).matches)) {
      if (nodeOf(declaration)) {
        if (isCode(declaration) || holdsCode(declaration.value, 0, this.inference.rules.calls))
          append(this.expressions, expression, site);
      } else if (declaration.scope.file === file && declaration.kind !== 'parameter') {
        this.handDeclared(declaration, site, depth + 1);
      }
    }
    this.handInstances(expression, site);
  }

  private handInstances(expression: Expression, site: HandoverSite): void {
    for (const type of optionsOf(this.inference.values.of(expression))) {
      const instance = type.kind === 'self' ? type.instance : type;
      const symbol = instance.kind === 'instance' && instance.shape.kind === 'class' && nodeOf(instance.shape);
      if (symbol && symbol.kind === 'class') this.handInstance(symbol, site);
    }
  }

  private handInstance(type: SymbolFacts, site: HandoverSite): void {
    this.edges.addMention(site, type.id, 'handedInstance');
    this.causes.note({ what: Explained.Instance, from: site.from, at: site.at, target: type, causes: [site] });
  }

  /**
   * Whether a function returns a callback. If its return type is an outside type, as a library's handler type is, only
   * the name of the call that receives the result can tell.
   */
  private isFactory(declaration: Declaration, { expression }: HandoverSite): boolean {
    if (declaration.kind !== 'function') return false;
    const { kind } = this.inference.calls.resultOf(declaration);
    const callee = (expression as Call | undefined)?.callee;
    return (
      kind === 'function' ||
      (kind === 'outside' && !!declaration.type && !!callee && 'name' in callee && registers(callee.name))
    );
  }

  /**
   * Hands over the result of a call. `new Guard()` is an object of a workspace class, and the result of `wrap(handler)`
   * or `View.as_view()` is likely to run what it was made from.
   */
  private handResult(made: Call, site: HandoverSite, depth: number): void {
    const { calls, values } = this.inference;
    const { callee } = made;
    this.causes.noteInside(made, site);
    for (const declaration of declarationsOf(calls.resolveCallee(made).matches)) {
      const symbol = nodeOf(declaration);
      if (symbol && declaration.kind === 'class') this.handInstance(symbol, site);
      // A factory's result is the function that it declares.
      else if (symbol && this.isFactory(declaration, site)) append(this.expressions, made, site);
    }
    if (callee.kind === 'member') {
      const { kind } = values.of(callee.object);
      const isOutside = !calls.resolveCallee(made).matches.some((match) => match.declarations.some(nodeOf));
      if (kind === 'function' || (kind === 'class' && isOutside)) this.hand(callee.object, site, depth + 1);
      if (kind !== 'function' && runsForCaller(callee.name, this.inference.rules.calls)) return;
    }
    for (const arg of made.args) this.hand(arg, site, depth + 1);
  }
}

function isOwn(declaration: Declaration): boolean {
  return declaration.kind !== 'class' || nodeOf(declaration) !== undefined;
}

function isCode({ kind, flags }: Declaration): boolean {
  return kind === 'class' || (kind === 'function' && !(flags & Flag.Getter));
}

/** Whether an initializer declares a function, as `wrap(async () => …)` does. */
function holdsCode(value: Expression | undefined, depth: number, rules: CallRules): boolean {
  if (!value || depth > MAX_DEPTH) return false;
  if (value.kind !== 'declared')
    return partsOf(inferred(value), rules).some((part) => holdsCode(part, depth + 1, rules));
  const { kind, members } = value.declaration;
  if (kind === 'function' || !members) return kind === 'function';
  return declarationsIn(members).some(
    (member) => member.kind === 'function' || holdsCode(member.value, depth + 1, rules),
  );
}

/** The values that an expression is put together from. */
function partsOf(expression: Expression, rules: CallRules): readonly Expression[] {
  switch (expression.kind) {
    case 'call':
      return expression.callee.kind === 'member' && runsForCaller(expression.callee.name, rules) ? [] : expression.args;
    case 'builtin':
      return expression.args;
    case 'tuple':
      return expression.items;
    case 'union':
      return expression.options;
    case 'special':
      return expression.operands;
    default:
      return [];
  }
}
