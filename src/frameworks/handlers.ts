// Which of the workspace's code a route runs.
import { append } from '../common/collections';
import { declared } from '../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Reference, type SymbolFacts } from '../facts/facts';
import { anonymousFunctionAround } from '../facts/scopes';
import type { SymbolId } from '../graph/model';
import { nodeOf } from '../linker/edges/edge-list';
import { declarationsOf } from '../linker/inference/names';
import { isBuiltin, optionsOf } from '../linker/inference/types';
import { membersOf } from './classes';
import { parametersOf } from './declarations';
import { methodOf, namedHandlersOf } from './named-handlers';
import { fitsPattern } from './patterns';
import { wholeTexts, type Reader } from './selectors';

export interface Handler {
  /** Undefined for an anonymous function, and for outside code. */
  symbol?: SymbolFacts;
  /** Set where a member of a class serves one method. */
  method?: string;
  handlerClass?: SymbolId;
  /** The declaration of that class. */
  shape?: Declaration;
  /** The declaration of a handler that is a plain function. */
  declaration?: Declaration;
  /** The class that is named with a method (./named-handlers.ts). */
  owner?: SymbolFacts;
  /** As in `Serve`. */
  runs: SymbolId[];
}

/** How far a handler is followed, through wrappers and local variables. */
const MAX_DEPTH = 6;

export class Handlers {
  private referencesByCallback: Map<Declaration, Reference[]> | undefined;

  constructor(private readonly reader: Reader) {}

  /** Empty if the expression is not known to hold any of the workspace's code. */
  of(expression: Expression, depth = 0): Handler[] {
    if (depth > MAX_DEPTH) return [];
    const named = namedHandlersOf(expression, this.reader);
    if (named.length) return named;
    const ofObject = this.ofObject(expression, depth);
    if (ofObject.length) return ofObject;
    switch (expression.kind) {
      case 'name':
      case 'member':
      case 'module':
      case 'declared':
        return this.declarationsOf(expression).flatMap((declaration) => this.ofDeclaration(declaration, depth + 1));
      case 'call':
        return this.ofResult(expression, depth + 1);
      case 'union':
        return expression.options.flatMap((option) => this.of(option, depth + 1));
      case 'special': {
        const meant = this.reader.inference.rules.types.standsFor?.(expression.operator, expression.operands) ?? [];
        if (meant.length) return meant.flatMap((each) => this.of(each, depth + 1));
        // A reference to a method, in a language where its name alone is no value.
        const type = this.reader.inference.values.of(expression);
        if (type.kind === 'function') return type.declarations.flatMap((each) => this.ofDeclaration(each, depth + 1));
        return [];
      }
      default:
        return [];
    }
  }

  /** All the symbols that these values run, as middleware does before a handler. */
  runBy(values: readonly Expression[], depth = 0): SymbolId[] {
    return values
      .flatMap((value) => this.of(value, depth))
      .flatMap(({ symbol, runs }) => (symbol ? [symbol.id, ...runs] : runs));
  }

  /** An object with the framework's `handlerMember`. If it is made from a function, as in `checked(show)`, it wraps that. */
  private ofObject(value: Expression, depth: number): Handler[] {
    const { inference, model } = this.reader;
    const { handlerMember } = model.framework;
    if (!handlerMember) return [];
    const members = optionsOf(inference.values.of(value))
      .filter(({ kind }) => kind === 'instance')
      .flatMap((type) => declarationsOf(inference.members.lookUp(type, handlerMember, Flag.Value).matches))
      .flatMap((each) => nodeOf(each) ?? []);
    const inner = members.length && value.kind === 'call' ? this.wrappedIn(value, depth + 1) : undefined;
    if (!inner) return members.map((symbol) => ({ symbol, runs: [] }));
    return inner.map((handler) => ({ ...handler, runs: [...handler.runs, ...members.map(({ id }) => id)] }));
  }

  /** The handlers of the last argument that has any. Where types are written, the other code among the arguments runs too. */
  private wrappedIn({ args }: Call, depth: number): Handler[] | undefined {
    const { inference, paths, model } = this.reader;
    const { routerTypes, handlerTypes } = model.framework;
    // Where types are written, the result of a call such as `openStore()` is known to be no handler.
    const isCode = (arg: Expression): boolean =>
      inference.values.of(arg).kind === 'function' ||
      (arg.kind === 'call' &&
        (!routerTypes || !declarationsOf(inference.calls.resolveCallee(arg).matches).some(nodeOf))) ||
      (!!handlerTypes && fitsPattern(paths.of(arg), handlerTypes)) ||
      this.ofObject(arg, depth).length > 0;
    const code = args.filter(isCode);
    const last = code.findLast((arg) => !this.isHelper(arg) && this.of(arg, depth).length);
    if (!last) return undefined;
    const others = handlerTypes ? code.filter((arg) => arg !== last) : [];
    const runs = this.runBy(others, depth);
    return this.of(last, depth).map((handler) => ({ ...handler, runs: [...handler.runs, ...runs] }));
  }

  /** Whether a function's written types show that it serves no request: it is middleware, or takes only plain values. */
  private isHelper(value: Expression): boolean {
    const { inference, paths, model } = this.reader;
    const { handlerTypes } = model.framework;
    const type = handlerTypes ? inference.values.of(value) : undefined;
    if (type?.kind !== 'function') return false;
    const isHandler = ({ type: written }: Declaration): boolean =>
      !!written && fitsPattern(paths.ofType(written), handlerTypes!);
    const isPlain = ({ type: written }: Declaration): boolean =>
      written?.kind === 'name' && declarationsOf(inference.names.resolve(written, Flag.Type).matches).some(isBuiltin);
    return type.declarations.every((each) => {
      const parameters = parametersOf(each);
      return (
        parameters.length > 0 && ((parameters.length === 1 && isHandler(parameters[0]!)) || parameters.every(isPlain))
      );
    });
  }

  private declarationsOf(expression: Expression): Declaration[] {
    const { matches } = this.reader.inference.names.resolve(expression, Flag.Value);
    return declarationsOf(matches).filter((each) => !isBuiltin(each));
  }

  private ofDeclaration(declaration: Declaration, depth: number): Handler[] {
    const { kind, scope } = declaration;
    const value = declaration.symbol ? declaration.value : (declaration.initializer ?? declaration.value);
    const symbol = nodeOf(declaration);
    if (kind === 'function' && symbol && scope.kind === 'members' && this.reader.model.framework.namedHandlers)
      return methodOf(scope.owner!, declaration.name, this.reader);
    if (kind === 'function')
      return [symbol ? { symbol, declaration, runs: [] } : { runs: this.usedInside(declaration) }];
    const { classHandlers } = this.reader.model.framework;
    if (kind === 'class' && classHandlers && !classHandlers.madeBy) return this.ofShape(declaration);
    if (kind !== 'variable') return [];
    if (!symbol) return value && scope.file === this.reader.inference.file ? this.of(value, depth) : [];
    // A variable depends on all that its value is made of, so only a class is worth looking for behind it.
    const ofClass = value?.kind === 'call' ? this.ofClass(value) : [];
    return ofClass.length ? ofClass.map((handler) => ({ ...handler, runs: [symbol.id] })) : [{ symbol, runs: [] }];
  }

  /** The result of `wrap(show)` is taken to run `show`, and that of `makeHandler(options)` to be declared in it. */
  private ofResult(call: Call, depth: number): Handler[] {
    const ofClass = this.ofClass(call);
    if (ofClass.length) return ofClass;
    const { callee } = call;
    const { values } = this.reader.inference;
    // As in `controller.show.bind(controller)`.
    if (callee.kind === 'member' && values.of(callee.object).kind === 'function') return this.of(callee.object, depth);
    const wrappers = this.of(callee, depth);
    const wrapped = this.wrappedIn(call, depth);
    const ids = wrappers.flatMap(({ symbol }) => symbol?.id ?? []);
    const helpers = call.args.filter((arg) => this.isHelper(arg));
    const runs = wrapped ? ids : this.runBy(helpers, depth);
    return (wrapped ?? wrappers).map((handler) => ({ ...handler, runs: [...handler.runs, ...runs] }));
  }

  private ofClass({ callee, args, labels }: Call): Handler[] {
    const { classHandlers } = this.reader.model.framework;
    if (callee.kind !== 'member') return [];
    if (callee.name === classHandlers?.socketMadeBy) {
      return this.declarationsOf(callee.object).flatMap(({ kind, symbol }) =>
        kind === 'class' && symbol ? { symbol, handlerClass: symbol.id, method: 'WS', runs: [] } : [],
      );
    }
    if (callee.name !== classHandlers?.madeBy) return [];
    const table = args[0] && !labels?.[0] && this.reader.isRecord(args[0]) ? args[0] : undefined;
    return this.declarationsOf(callee.object).flatMap((shape) => this.ofShape(shape, table));
  }

  /**
   * The class itself serves what its outside bases do. One that no rule describes may serve any method.
   * @param table Gives the member for each method, where that is not the member of the method's name.
   */
  private ofShape(shape: Declaration, table?: Expression): Handler[] {
    const { inference, literals, model } = this.reader;
    if (shape.kind !== 'class' || !shape.symbol) return [];
    const common = { handlerClass: shape.symbol.id, shape, runs: [] };
    const instance = inference.hierarchy.instanceOf(shape);
    const { provided, isComplete } = this.fromOutsideBases(shape);
    const allowed = this.methodsOf(shape);
    const members = model.framework.classHandlers!.members.flatMap((word) => {
      const method = word.toUpperCase();
      if (allowed && !allowed.includes(method)) return [];
      const names = table
        ? wholeTexts(literals.entryOf(table, word).flatMap((value) => literals.textsOf(value)))
        : [word];
      return names.flatMap((name) => {
        const own = declarationsOf(inference.members.lookUp(instance, name, Flag.Value).matches).map(nodeOf)[0];
        const symbol = own ?? (table || provided.has(name) ? shape.symbol : undefined);
        return symbol ? { ...common, symbol, method } : [];
      });
    });
    return members.length && (isComplete || table) ? members : [...members, { ...common, symbol: shape.symbol }];
  }

  /** The members that a class's outside bases are known to have, and whether every such base is known. */
  fromOutsideBases(shape: Declaration): { provided: Set<string>; isComplete: boolean } {
    const { emptyBases, providers = [] } = this.reader.model.framework.classHandlers!;
    const paths = this.reader.paths.ofBases(shape);
    const known = [emptyBases, ...providers.map(({ bases }) => bases)];
    return {
      provided: new Set(providers.flatMap(({ bases, members }) => (fitsPattern(paths, bases) ? members : []))),
      isComplete: paths.every((path) => known.some((pattern) => fitsPattern([path], pattern))),
    };
  }

  /** The only methods that a class takes, if it lists them. */
  methodsOf(shape: Declaration): string[] | undefined {
    const { inference, literals, model } = this.reader;
    const { methodsField } = model.framework.classHandlers!;
    const field = methodsField && membersOf(shape, inference).findLast(({ name }) => name === methodsField);
    const texts = field ? literals.itemsOf(declared(field)).flatMap((item) => literals.textsOf(item)) : [];
    const words = wholeTexts(texts);
    return words.length && words.length === texts.length ? words.map((word) => word.toUpperCase()) : undefined;
  }

  /** The graph gives an anonymous function's uses to the symbol around it, which may register many routes. */
  usedInside(callback: Declaration): SymbolId[] {
    const { file } = this.reader.inference;
    if (!this.referencesByCallback) {
      this.referencesByCallback = new Map();
      for (const reference of file.references)
        for (let inner = reference.callback; inner; inner = anonymousFunctionAround(inner.scope))
          append(this.referencesByCallback, inner, reference);
    }
    return this.usedBy(this.referencesByCallback.get(callback) ?? []);
  }

  usedBy(references: readonly Reference[]): SymbolId[] {
    const { calls, names } = this.reader.inference;
    return references.flatMap(({ role, expression }) => {
      const used =
        role === 'call'
          ? [
              ...declarationsOf(calls.resolveCallee(expression as Call).matches),
              ...calls.chosenFor(expression as Call).map(({ declaration }) => declaration),
            ]
          : declarationsOf(names.resolve(expression, role === 'type' ? Flag.Type : Flag.Value).matches);
      return used.flatMap((declaration) => nodeOf(declaration)?.id ?? []);
    });
  }
}
