// The routes that a list in a table holds, each with its fields, however it is written.
//
// A route is a record (`{ path: 'a', component: A }`), an element (`<Route path="a" element={<A />} />`) or a call
// (`route('a', './a.tsx')`). Lists are followed through variables, spreads and lazy imports, in whichever file they are.
import { declared, member, UNKNOWN_VALUE } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression } from '../../facts/facts';
import type { SymbolId } from '../../graph/model';
import { Entry } from '../../linker/tracking/outline';
import { loadedBy, namedBy, orDefaultExport, returnedBy } from '../declarations';
import { fitsPattern } from '../patterns';
import type { Framework } from '../schema';
import { wholeTexts, type Reader } from '../selectors';

export type TableForm = NonNullable<Framework['routeTables']>;

export interface RouteRecord {
  /** Empty if the route lacks the field. */
  field: (name: string) => readonly Expression[];
  /** The symbols whose values lead to it from the list. */
  holders: readonly SymbolId[];
}

const MAX_DEPTH = 16;

export class RouteRecords {
  /** Many modules import the same few others. */
  private readonly ofClasses = new Map<Declaration, RouteRecord[]>();

  constructor(
    private readonly reader: Reader,
    private readonly form: TableForm,
  ) {}

  /** What cannot be read is left out. The code in it stays exposed. */
  in(value: Expression, holders: readonly SymbolId[] = [], depth = 0): RouteRecord[] {
    if (depth > MAX_DEPTH) return [];
    const inside = (each: Expression): RouteRecord[] => this.in(each, holders, depth + 1);
    switch (value.kind) {
      case 'list':
      case 'tuple':
        return value.items.flatMap(inside);
      case 'union':
        return value.options.flatMap(inside);
      case 'element':
      case 'await':
        return inside(value.of);
      case 'call':
        return this.ofCall(value, holders, depth + 1);
      default: {
        const named = namedBy(orDefaultExport(value, this.reader.inference), this.reader.inference);
        return named ? this.ofDeclaration(named, holders, depth + 1) : [];
      }
    }
  }

  childrenOf({ field }: RouteRecord): RouteRecord[] {
    const loaded = (this.form.loadedChildren ?? []).flatMap(field).map((each) => loadedBy(each, this.reader.inference));
    return [...field(this.form.children), ...loaded].flatMap((each) => this.in(each));
  }

  /** The fields that a module exports, if the workspace has that module. */
  moduleAt(specifier: string): RouteRecord['field'] {
    const relative = specifier.startsWith('.') ? specifier : `./${specifier}`;
    return this.fieldsOf({ kind: 'module', specifier: relative, file: this.reader.inference.file });
  }

  private ofDeclaration(declaration: Declaration, outer: readonly SymbolId[], depth: number): RouteRecord[] {
    const { inference, literals } = this.reader;
    const { kind, flags, symbol, scope, annotations = [] } = declaration;
    inference.project.read(scope.file, Entry.contents);
    if (flags & Flag.Structural) return [this.withLoadedFields(this.fieldsOf(declared(declaration)), outer)];
    const holders = symbol ? [...outer, symbol.id] : outer;
    const value = declaration.initializer ?? declaration.value;
    if (kind === 'variable') return value ? this.in(value, holders, depth) : [];
    const { classChildren } = this.form;
    if (kind !== 'class' || !classChildren) return [];
    if (!this.ofClasses.has(declaration)) {
      this.ofClasses.set(declaration, []);
      const lists = annotations.flatMap(({ call }) =>
        call.args[0] ? literals.entryOf(call.args[0], classChildren) : [],
      );
      this.ofClasses.set(
        declaration,
        lists.flatMap((list) => this.in(list, [], depth)),
      );
    }
    return this.ofClasses.get(declaration)!;
  }

  private ofCall(call: Call, holders: readonly SymbolId[], depth: number): RouteRecord[] {
    const { reader, form } = this;
    if (call.form === 'implied')
      return call.args.slice(0, 1).flatMap((attributes) => this.in(attributes, holders, depth));
    const maker = namedBy(call.callee, reader.inference);
    const returned = maker?.kind === 'function' ? returnedBy(maker, reader.inference) : undefined;
    if (returned) return this.in(returned, maker!.symbol ? [...holders, maker!.symbol.id] : holders, depth);

    const paths = reader.paths.ofCallee(call);
    const made = form.calls?.find(({ api }) => fitsPattern(paths, api));
    if (!made) return [];
    const select = (selector: string | undefined): readonly Expression[] =>
      reader.select(selector, { rule: { call: made.api }, call });
    const modules = wholeTexts(select(made.module).flatMap((each) => reader.literals.textsOf(each)));
    const exported = modules.map((each) => this.moduleAt(each));
    const field = (name: string): readonly Expression[] => {
      if (name === form.key) return select(made.key);
      if (name === form.children) return select(made.children);
      if (name === form.index) return made.isIndex ? [UNKNOWN_VALUE] : [];
      return exported.flatMap((each) => each(name));
    };
    return [{ field, holders }];
  }

  private withLoadedFields(own: RouteRecord['field'], holders: readonly SymbolId[]): RouteRecord {
    const loaded = (this.form.loadedFields ?? [])
      .flatMap(own)
      .map((loader) => this.fieldsOf(loadedBy(loader, this.reader.inference)));
    return { field: (name) => [own, ...loaded].flatMap((each) => each(name)), holders };
  }

  private fieldsOf(value: Expression): RouteRecord['field'] {
    const { inference, literals } = this.reader;
    if (value.kind === 'module')
      return (name) => (namedBy(member(value, name), inference) ? [member(value, name)] : []);
    const named = namedBy(value, inference);
    if (!named || !(named.flags & Flag.Structural)) return () => [];
    // An element has its attributes as its initializer, if they are kept at all.
    const record = named.members ? value : named.initializer;
    return (name) => (record ? literals.entryOf(record, name) : []);
  }
}
