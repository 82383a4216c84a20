// The server's side of remote procedures: which routers a file makes, and what each of them lists.
//
// A router only lists its procedures, as a barrel file lists its exports. A change of one procedure is therefore no change
// of the router, and does not reach all who use the router or its type (linker/edges/listings.ts). Those who use that one
// procedure get edges of their own (./clients.ts).
import { declared, member } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Reference } from '../../facts/facts';
import { Explained } from '../../graph/explained';
import { nodeOf } from '../../linker/edges/edge-list';
import type { Handlers } from '../handlers';
import { HOLE } from '../keys';
import { loadedBy, namedBy, returnedBy } from '../declarations';
import { ANY_METHOD } from '../rows';
import type { RowWriter } from '../row-writer';
import type { Reader } from '../selectors';
import type { Member } from './rows';
import type { Api } from './api';

/** How far a router is followed back, and how deeply records are read. */
const MAX_DEPTH = 12;

export class ProcedureRouters {
  /** The expressions by which this file's routers name what they list. */
  readonly listed = new Set<Expression>();
  private readonly unnamed = new Map<Call, string>();

  constructor(
    private readonly reader: Reader,
    private readonly api: Api,
    private readonly writer: RowWriter,
    private readonly handlers: Handlers,
  ) {}

  /** The id of the router that a value is, which is that of the symbol whose code makes it. */
  idOf(value: Expression, holder?: Declaration, depth = 0): string | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const { inference } = this.reader;
    if (value.kind !== 'call') {
      const variable = namedBy(value, inference);
      if (variable?.kind !== 'variable' || !variable.value) return undefined;
      return this.idOf(variable.value, variable.symbol ? variable : holder, depth + 1);
    }
    if (this.isRouter(value)) return holder?.symbol?.id ?? this.idOfUnnamed(value);
    if (this.api.lazy.isCalled(value) && value.args[0])
      return this.idOf(this.onlyExportOf(loadedBy(value.args[0], inference)), undefined, depth + 1);
    return undefined;
  }

  isRouter(call: Call): boolean {
    return this.api.router.isCalled(call) || this.api.merge.isCalled(call);
  }

  /** Adds the rows of the router that this call makes. */
  describe(site: Reference, call: Call): void {
    const holder = site.from.declarations.find(({ value }) => value === call);
    const id = this.idOf(call, holder)!;
    // The functions of a factory's router have no symbols, so the factory stays dependent on all of them.
    const list = holder ? site : undefined;
    for (const value of call.args) this.add(id, value, { names: [], holders: [] }, site, list, 0);
  }

  private add(
    router: string,
    value: Expression,
    at: Member,
    site: Reference,
    list: Reference | undefined,
    depth: number,
  ): void {
    const { inference } = this.reader;
    const named = namedBy(value, inference);
    const symbol = named && nodeOf(named);
    this.listed.add(value);
    if (symbol && list) this.writer.explain(list, [symbol.id], Explained.Listing);

    const child = this.idOf(value) ?? this.madeByFactory(value);
    if (child) return this.writer.add('mounts', site, router, at, child);
    const record = depth < MAX_DEPTH ? this.recordOf(named) : undefined;
    if (record) {
      const holders = symbol ? [...at.holders, symbol.id] : at.holders;
      const { names } = inference;
      for (const name of names.allNames(record.members!)) {
        const entry = names.declared(record.members!, name).at(-1)!;
        const inner = entry.kind === 'alias' ? entry.value! : declared(entry);
        this.add(router, inner, { names: [...at.names, name], holders }, site, list, depth + 1);
      }
      for (const spread of names.wildcardsOf(record.members!) ?? [])
        this.add(router, spread, { ...at, holders }, site, list, depth + 1);
      return;
    }
    const written = named?.value ?? value;
    const details = {
      ...at,
      // What is spread or merged, and cannot be read, may serve any name.
      names: at.names.length ? at.names : [HOLE],
      method: this.kindOf(written),
      ...(symbol ? { runs: [] } : { isInline: true as const, runs: this.partsOf(written) }),
    };
    this.writer.add('serves', site, router, details, (symbol ?? site.from).id);
  }

  /** The router that a function makes and returns. */
  private madeByFactory(value: Expression): string | undefined {
    const { inference } = this.reader;
    const made = value.kind === 'call' ? value : namedBy(value, inference)?.value;
    const factory = made?.kind === 'call' ? namedBy(made.callee, inference) : undefined;
    const returned = factory?.kind === 'function' ? returnedBy(factory, inference) : undefined;
    return returned?.kind === 'call' && this.isRouter(returned) ? factory!.symbol?.id : undefined;
  }

  private recordOf(named: Declaration | undefined): Declaration | undefined {
    const record = named?.kind === 'variable' && named.value ? namedBy(named.value, this.reader.inference) : named;
    return record && record.flags & Flag.Structural && record.members ? record : undefined;
  }

  private kindOf(value: Expression): string {
    const name = value.kind === 'call' && value.callee.kind === 'member' ? value.callee.name : '';
    return this.api.kinds.includes(name) ? name.toUpperCase() : ANY_METHOD;
  }

  /** All that a chain such as `base.use(guard).input(schema).query(() => …)` is made of. */
  private partsOf(chain: Expression): string[] {
    const parts: Expression[] = [];
    let link = chain;
    for (; link.kind === 'call' && link.callee.kind === 'member'; link = link.callee.object) parts.push(...link.args);
    return [...new Set(this.handlers.runBy([link, ...parts]))].sort();
  }

  /** A module that is loaded as a router must have that router as its only export. */
  private onlyExportOf(value: Expression): Expression {
    if (value.kind !== 'module') return value;
    const { names } = this.reader.inference;
    const module = names.module(value.specifier, value.file);
    const exports = module.kind === 'module' ? module.file?.exports : undefined;
    const [name] = exports
      ? names.allNames(exports).filter((each) => namedBy(member(value, each), this.reader.inference))
      : [];
    return name ? member(value, name) : value;
  }

  /** A router that a function returns has that function's id. Any other without a symbol is known only in its file. */
  private idOfUnnamed(call: Call): string {
    const { file } = this.reader.inference;
    let id = this.unnamed.get(call);
    if (id) return id;
    const factory = file.symbols.find((each) => each.declarations.some(({ signature }) => signature?.returns === call));
    this.unnamed.set(call, (id = factory?.id ?? `${file.path}#(router ${this.unnamed.size})`));
    return id;
  }
}
