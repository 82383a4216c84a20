// The field `scopedRoutes`: reads the block in which an application draws its routes, and gives a row for each.
//
// The calls of a block are read in their order, each with the scope that the blocks around it make (./scopes.ts). A call
// that means nothing here, such as `constraints` or a gem's `authenticate`, leaves the scope as it is for its block.
import { append, remember } from '../../common/collections';
import type { Call, Declaration, Expression, FileFacts, Reference } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { joinPath } from '../../linker/tracking/project';
import { truthOf } from '../conditions';
import { HOLE, withHoles } from '../keys';
import { fitsPattern } from '../patterns';
import type { RowWriter } from '../row-writer';
import { Placement } from '../routing/placement';
import { ANY_METHOD, sharedRouter, type Serve } from '../rows';
import { argumentsAt, type Reader, type RowSite } from '../selectors';
import { Actions, isSymbol } from './actions';
import { requestActions } from './controller-tests';
import { atLevel, inNamespace, inResource, inScope, keysOf, nameOf, nestedIn, OUTERMOST, pathOf } from './scopes';
import type { Level, Options, Scope } from './scopes';

const VERBS = /^(get|post|put|patch|delete|options|match)$/;
const LEVELS = /^(member|collection|new|nested)$/;
/** Files and concerns may draw each other, and so bound how deep blocks go. */
const MAX_DEPTH = 24;

/** A block, or a file whose top-level code draws routes. */
type Body = Declaration | FileFacts;

interface Route {
  scope: Scope;
  methods: string[];
  /** As it is written, or undefined for a route that is written as its action. */
  path: string | undefined;
  action: string | undefined;
  options: Options;
  /** One of those that `resources` makes, which fails for every request if its controller lacks the action. */
  isImplied?: true;
  /** Such a route that `only` does not list. An application seldom has all of these actions, so none is missed. */
  isUnlisted?: boolean;
}

export function serveScopedRoutes(reader: Reader, writer: RowWriter): void {
  const { drawnBy } = reader.model.framework.scopedRoutes!;
  for (const reference of reader.inference.file.references) {
    const call = reference.expression;
    const block = call.kind === 'call' && call.callee.kind === 'member' && blockOf(call);
    const isOfRoutes = block && nameOfCall((call.callee as Expression & { kind: 'member' }).object) === 'routes';
    if (isOfRoutes && fitsPattern(reader.paths.ofCallee(call), drawnBy))
      new Drawing(reader, writer, reference).draw(block);
  }
  if (reader.inference.file.isTest) requestActions(reader, writer);
}

class Drawing {
  private readonly actions: Actions;
  private readonly placement: Placement;
  private readonly router: string;
  private readonly outermost: Scope = OUTERMOST;
  private readonly calls = new Map<FileFacts, Map<Body, Reference[]>>();
  private readonly concerns = new Map<string, Declaration>();
  private readonly rows: { site: RowSite; details: Serve; handler: string }[] = [];
  /** The routes that differ only in their methods share the name that one of them has. */
  private readonly namesByPath = new Map<string, string[]>();
  /** The call of this file that is being read, and the other file that it draws. */
  private site: RowSite;
  private otherFile: string | undefined;
  /** The call of `with_options` whose block is being read. */
  private sharedOptions: Call | undefined;
  private depth = 0;

  constructor(
    private readonly reader: Reader,
    private readonly writer: RowWriter,
    start: Reference,
  ) {
    const { name, scopedRoutes } = reader.model.framework;
    const project = writer.project();
    this.site = start;
    this.actions = new Actions(reader, project);
    this.placement = new Placement(reader);
    let first = start.expression;
    while (first.kind === 'call' && first.callee.kind === 'member') first = first.callee.object;
    const engine = nameOfCall(first) === scopedRoutes!.engine ? this.classAt(first) : undefined;
    this.router = engine?.symbol!.id ?? sharedRouter(project, name);
    if (!engine) writer.add('roots', start, this.router, { application: '', project });
    // An engine keeps its controllers in the module that it is in.
    else this.outermost = { ...OUTERMOST, module: engine.scope.owner?.name ?? '' };
  }

  draw(block: Declaration): void {
    this.visit(block, this.outermost);
    for (const { site, details, handler } of this.rows) {
      const names = this.namesByPath.get(String(details.keys)) ?? [];
      this.writer.add('serves', site, this.router, { ...details, names }, handler);
    }
  }

  private visit(body: Body | undefined, scope: Scope): void {
    if (!body || this.depth >= MAX_DEPTH) return;
    const file = 'path' in body ? body : body.scope.file;
    const outerFile = this.otherFile;
    this.depth++;
    for (const reference of this.callsIn(file).get(body) ?? []) {
      if (file === this.reader.inference.file) this.site = reference;
      else this.otherFile = file.path;
      this.read(withOptions(reference.expression as Call, this.sharedOptions), scope);
    }
    this.depth--;
    this.otherFile = outerFile;
  }

  private read(call: Call, scope: Scope): void {
    const name = call.callee.kind === 'name' ? call.callee.name : '';
    const [block, options] = [blockOf(call), this.optionsOf(call)];
    const words = (): string[] => this.textsOf(argumentsAt('arg0...', call));
    if (VERBS.test(name) || name === 'root') return this.match(name, call, scope, options);
    if (LEVELS.test(name)) return this.visit(block, atLevel(scope, name as Level));
    switch (name) {
      case 'resources':
      case 'resource':
        return words().forEach((each) => this.resource(call, inResource(scope, each, name === 'resource', options)));
      case 'namespace':
        return words().forEach((each) => this.visit(block, inNamespace(scope, each, options)));
      case 'scope':
        return this.visit(block, inScope(scope, words().length ? { ...options, path: words().join('/') } : options));
      case 'controller':
        return this.visit(block, { ...scope, controller: words()[0] });
      case 'shallow':
        return this.visit(block, { ...scope, isShallow: true });
      case 'concern':
        return void (block && this.concerns.set(words()[0] ?? '', block));
      case 'concerns':
        return words().forEach((each) => this.visit(this.concerns.get(each), scope));
      case 'draw':
        return words().forEach((each) => this.visit(this.fileNamed(each), scope));
      case 'mount':
        return this.mount(call, scope, options);
      case 'with_options': {
        const outer = this.sharedOptions;
        this.sharedOptions = call;
        this.visit(block, scope);
        this.sharedOptions = outer;
        return;
      }
      case 'direct':
      case 'resolve':
      case 'redirect':
        return;
      default:
        return this.visit(block, scope);
    }
  }

  private resource(call: Call, scope: Scope): void {
    const { actions } = this.reader.model.framework.scopedRoutes!;
    const [only, except, concerns] = ['only=', 'except=', 'concerns='].map((each) =>
      this.textsOf(argumentsAt(each, call)),
    );
    const isLimited = call.labels?.includes('only') && !only!.includes(HOLE);
    const { site } = this;
    this.visit(blockOf(call), scope);
    for (const each of concerns!) this.visit(this.concerns.get(each), scope);
    this.site = site;
    for (const { name: action, methods, on } of actions) {
      if ((isLimited && !only!.includes(action)) || except!.includes(action)) continue;
      const route = { scope: atLevel(scope, on), methods, path: undefined, action, options: {} };
      if (action !== 'index' || scope.level === 'resources')
        this.add({ ...route, isImplied: true, isUnlisted: !isLimited });
    }
  }

  /** `get 'photos/:id', to: 'photos#show'`, `get 'photos/:id' => 'photos#show'`, `get :preview` and `root 'home#index'`. */
  private match(verb: string, call: Call, outer: Scope, written: Options): void {
    const { literals } = this.reader;
    const via = this.textsOf(argumentsAt('via=', call)).map((method) => method.toUpperCase());
    const isAny = verb === 'match' && (!via.length || via.includes('ALL') || via.includes(HOLE));
    const methods = isAny ? [ANY_METHOD] : verb === 'match' ? via : [verb === 'root' ? 'GET' : verb.toUpperCase()];
    const level = written.on ?? (outer.level === 'resource' ? 'member' : undefined);
    const scope = level ? atLevel(outer, level as Level) : nestedIn(outer);
    const args = argumentsAt('arg0...', call);
    if (verb === 'root') {
      const options = { to: this.textsOf(args)[0], as: 'root', ...written };
      return this.add({ scope: atLevel(outer, 'collection'), methods, path: '', action: undefined, options });
    }
    for (const arg of args) {
      const [entry] = literals.entriesOf(arg);
      const [target] = entry ? this.textsOf([entry.value]) : [];
      const kind =
        entry && isSymbol(entry.value) ? 'action' : target === HOLE || target?.includes('#') ? 'to' : 'controller';
      const options = entry ? { ...written, [kind]: target } : written;
      for (const text of this.textsOf([entry?.key ?? arg])) {
        const path = options.path ?? (isSymbol(arg) ? undefined : text);
        this.add({ scope, methods, path, action: /^[\w/-]+$/.test(text) ? text : undefined, options });
      }
    }
  }

  private add({ scope, methods, path, action, options, isImplied, isUnlisted }: Route): void {
    const { nameSuffixes } = this.reader.model.framework.scopedRoutes!;
    const keys = keysOf(pathOf(scope, action, path));
    const name = /^(false|)$/.test(options.as ?? '?') ? undefined : nameOf(scope, action, options.as);
    for (const suffix of name ? nameSuffixes : [])
      if (!this.namesByPath.get(String(keys))?.includes(name + suffix))
        append(this.namesByPath, String(keys), name + suffix);

    // `get 'photos/search'` is short for `photos#search`.
    const isShort = !options.action && !(scope.controller && scope.action);
    const short = isShort && /^\/?([\w-]+\/(?:[\w-]+\/)*)([\w-]+)$/.exec(path?.replace('(.:format)', '') ?? '');
    const to = options.to ?? (short ? `${short[1]!.slice(0, -1)}#${short[2]}`.replaceAll('-', '_') : '#');
    const [first, second] = to.split('#');
    const controller = first || (options.controller ?? scope.controller);
    const member = second || (options.action ?? scope.action ?? action?.replaceAll('-', '_'));
    const folder = controller?.startsWith('/')
      ? controller.slice(1)
      : joinPath(scope.module, options.module ?? '', controller ?? '');
    const isNamed = controller && member && to !== HOLE;
    const served = isNamed ? this.actions.served(folder, member) : undefined;
    const target = `${folder}#${member}`;
    if (isNamed && !target.includes(HOLE) && (served ? served.isMissing && !isUnlisted : true))
      this.writer.add('names', this.site, this.router, { keys, methods, action: target }, served?.controller);
    if (isImplied && served && !served.handler && !served.isOpen) return;
    this.serve(keys, methods, served?.handler ?? served?.controller, served?.runs);
  }

  private serve(keys: string[], methods: string[], handler: string | undefined, runs: string[] = []): void {
    const { site, otherFile } = this;
    const details: Serve = {
      keys,
      methods,
      names: [],
      runs,
      holders: otherFile ? [otherFile] : undefined,
      isInline: handler ? undefined : true,
      isConditional: this.placement.isConditional({}, site),
      ...this.writer.origin(),
    };
    this.rows.push({ site, details, handler: handler ?? site.from.id });
  }

  /** An engine of the workspace has its routes below the path. Any other application takes all that is there. */
  private mount(call: Call, scope: Scope, { at }: Options): void {
    const [first] = argumentsAt('arg0', call);
    const [entry] = first ? this.reader.literals.entriesOf(first) : [];
    const path = at ?? (entry ? this.textsOf([entry.value])[0] : undefined);
    if (!first || path === undefined) return;
    const mounted = this.classAt(entry?.key ?? first);
    const keys = keysOf(pathOf(nestedIn(scope), undefined, path)).map((key) => key.replace(/\/$/, ''));
    if (mounted?.name.endsWith(this.reader.model.framework.scopedRoutes!.engine))
      return this.writer.add('mounts', this.site, this.router, { keys }, mounted.symbol!.id);
    this.serve(
      keys.map((key) => `${key}/{*rest}`),
      [ANY_METHOD],
      mounted?.symbol!.id,
    );
  }

  private classAt(value: Expression): Declaration | undefined {
    const { matches } = this.reader.inference.names.resolve(value, -1);
    return declarationsOf(matches).find((each) => each.kind === 'class' && nodeOf(each));
  }

  private fileNamed(name: string): FileFacts | undefined {
    const { inference, model } = this.reader;
    return inference.project.wholeFacts(
      joinPath(this.writer.project(), model.framework.scopedRoutes!.files.replace('*', name)),
    );
  }

  private callsIn(file: FileFacts): Map<Body, Reference[]> {
    return remember(this.calls, file, () => {
      const byBody = new Map<Body, Reference[]>();
      for (const reference of file.references)
        if (reference.role === 'call' && !reference.from.parent) append(byBody, reference.callback ?? file, reference);
      return byBody;
    });
  }

  private optionsOf({ labels = [], args }: Call): Options {
    const options: Options = {};
    labels.forEach((label, index) => {
      const value = args[index]!;
      if (/^\w+$/.test(label))
        options[label] = value.kind === 'nothing' ? '' : (truthOf(value)?.toString() ?? this.textsOf([value])[0]);
    });
    return options;
  }

  /** What is not known of a text is a hole in it. */
  private textsOf(values: readonly Expression[]): string[] {
    const { reader } = this;
    return values
      .flatMap((value) => reader.itemsOrItself(value))
      .flatMap((value) => reader.literals.textsOf(value))
      .map(withHoles);
  }
}

/** The call with those keywords of `shared` that it does not have itself. Its block stays last. */
function withOptions(call: Call, shared: Call | undefined): Call {
  if (!shared?.labels) return call;
  const labels = call.labels ?? call.args.map(() => '');
  const added = shared.labels.flatMap((label, index) =>
    label && !labels.includes(label) && shared.args[index] !== shared.args.at(-1) ? { label, index } : [],
  );
  const end = call.args.length - (blockOf(call) ? 1 : 0);
  return {
    ...call,
    args: call.args.toSpliced(end, 0, ...added.map(({ index }) => shared.args[index]!)),
    labels: labels.toSpliced(end, 0, ...added.map(({ label }) => label)),
  };
}

function blockOf({ args }: Call): Declaration | undefined {
  const last = args.at(-1);
  return last?.kind === 'declared' && last.declaration.context?.kind === 'argument' ? last.declaration : undefined;
}

function nameOfCall(value: Expression): string | undefined {
  const named = value.kind === 'call' ? value.callee : value;
  return 'name' in named ? named.name : undefined;
}
