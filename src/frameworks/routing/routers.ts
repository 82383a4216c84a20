// Which router an expression is.
//
// Rows from different files meet at a router's id, so every way to a router has to end at the same one. An expression is
// followed through imports, variables and the results of functions to the call that created the router, and the id is
// that of the variable which holds that call. A class that is a router has its symbol's id. No id has a position in it.
//
// After `const users = makeRouter(), posts = makeRouter()` there are two routers, although one call creates both. Each
// variable is then a router of its own, in which the function's router is mounted (`Router.template`).
//
// A parameter has an id by its function and position (./passed-routers.ts). A router that cannot be followed gets an id
// that nothing mounts. Its routes then have a prefix that is not known.
//
// Routers that have written types are followed further, by ./typed-routers.ts.
import { remember } from '../../common/collections';
import { member } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Scope } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin, optionsOf } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';
import { parametersOf } from '../declarations';
import { UNTRACED_ROUTER } from '../rows';
import { wholeTexts, type Match, type Reader, type RowSite } from '../selectors';
import { startOf } from '../sites';
import { TypedRouters } from './typed-routers';

export interface Router {
  id: string;
  /** The `creates` rule that made it. */
  creation?: Match;
  /** The variable that holds the creating call, if there is one. */
  variable?: Declaration;
  /** For the result of a function that creates a router anew: that router, with what the function registers on it. */
  template?: Router;
  /** It stands for one result of the function that creates it, where no variable holds that result. */
  isOneResult?: true;
  /** The namespace that its module declares. */
  namespaces?: string[];
  /** The rest is only for routers with written types. This is the call of the function that gives `template`. */
  madeBy?: Call;
  /** It is a parameter or a field, and stands for the routers that are put there. */
  place?: Declaration;
  /** The value may be a plain handler instead. */
  mayBeHandler?: true;
  /** The calls that have put middleware around it on the way, as `logged(router)` does. */
  wrappers?: Call[];
  /** One of those may take a prefix off the request. */
  hasUnknownPrefix?: true;
}

/** How far a router is followed back. */
const MAX_DEPTH = 12;
/** The API paths of calls that give back a value of the workspace, which they find by name or are passed. */
const LOADER = /^(require|import|importlib|getattr|__import__|Object|Array)\b/;

export class Routers {
  private readonly ids = new Map<object, string>();
  private readonly counts = new Map<string, number>();

  readonly typed: TypedRouters | undefined;

  constructor(private readonly reader: Reader) {
    this.typed = reader.model.framework.routerTypes ? new TypedRouters(reader, this) : undefined;
  }

  /** Empty if it is no router, or cannot be followed. */
  of(expression: Expression, holder?: Declaration, depth = 0): Router[] {
    if (this.typed) return this.typed.of(expression);
    if (depth > MAX_DEPTH) return [];
    const { names } = this.reader.inference;
    if (expression.kind === 'member' && expression.name === this.reader.model.framework.lists?.member) {
      const created = this.of(expression.object, undefined, depth + 1).filter(({ creation }) => creation);
      if (created.length) return created;
    }
    switch (expression.kind) {
      case 'string':
        return this.ofDottedPath(expression);
      case 'name':
      case 'member':
      case 'module':
      case 'declared': {
        const { matches } = names.resolve(expression, Flag.Value);
        const declarations = declarationsOf(matches).filter((each) => !isBuiltin(each));
        if (declarations.length) return declarations.flatMap((each) => this.ofDeclaration(each, depth + 1));
        return matches.flatMap(({ type }) =>
          type?.kind === 'module' && type.file ? this.ofModule(type.file.scope) : [],
        );
      }
      case 'call': {
        const start = this.startOfChain(expression);
        return start.kind === 'call' ? this.ofResult(start, holder, depth + 1) : this.of(start, holder, depth + 1);
      }
      case 'await':
        return this.of(expression.of, holder, depth + 1);
      case 'union':
        return expression.options.flatMap((option) => this.of(option, holder, depth + 1));
      case 'builtin':
        // The promise that an asynchronous function returns.
        return expression.args.length === 1 ? this.of(expression.args[0]!, holder, depth + 1) : [];
      default:
        return [];
    }
  }

  /** The id of a router that is a parameter, or a chain of calls on one. */
  ofParameter(value: Expression): string | undefined {
    if (this.typed) return undefined;
    const start = this.startOfChain(value);
    if (start.kind !== 'name' || !this.reader.model.framework.parameters) return undefined;
    const [parameter] = declarationsOf(this.reader.inference.names.resolve(start, Flag.Value).matches);
    const owner = parameter?.kind === 'parameter' ? parameter.scope.owner : undefined;
    const position = owner ? parametersOf(owner).indexOf(parameter!) : -1;
    return position < 0 ? undefined : this.idOfParameter(owner!, position);
  }

  /** The router that a function gets as its first parameter. */
  ofPlugin(value: Expression): Router[] {
    const { typed } = this;
    if (typed) {
      const parameters = typed.functionsIn(value).flatMap((each) => parametersOf(each)[0] ?? []);
      return parameters.map((each) => ({ id: typed.ids.ofParameter(each) ?? this.unnamed(each) }));
    }
    const { names, values } = this.reader.inference;
    // A framework awaits `import('./plugin')`, and takes its default export.
    const loaded = value.kind === 'builtin' && value.args.length === 1 ? value.args[0]! : value;
    const isModule = values.of(loaded).kind === 'module';
    const { defaultExport } = this.reader.inference.rules.modules;
    const named = isModule && defaultExport ? member(loaded, defaultExport) : loaded;
    const functions = declarationsOf(names.resolve(named, Flag.Value).matches).flatMap((each) => {
      const held = each.initializer ?? each.value;
      if (each.kind === 'variable') this.reader.inference.project.read(each.scope.file, Entry.contents);
      return each.kind === 'function'
        ? each
        : held?.kind === 'declared' && held.declaration.kind === 'function'
          ? held.declaration
          : [];
    });
    const plugins = functions.filter((each) => !isBuiltin(each)).map((each) => ({ id: this.idOfParameter(each, 0) }));
    return plugins.length || !isModule ? plugins : this.of(named);
  }

  idOfParameter(owner: Declaration, position: number): string {
    const holds = ({ initializer, value = initializer }: Declaration): boolean =>
      value?.kind === 'declared' && value.declaration === owner;
    const symbol = owner.symbol ?? owner.scope.file.symbols.find(({ declarations }) => declarations.some(holds));
    return `${symbol?.id ?? this.unnamed(owner)}(${position})`;
  }

  /** For a value that `of` cannot follow: false if it is known to be something else, such as middleware. */
  mayBeOne(value: Expression): boolean {
    const { reader } = this;
    if (value.kind === 'nothing' || reader.isText(value)) return false;
    if (this.typed) return this.typed.mayBeOne(value);
    if (this.holdsOne(value, 0)) return true;
    if (optionsOf(reader.inference.values.of(value)).every(({ kind }) => kind === 'function')) return false;
    const paths = reader.paths.of(value);
    if (!paths.length) return true;
    // Outside code holds no routes of the workspace, but a written type such as `Router` says only what the value is.
    // A module that is loaded by a computed name may be the workspace's too.
    return paths.some((path) => reader.model.isRouterType(path) || LOADER.test(path));
  }

  /** Whether a value is made of a router or a member of one, as `compose([inner.middleware])` and `inner.fetch` are. */
  private holdsOne(value: Expression, depth: number): boolean {
    if (depth > MAX_DEPTH) return false;
    const isPart = (part: Expression): boolean =>
      this.of(part).some(({ creation }) => creation) || this.holdsOne(part, depth + 1);
    if (value.kind === 'member') return this.of(value.object).some(({ creation }) => creation?.rule.creates!.isRoot);
    if (value.kind === 'list' || value.kind === 'tuple') return value.items.some(isPart);
    return value.kind === 'call' && value.args.some(isPart);
  }

  /** The routers of this file that are given another value, or another prefix, after they were created. */
  rewritten(): { router: Router; site: RowSite }[] {
    const { references } = this.reader.inference.file;
    // In `let router; router = Router()`, the write stands before the creation, and gives the first value.
    const isCreatedAfter = ({ call }: Match, write: number): boolean =>
      references.some(({ expression, at }) => expression === call && at > write);
    return references.flatMap((site) => {
      const { role, expression: target } = site;
      if (role !== 'write') return [];
      const replaced = this.of(target).filter(
        ({ creation }) => creation && !creation.rule.creates!.isRoot && !isCreatedAfter(creation, site.at),
      );
      const prefixed =
        target.kind === 'member'
          ? this.of(target.object).filter(({ creation }) => creation?.rule.creates!.prefix === `${target.name}=`)
          : [];
      return [...replaced, ...prefixed].map((router) => ({ router, site }));
    });
  }

  /** The id of something that has no name, by which only this file can know it. */
  unnamed(key: object): string {
    return this.distinct(key, `${this.reader.inference.file.path}#(router)`);
  }

  /** The id of a router of which nothing is known, and which may so be any. */
  untraced(key: object): string {
    return this.distinct(key, this.reader.inference.file.path + UNTRACED_ROUTER);
  }

  idOf(declaration: Declaration): string {
    const { symbol, scope, name } = declaration;
    if (scope.kind === 'file') return `${scope.file.path}#${name}`;
    if (symbol) return symbol.id;
    let outer: Scope | undefined = scope;
    while (outer && !outer.owner?.symbol) outer = outer.parent;
    return this.distinct(declaration, `${outer?.owner?.symbol?.id ?? scope.file.path}:${name}`);
  }

  /** Two blocks of one function may each have a variable of the same name. */
  private distinct(key: object, wanted: string): string {
    return remember(this.ids, key, () => {
      const count = (this.counts.get(wanted) ?? 0) + 1;
      this.counts.set(wanted, count);
      return count > 1 ? `${wanted}~${count}` : wanted;
    });
  }

  private ofDeclaration(declaration: Declaration, depth: number): Router[] {
    const { kind, scope } = declaration;
    if (kind === 'class') return declaration.symbol ? [{ id: declaration.symbol.id }] : [];
    if (kind !== 'variable') return [];
    this.reader.inference.project.read(scope.file, Entry.contents);
    const value = declaration.initializer ?? declaration.value;
    if (!this.reader.model.framework.lists) return value ? this.of(value, declaration, depth) : [];
    const created = value?.kind === 'call' ? this.of(value, declaration, depth).filter(({ creation }) => creation) : [];
    return created.length || scope.kind !== 'file' ? created : [{ id: this.idOf(declaration) }];
  }

  private ofResult(call: Call, holder: Declaration | undefined, depth: number): Router[] {
    const { inference } = this.reader;
    const callees = declarationsOf(inference.calls.resolveCallee(call).matches);
    const functions = callees.filter((each) => each.kind === 'function' && !isBuiltin(each));
    if (functions.length) {
      return functions.flatMap((declaration) => {
        const { scope, name, signature } = declaration;
        inference.project.read(scope.file, Entry.result(name));
        inference.project.read(scope.file, Entry.contents);
        const returned = signature?.returns ? this.of(signature.returns, undefined, depth) : [];
        if (!this.reader.model.framework.lists) return returned.map((each) => this.madeAnew(each, call, holder));
        const created = returned.filter(({ creation }) => creation).map((each) => this.madeAnew(each, call, holder));
        return created.length || scope.kind !== 'file' || !signature?.returns
          ? created
          : [{ id: this.idOf(declaration) }];
      });
    }
    const creation = this.reader.matchCall(call).find(({ rule }) => rule.creates);
    if (!creation) return [];
    const variable = holder ?? this.variableHolding(call);
    return [{ id: variable ? this.idOf(variable) : this.unnamed(call), creation, variable }];
  }

  /** The router that one call of a function gives, where that function returns `template`. */
  private madeAnew(template: Router, call: Call, holder: Declaration | undefined): Router {
    const { creation } = template;
    const creates = creation?.rule.creates;
    // Such a router is only a part of another, whichever variable holds it.
    if (!creates || creates.in || creates.isAlias || outlivesCall(template)) return template;
    const variable = holder ?? this.variableHolding(call);
    return variable ? { id: this.idOf(variable), creation, variable, template } : { ...template, isOneResult: true };
  }

  /** What stands before the calls that return their receiver. A method of the workspace is none of those. */
  startOfChain(value: Expression): Expression {
    const isOurs = (call: Call): boolean =>
      declarationsOf(this.reader.inference.calls.resolveCallee(call).matches).some(nodeOf);
    let start = value;
    while (
      start.kind === 'call' &&
      start.callee.kind === 'member' &&
      this.reader.model.returnsReceiver(start.callee.name) &&
      !(this.typed && this.reader.matchCall(start).some(({ rule }) => rule.creates)) &&
      !isOurs(start)
    )
      start = start.callee.object;
    return start;
  }

  /** In `const router = Router().get(…)`, the call of `get` comes to the router without passing its variable. */
  private variableHolding(creation: Call): Declaration | undefined {
    const start = startOf(creation);
    if (start.kind !== 'name' || start.scope.file !== this.reader.inference.file) return undefined;
    // A default export is in no scope that can be named, but it has a symbol.
    const withSymbols = start.scope.file.symbols.flatMap(({ declarations }) => declarations);
    return [...declarationsIn(start.scope), ...withSymbols].find((declaration) => {
      const value = declaration.initializer ?? declaration.value;
      return value?.kind === 'call' && this.startOfChain(value) === creation;
    });
  }

  private ofDottedPath(path: Expression): Router[] {
    const { inference, literals, model } = this.reader;
    if (!model.framework.lists) return [];
    return wholeTexts(literals.textsOf(path)).flatMap((text) => {
      // The first match is the module itself. Any others are those that it takes names from.
      const type = inference.rules.modules.namedByText?.(text, inference)?.matches[0]?.type;
      return type?.kind === 'module' && type.file ? this.ofModule(type.file.scope) : [];
    });
  }

  private ofModule(scope: Scope): Router[] {
    const { inference, literals, model } = this.reader;
    const { lists } = model.framework;
    if (!lists) return [];
    const named = (name: string | undefined): readonly Declaration[] =>
      name ? declarationsOf(inference.names.inScope(scope, name, Flag.Value).matches) : [];
    const texts = named(lists.namespace).flatMap((declaration) => literals.textsOf({ kind: 'declared', declaration }));
    return named(lists.variable).map((list) => ({ id: this.idOf(list), namespaces: wholeTexts(texts) }));
  }
}

/** Whether every call of the function that returns this router gives the same one. */
function outlivesCall({ variable }: Router): boolean {
  return variable?.scope.kind === 'file' || variable?.scope.kind === 'members';
}
