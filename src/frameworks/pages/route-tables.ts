// The action `tabulates`: a tree of routes that is written as data, as the routers of Angular and React have it.
//
// The whole tree is read from its root, so all its rows are in that file, each with its whole key. A route's page and
// guards wrap all that is below it, and so are among what each of those routes runs.
import { declared } from '../../facts/expressions';
import type { Declaration, Expression } from '../../facts/facts';
import { Explained } from '../../graph/explained';
import type { SymbolId } from '../../graph/model';
import { nodeOf } from '../../linker/edges/edge-list';
import { concatenated, HOLE, keysOf, NO_PREFIX, UNKNOWN_KEYS } from '../keys';
import { loadedBy, namedBy, orDefaultExport } from '../declarations';
import type { Routing } from '../routing/context';
import type { Keys, Serve } from '../rows';
import type { Action } from '../schema';
import type { Match, RowSite } from '../selectors';
import { RouteRecords, type RouteRecord, type TableForm } from './route-records';

/** How deeply routes nest, and how many one table has. A table that holds itself ends at these. */
const MAX_DEPTH = 16;
const MAX_ROUTES = 5000;

/** What a route takes over from those above it. */
interface Outer {
  keys: Keys;
  runs: readonly SymbolId[];
  /** Those of `runs` that run for the handlers of methods too. */
  guards: readonly SymbolId[];
  holders: readonly SymbolId[];
}

export function tabulate(action: Action<'tabulates'>, match: Match, site: RowSite, routing: Routing): void {
  const { reader } = routing;
  const form = reader.model.framework.routeTables;
  if (!form || (action.onlyWith && !reader.select(action.onlyWith, match).length)) return;
  new Table(form, action, match, site, routing).read();
}

class Table {
  private readonly records: RouteRecords;
  private readonly base: Keys;
  private router: string | undefined;
  private count = 0;

  constructor(
    private readonly form: TableForm,
    private readonly action: Action<'tabulates'>,
    private readonly match: Match,
    private readonly site: RowSite,
    private readonly routing: Routing,
  ) {
    this.records = new RouteRecords(routing.reader, form);
    this.base = routing.reader.keys(action.prefix, match) ?? NO_PREFIX;
  }

  read(): void {
    const { action, records, form } = this;
    const { reader } = this.routing;
    const top = reader.select(action.routes, this.match).flatMap((list) => records.in(list));
    const isAbsolute = (some: RouteRecord[], depth: number): boolean =>
      depth < 3 && some.some((record) => this.isAbsolute(record) || isAbsolute(records.childrenOf(record), depth + 1));
    const keys = action.mayBeNested && !isAbsolute(top, 0) ? UNKNOWN_KEYS : this.base;
    const root = action.root && top.length ? records.moduleAt(action.root) : () => [];
    const guards = this.wrappersOf(form.guards.flatMap(root));
    const runs = [...guards, ...this.wrappersOf([...form.pages, ...form.wrappers].flatMap(root))];
    for (const record of top) this.add(record, { keys, runs, guards, holders: [] }, 0);
  }

  private add(record: RouteRecord, outer: Outer, depth: number): void {
    if (depth > MAX_DEPTH || ++this.count > MAX_ROUTES) return;
    const { form, records } = this;
    const { inference } = this.routing.reader;
    const { field } = record;
    const own = this.keysOf(record);
    const keys = concatenated(this.isAbsolute(record) ? this.base : outer.keys, own ?? NO_PREFIX);
    const holders = [...outer.holders, ...record.holders];
    const loaders = (form.loadedPages ?? []).flatMap(field);
    const shown = [...form.pages.flatMap(field).slice(0, 1), ...loaders.map((each) => loadedBy(each, inference))];
    const parts = shown.flatMap((each) => this.componentsIn(orDefaultExport(each, inference), 0));
    const guards = [...outer.guards, ...this.wrappersOf(form.guards.flatMap(field))];
    const runs = [...outer.runs, ...guards, ...this.wrappersOf(form.wrappers.flatMap(field))];
    const children = records.childrenOf(record);

    // A route without a key only wraps its children, and one with a child at its own key is shown with that child.
    const page = parts.at(-1);
    const isCovered = children.some((child) => this.keysOf(child)?.keys.includes(''));
    const around = this.wrappersOf(parts.slice(0, -1).map(declared));
    if (page && own && !isCovered) this.serve(page, { keys, runs: [...runs, ...around], holders }, undefined);
    for (const { field: name, method, withoutPage } of own ? (form.methods ?? []) : []) {
      const handler = withoutPage && shown.length ? undefined : field(name)[0];
      const named = handler && namedBy(handler, inference);
      if (named && nodeOf(named)) this.serve(named, { keys, runs: guards, holders }, method);
    }
    const inner = this.wrappersOf(parts.map(declared));
    for (const child of children) this.add(child, { keys, runs: [...runs, ...inner], guards, holders }, depth + 1);
  }

  /** Undefined for a route without a key. */
  private keysOf({ field }: RouteRecord): Keys | undefined {
    const { key, index, computedKey } = this.form;
    const { literals, model } = this.routing.reader;
    if (computedKey?.some((name) => field(name).length)) return { keys: [`/${HOLE}`] };
    const texts = field(key).flatMap((value) => literals.textsOf(value));
    if (!texts.length) return index && field(index).length ? NO_PREFIX : undefined;
    const { keys, ...rest } = keysOf(texts, model.framework.syntax);
    return { ...rest, keys: keys.map((each) => each.replace(/(\{\*rest\})+/, '$1')) };
  }

  private isAbsolute({ field }: RouteRecord): boolean {
    const { literals } = this.routing.reader;
    return field(this.form.key).some((value) => literals.textsOf(value).some(([start]) => start?.startsWith('/')));
  }

  /** The workspace's components that a value shows, the innermost last: `<Guard><Page /></Guard>` has two. */
  private componentsIn(value: Expression, depth: number): Declaration[] {
    const { inference, literals } = this.routing.reader;
    if (depth > MAX_DEPTH) return [];
    const inside = (each: Expression): Declaration[] => this.componentsIn(each, depth + 1);
    if (value.kind === 'union') return value.options.flatMap(inside);
    if (value.kind === 'list') return value.items.flatMap(inside);
    if (value.kind === 'call') {
      const attributes = value.args[0] && namedBy(value.args[0], inference)?.initializer;
      const children = value.form === 'implied' && attributes ? literals.entryOf(attributes, this.form.children) : [];
      return [value.callee, ...(value.form === 'implied' ? children : value.args)].flatMap(inside);
    }
    const named = namedBy(value, inference);
    if (!named || !nodeOf(named)) return [];
    // A field holds the call or element that is written with the route.
    return named.symbol!.kind === 'field' && named.value ? inside(named.value) : [named];
  }

  private wrappersOf(values: readonly Expression[]): SymbolId[] {
    const { wrappers, writer, reader } = this.routing;
    const exported = values.flatMap((value) =>
      value.kind === 'member' && value.object.kind === 'module'
        ? (namedBy(value, reader.inference)?.symbol?.id ?? [])
        : [],
    );
    writer.explain(this.site, exported, Explained.Path);
    return wrappers.runBy(values, this.site);
  }

  private serve(
    handler: Declaration,
    { keys, runs, holders }: Omit<Outer, 'guards'>,
    method: string | undefined,
  ): void {
    const { writer, reader } = this.routing;
    const { id } = handler.symbol!;
    if (!this.router) {
      const shared = this.action.router && this.routing.routersAt(this.action.router, this.match, this.site)[0];
      this.router = shared ?? `${reader.inference.file.path}#(table)`;
      writer.add('roots', this.site, this.router, { application: '', project: writer.project() });
    }
    const details: Serve = {
      ...keys,
      ...writer.origin(),
      ...(method ? { methods: [method] } : { methods: ['GET'], kind: 'page' }),
      names: [],
      runs: [...new Set(runs)].filter((each) => each !== id).sort(),
      holders: [...new Set(holders)].sort(),
      ...(handler.kind === 'class' && { handlerClass: id }),
    };
    writer.add('serves', this.site, this.router, details, id);
  }
}
