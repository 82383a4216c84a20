// The actions that speak of templates: which code renders one, and which functions code gives to templates.
import { declared, lastNameOf } from '../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../facts/facts';
import { isPlainString } from '../../facts/literals';
import { Explained, REGISTRATION } from '../../graph/explained';
import type { SymbolId } from '../../graph/model';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { Entry } from '../../linker/tracking/outline';
import type { Handlers } from '../handlers';
import { HOLE } from '../keys';
import type { RowWriter } from '../row-writer';
import type { Action } from '../schema';
import { wholeTexts, type Match, type Reader, type RowSite } from '../selectors';
import { additionsTo, keywordsOf, variablesIn, type Variables } from './contexts';
import { namesIn, type Render } from './render';
import { templateRow, type Demand, type HelperKind } from './rows';
import { renderOfView } from './views';

export class Templates {
  readonly renders: Render[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly writer: RowWriter,
    private readonly handlers: Handlers,
  ) {}

  apply(match: Match, site: RowSite): void {
    const { renders, rendersText, defines, addsVariables } = match.rule;
    if (renders) this.render(renders, match, site);
    if (rendersText) this.request(site, { kind: 'source', names: [HOLE] });
    if (defines) this.define(defines, match, site);
    if (addsVariables) for (const value of this.reader.select(addsVariables, match)) this.addVariables(value, site);
  }

  /** Applies the framework's conventions, and writes a row for each render. */
  finish(): void {
    const { reader } = this;
    const { tables = {}, views } = reader.model.framework.templates ?? {};
    for (const shape of views ? reader.inference.file.classes : []) {
      const render = renderOfView(shape, reader);
      if (render) this.renders.push(render);
    }
    for (const { site, names, isRequired } of this.renders) this.request(site, { kind: 'template', names, isRequired });
    for (const [name, kind] of Object.entries(tables)) this.readTable(name, kind);
  }

  private render({ name, context, takesKeywords }: Action<'renders'>, match: Match, site: RowSite): void {
    const { reader } = this;
    const texts = reader.texts(name, match);
    if (!texts.length) return;
    const { folderSeparator = '/' } = reader.model.framework.templates ?? {};
    const { tryBlocks } = reader.inference.file;
    this.renders.push({
      site,
      names: namesIn(texts).map((each) => each.replaceAll('/', folderSeparator)),
      isRequired:
        wholeTexts(texts).length === texts.length &&
        !tryBlocks.some(({ start, end }) => start <= site.at && site.at < end),
      contexts: reader.select(context, match),
      variables: () => [
        ...reader
          .select(context, match)
          .flatMap((value, index, all) =>
            isPlainString(value) && all[index + 1]
              ? ([[value.text, all[index + 1]!]] satisfies Variables)
              : variablesIn(value, reader),
          ),
        ...(takesKeywords && match.call ? keywordsOf(match.call, reader) : []),
      ],
    });
  }

  private define({ kind, name, handler }: Action<'defines'>, match: Match, site: RowSite): void {
    const { reader } = this;
    const { path } = reader.inference.file;
    if (kind === 'library') {
      const library = this.library();
      return library ? this.offer(site, kind, [library], path) : undefined;
    }
    // One argument may be either, as in `register.filter("money", money)` and `register.filter(money)`.
    const values = reader.select(handler, match).filter((value) => !reader.isText(value));
    const value = values.at(-1);
    if (!value) return;
    const [written] = reader.select(name, match).filter((each) => each !== value);
    const functions = this.functionsIn(value);
    const own = written ? namesIn(reader.literals.textsOf(written)) : undefined;
    if (!functions.length) return this.offer(site, kind, own ?? [value.kind === 'name' ? value.name : HOLE]);
    for (const declaration of functions) this.offerFunction(site, kind, own ?? [declaration.name], declaration);
  }

  private readTable(name: string, kind: HelperKind): void {
    const isTable = (value: Expression): boolean =>
      value.kind === 'member' && value.name === name && this.isEnvironment(value.object);
    for (const { site, added } of additionsTo(isTable, this.reader)) {
      if (!added) this.offer(site, kind, [HOLE]);
      for (const [key, value] of added ?? []) {
        const functions = this.functionsIn(value);
        if (!functions.length) this.offer(site, kind, [key]);
        for (const declaration of functions) this.offerFunction(site, kind, [key], declaration);
      }
    }
  }

  /** An engine's environment is often a parameter or a field of an outside base, so its name is all there is to go by. */
  private isEnvironment(value: Expression): boolean {
    const { packages } = this.reader.model.framework;
    const isOfPackage = (path: string): boolean => packages.includes(path.split('.', 1)[0]!);
    return /env/i.test(lastNameOf(value)) || this.reader.paths.of(value).some(isOfPackage);
  }

  /** The function still runs for every template, whichever variables that template uses, so it stays exposed. */
  private addVariables(value: Expression, site: RowSite): void {
    const { inference } = this.reader;
    if (value.kind === 'list' || value.kind === 'tuple')
      return value.items.forEach((item) => this.addVariables(item, site));
    if (value.kind === 'record') return value.entries.forEach((entry) => this.addVariables(entry.value, site));
    const named = isPlainString(value) ? inference.rules.modules.namedByText?.(value.text, inference) : undefined;
    const declarations = value.kind === 'declared' ? [value.declaration] : declarationsOf(named?.matches ?? []);
    for (const declaration of declarations) {
      const symbol = declaration.kind === 'function' ? nodeOf(declaration) : undefined;
      if (!symbol) continue;
      for (const entry of [Entry.result(declaration.name), Entry.contents])
        inference.project.read(declaration.scope.file, entry);
      const names = variablesIn(declared(declaration), this.reader).map(([name]) => name);
      if (names.length) this.offer(site, 'variable', [...new Set(names)], symbol.id);
    }
  }

  /** The symbols that a value names, also where a call wraps them, as in `pass_context(page_url)`. */
  private functionsIn(value: Expression): Declaration[] {
    if (value.kind === 'call') return value.args.length === 1 ? this.functionsIn(value.args[0]!) : [];
    const named = this.reader.model.framework.namedHandlers ? this.handlers.of(value) : [];
    if (named.length) return named.flatMap(({ declaration }) => declaration ?? []);
    const { matches } = this.reader.inference.names.resolve(value, Flag.Value);
    return declarationsOf(matches).filter(nodeOf);
  }

  private library(): string | undefined {
    const folder = this.reader.model.framework.templates?.libraryFolder;
    const parts = this.reader.inference.file.path.replace(/\.\w+$/, '').split('/');
    const start = folder ? parts.lastIndexOf(folder, -2) + 1 : 0;
    return start ? parts.slice(start).join('.') : undefined;
  }

  private offerFunction(site: RowSite, kind: HelperKind, names: string[], declaration: Declaration): void {
    const { id } = declaration.symbol!;
    this.offer(site, kind, names, id);
    if (declaration.kind !== 'function' || names.some((name) => name.includes(HOLE))) return;
    // A method that is named in data is not run by the code that lists it.
    this.writer.explain(site, [id], Explained.AtSite, this.reader.model.framework.namedHandlers && REGISTRATION);
  }

  /** A function that is outside or has no symbol is represented by the code that registers it. */
  private offer(site: RowSite, kind: HelperKind, names: string[], target: SymbolId = site.from.id): void {
    const { reader, writer } = this;
    const library = kind === 'tag' || kind === 'filter' ? this.library() : undefined;
    const details = { kind, names, project: writer.project(), library };
    writer.rows.push(templateRow(reader.inference.file, 'serves', site, details, target));
  }

  private request(site: RowSite, demand: Omit<Demand, 'project'>): void {
    const { reader, writer } = this;
    writer.rows.push(templateRow(reader.inference.file, 'requests', site, { ...demand, project: writer.project() }));
  }
}
