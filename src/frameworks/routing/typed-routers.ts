// Which router an expression is, for a framework whose routers have written types (`routerTypes`).
//
// Such routers are seldom held by one variable. They are passed to functions, kept in fields, returned, wrapped and made in
// the middle of a chain of calls. So a router is known by the call that creates it (./code-ids.ts), and an expression is
// followed back to that call through local variables, chains, wrappers and the results of functions.
//
// A parameter or a field can be filled from any file, and so cannot be followed back. It is a *place*, with an id of its own.
// The file that puts a router there says so in a row (./held-routers.ts), and the join connects the two.
import { Flag, type Call, type Declaration, type Expression } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { assignArguments, writtenParameters } from '../../linker/inference/arguments';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin, optionsOf } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';
import { assignedTo, resultOf } from '../declarations';
import { fitsPattern } from '../patterns';
import type { Match, Reader } from '../selectors';
import { CodeIds } from './code-ids';
import { hasOpenInterface } from './interfaces';
import type { Router, Routers } from './routers';

/** How many variables, results and wrappers a router is followed through. The calls of a chain do not count. */
const MAX_DEPTH = 60;

export class TypedRouters {
  readonly ids: CodeIds;
  private readonly known = new Map<Expression | Declaration, Router[]>();
  private readonly open = new Set<Expression | Declaration>();
  private metCycle = false;

  constructor(
    private readonly reader: Reader,
    private readonly routers: Routers,
  ) {
    this.ids = new CodeIds(reader.inference);
  }

  of(value: Expression): Router[] {
    return this.once(value, () => {
      const found = this.follow(this.routers.startOfChain(value));
      return found.length ? found : this.ofInstance(value);
    });
  }

  /** The router that a match of a `creates` rule makes. Undefined if it is to be around another, and there is none. */
  createdBy(creation: Match): Router | undefined {
    const { around } = creation.rule.creates!;
    const inner = this.reader.select(around, creation).flatMap((value) => this.of(value));
    if (around && !inner.length) return undefined;
    const id = this.ids.ofCall(creation.call!) ?? this.routers.unnamed(creation.call!);
    return { id, creation, mayBeHandler: (around && inner.every(({ mayBeHandler }) => mayBeHandler)) || undefined };
  }

  /** The parameter, field or top-level variable as a place. Undefined if its written type can hold no router. */
  placeOf(declaration: Declaration): Router | undefined {
    const { kind, type, scope, name, symbol } = declaration;
    const { routerTypes, handlerTypes } = this.reader.model.framework;
    const paths = type ? this.reader.paths.ofType(type) : [];
    const isRouter = fitsPattern(paths, routerTypes!) || (!type && kind === 'parameter');
    const mayBeOne =
      (handlerTypes && fitsPattern(paths, handlerTypes)) ||
      (kind === 'parameter' && hasOpenInterface(declaration, this.reader.inference));
    if (!isRouter && !mayBeOne) return undefined;
    const id =
      kind === 'parameter'
        ? this.ids.ofParameter(declaration)
        : (symbol?.id ?? (scope.owner?.symbol && `${scope.owner.symbol.id}.${name}`));
    return id ? { id, place: declaration, mayBeHandler: !isRouter || undefined } : undefined;
  }

  /** The functions that a value may be, also as the result of another. */
  functionsIn(value: Expression, depth = 0): Declaration[] {
    const { names, calls } = this.reader.inference;
    const inner = (each: Expression): Declaration[] =>
      depth < MAX_DEPTH / 10 ? this.functionsIn(each, depth + 1) : [];
    if (value.kind === 'call')
      return ourFunctions(declarationsOf(calls.resolveCallee(value).matches))
        .flatMap((callee) => resultOf(callee, this.reader.inference) ?? [])
        .flatMap(inner);
    if (value.kind === 'union') return value.options.flatMap(inner);
    return declarationsOf(names.resolve(value, Flag.Value).matches).flatMap((each) =>
      each.kind === 'function' ? ourFunctions([each]) : this.valuesOf(each).flatMap(inner),
    );
  }

  /** For a value that `of` cannot follow: false if it is known to be something else, such as a plain handler. */
  mayBeOne(value: Expression, depth = 0): boolean {
    const { inference, paths, model } = this.reader;
    const types = optionsOf(inference.values.of(value));
    const isOther = types.every(
      (type) =>
        type.kind === 'function' ||
        type.kind === 'nothing' ||
        (type.kind === 'instance' && nodeOf(type.shape)?.kind === 'class'),
    );
    if (isOther) return false;
    const callees = value.kind === 'call' ? declarationsOf(inference.calls.resolveCallee(value).matches) : [];
    const returned = ourFunctions(callees).map((callee) => resultOf(callee, inference));
    if (returned.length && depth < MAX_DEPTH / 10)
      return returned.some((each) => !each || this.mayBeOne(each, depth + 1));
    const { routerTypes, handlerTypes = routerTypes } = model.framework;
    const known = paths.of(value);
    return !known.length || fitsPattern(known, routerTypes!) || fitsPattern(known, handlerTypes!);
  }

  /** A variable that is assigned from itself is a cycle. What is found inside one is not complete, and so is not kept. */
  private once(key: Expression | Declaration, compute: () => Router[]): Router[] {
    const known = this.known.get(key);
    if (known) return known;
    if (this.open.has(key) || this.open.size > MAX_DEPTH) {
      this.metCycle = true;
      return [];
    }
    const metBefore = this.metCycle;
    this.metCycle = false;
    this.open.add(key);
    const found = distinct(compute());
    this.open.delete(key);
    if (!this.metCycle || !this.open.size) this.known.set(key, found);
    this.metCycle = this.open.size > 0 && (this.metCycle || metBefore);
    return found;
  }

  private follow(value: Expression): Router[] {
    const { names, rules } = this.reader.inference;
    const all = (values: readonly Expression[]): Router[] => values.flatMap((each) => this.of(each));
    // The method by which a router serves requests stands for that router.
    if (value.kind === 'member' && value.name === this.reader.model.framework.handlerMember)
      return this.of(value.object);
    switch (value.kind) {
      case 'name':
      case 'member':
      case 'declared':
        return declarationsOf(names.resolve(value, Flag.Value).matches)
          .filter((each) => !isBuiltin(each))
          .flatMap((each) => this.once(each, () => this.ofDeclaration(each)));
      case 'call':
        return this.ofResult(value);
      case 'record': {
        const call = this.ids.callThatMakes(value);
        return call ? this.ofCreation(call) : [];
      }
      case 'item':
        return value.position === 0 ? this.of(value.of) : [];
      case 'await':
        return this.of(value.of);
      case 'union':
        return all(value.options);
      case 'builtin':
        // The promise that an asynchronous function returns.
        return value.args.length === 1 ? this.of(value.args[0]!) : [];
      case 'special':
        return all(rules.types.standsFor?.(value.operator, value.operands) ?? []);
      default:
        return [];
    }
  }

  private ofDeclaration(declaration: Declaration): Router[] {
    const { kind, symbol, scope } = declaration;
    if (kind === 'class') return [];
    if (kind === 'function') return symbol && this.servesOnItself(declaration) ? [{ id: symbol.id }] : [];
    const held = this.valuesOf(declaration).flatMap((value) => this.of(value));
    // A field or a top-level variable that starts as a router is seldom given another.
    const isPlace = kind === 'parameter' || (scope.kind !== 'local' && !held.length);
    const place = isPlace ? this.placeOf(declaration) : undefined;
    return place ? [place, ...held] : held;
  }

  private valuesOf(declaration: Declaration): Expression[] {
    const { kind, scope, initializer, value = initializer } = declaration;
    if (kind !== 'variable' && kind !== 'parameter') return [];
    this.reader.inference.project.read(scope.file, Entry.contents);
    const first = kind === 'variable' && value ? [initializer ?? value] : [];
    return scope.kind === 'local' ? [...first, ...assignedTo(declaration, this.reader.inference)] : first;
  }

  /** A function that an annotation gives a route is a router with that one route. */
  private servesOnItself({ annotations = [], scope }: Declaration): boolean {
    const { reader } = this;
    const rules = reader.model.annotations.filter(({ rule }) => rule.serves?.router === 'self');
    if (rules.length) reader.inference.project.read(scope.file, Entry.contents);
    return (
      rules.length > 0 &&
      annotations.some((each) => reader.match(rules, reader.paths.ofAnnotation(each), each.call).length)
    );
  }

  private ofCreation(call: Call): Router[] {
    const creation = this.reader.matchCall(call).find(({ rule }) => rule.creates);
    return creation ? [this.createdBy(creation) ?? []].flat() : [];
  }

  private ofResult(call: Call): Router[] {
    const { inference } = this.reader;
    const callees = declarationsOf(inference.calls.resolveCallee(call).matches);
    const functions = ourFunctions(callees);
    if (functions.length) return functions.flatMap((callee) => this.ofReturned(callee, call));
    const isKnown = this.reader.matchCall(call).some(({ rule }) => rule.creates);
    return isKnown ? this.ofCreation(call) : this.wrappedBy(call);
  }

  private ofReturned(callee: Declaration, call: Call): Router[] {
    const { inference, paths, model } = this.reader;
    const { handlerTypes } = model.framework;
    const value = resultOf(callee, inference);
    const returned = value ? this.of(value) : [];
    if (!returned.length) return handlerTypes && fitsPattern(paths.of(call), handlerTypes) ? this.wrappedBy(call) : [];
    return returned.flatMap((router): Router | Router[] => {
      const { place, creation, wrappers = [] } = router;
      if (place && (place.scope.owner === callee || (callee.symbol && place.scope.owner?.symbol === callee.symbol))) {
        const given = [...argumentsOf(call, callee, this.reader)].find(([{ name }]) => name === place.name)?.[1];
        const around = router.mayBeHandler ? [...wrappers, call] : wrappers;
        return given ? this.of(given).map((each) => wrapped(each, around)) : router;
      }
      const creates = creation?.rule.creates;
      const id = creates && !creates.in && !creates.around && this.isMadeAnew(router, callee) && this.ids.ofCall(call);
      return id ? { id, creation, template: router, madeBy: call } : router;
    });
  }

  /** Whether each call of the function gives a router of its own, which the function neither keeps nor mounts. */
  private isMadeAnew(router: Router, callee: Declaration): boolean {
    const made = router.madeBy ?? router.creation!.call!;
    if (!callee.symbol || this.ids.symbolAround(made) !== callee.symbol) return false;
    const { references, writes } = callee.scope.file;
    const isIt = (value: Expression): boolean =>
      (value.kind === 'name' || value.kind === 'declared') && this.of(value).some(({ id }) => id === router.id);
    const mounts = (call: Call): boolean =>
      call.args.some(isIt) && this.reader.matchCall(call).some(({ rule }) => rule.mounts);
    const isKept = writes.some(
      ({ from, target, value }) => from === callee.symbol && target.kind === 'member' && isIt(value),
    );
    return (
      !isKept &&
      !references.some(
        ({ from, expression }) => from === callee.symbol && expression.kind === 'call' && mounts(expression),
      )
    );
  }

  /**
   * What is made from a router, as `logged(router)` is, hands its requests on to that router. If it is given a path too, it
   * may take that off the request, and the router's prefix is then not known.
   */
  private wrappedBy(call: Call): Router[] {
    const { literals } = this.reader;
    const isPath = (arg: Expression): boolean => literals.textsOf(arg).some(([start]) => start?.startsWith('/'));
    const inner = call.args.flatMap((arg) => this.of(arg));
    const hasPath = inner.length > 0 && call.args.some(isPath);
    return inner.map((router) => ({ ...wrapped(router, [call]), ...(hasPath && { hasUnknownPrefix: true }) }));
  }

  /** An object stands for the router that it embeds. One that serves requests stands for any router that it holds. */
  private ofInstance(value: Expression): Router[] {
    const { inference, model } = this.reader;
    const { handlerMember } = model.framework;
    if (!handlerMember) return [];
    return optionsOf(inference.values.of(value)).flatMap((type) => {
      if (type.kind !== 'instance' || nodeOf(type.shape)?.kind !== 'class') return [];
      const { members } = type.shape;
      const serves = declarationsOf(inference.members.lookUp(type, handlerMember, Flag.Value).matches).some(nodeOf);
      return inference.names
        .allNames(members!)
        .flatMap((name) => inference.names.declared(members!, name))
        .filter(({ kind, symbol }) => kind === 'variable' && (serves || !symbol))
        .flatMap((field) => this.placeOf(field) ?? [])
        .map((place) => (serves ? { ...place, mayBeHandler: true } : place));
    });
  }
}

/** By parameter, what a call passes to it. A receiver that is declared as a parameter gets what stands before the dot. */
export function argumentsOf(call: Call, callee: Declaration, { inference }: Reader): Map<Declaration, Expression> {
  const all = callee.signature?.parameters ?? [];
  const isBound = inference.calls.chosenFor(call).find(({ declaration }) => declaration === callee)?.isBound ?? true;
  const written = writtenParameters(callee, isBound);
  const given = new Map<Declaration, Expression>();
  if (written.length < all.length && call.callee.kind === 'member') given.set(all[0]!, call.callee.object);
  assignArguments(written, call).parameters.forEach((parameter, index) => {
    if (parameter && !(parameter.flags & Flag.Rest)) given.set(parameter, call.args[index]!);
  });
  return given;
}

const ourFunctions = (declarations: readonly Declaration[]): Declaration[] =>
  declarations.filter((each) => each.kind === 'function' && !isBuiltin(each));

const wrapped = (router: Router, calls: readonly Call[]): Router =>
  calls.length ? { ...router, wrappers: [...(router.wrappers ?? []), ...calls] } : router;

/** A router that is reached in several ways has the wrappers of them all. */
function distinct(routers: readonly Router[]): Router[] {
  const byId = new Map<string, Router>();
  for (const router of routers) {
    const first = byId.get(router.id);
    const further = (router.wrappers ?? []).filter((call) => !first?.wrappers?.includes(call));
    byId.set(router.id, first ? wrapped({ ...router, ...first }, further) : router);
  }
  return [...byId.values()];
}
