// The action `nests`: routes that name no router, and belong to the block in which they are written.
//
//   Route::prefix('admin')->group(function () {     the call has a router with the prefix, in which the function is mounted
//     Route::get('users', …)->middleware('can');    the call has a router with the middleware, mounted in that function
//   });
//
// A *block* is an anonymous function, a named function or a file, and each is a router. The innermost one around a call has
// that call's own router. A block that nothing is seen to mount has a prefix that is not known, except that a named function
// is taken to be called outside every block (`outermostBlock`), as a framework calls a provider's methods.
import { Flag, type Call, type Declaration, type Expression, type Reference } from '../../facts/facts';
import { ANY_SYMBOL } from '../../graph/explained';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { folderOf, joinPath } from '../../linker/tracking/project';
import { matchesThatHold } from '../conditions';
import { HOLE, NO_PREFIX, withHoles } from '../keys';
import type { Surroundings } from '../named-handlers';
import { fitsPattern } from '../patterns';
import type { Mount } from '../rows';
import type { Action } from '../schema';
import type { Match, RowSite } from '../selectors';
import { fitsHoles } from '../templates/rows';
import type { Routing } from './context';

export class Blocks {
  /** The router of the match whose actions are being taken. */
  own = '';
  private readonly references = new Map<Expression, Reference>();
  /** By an anonymous function, the call that is given it. */
  private readonly takers = new Map<Declaration, Call>();
  /** The blocks of this file that are known to hold routes. */
  private readonly used = new Set<string>();
  private readonly loadedByPattern = new Set<string>();

  constructor(private readonly routing: Routing) {
    for (const reference of routing.reader.inference.file.references) {
      const call = reference.expression;
      if (reference.role !== 'call' || call.kind !== 'call') continue;
      this.references.set(call, reference);
      for (const arg of call.args) if (arg.kind === 'declared') this.takers.set(arg.declaration, call);
    }
  }

  nest(action: Action<'nests'>, match: Match, site: RowSite): void {
    const { routing } = this;
    const { reader, writer, routers, placement } = routing;
    const own = (this.own = routers.unnamed({}));
    const names = reader.texts(action.name, match).map(withHoles);
    const mount: Mount = {
      ...(reader.keys(action.prefix, match) ?? NO_PREFIX),
      namePrefixes: names.length ? names : undefined,
    };
    for (const outer of routing.routersAt(action.in ?? 'block', match, site))
      writer.add('mounts', site, outer, mount, own);
    const details: Mount = { ...NO_PREFIX, isConditional: placement.isConditional({}, site) };
    for (const value of reader.selectItems(action.body, match))
      for (const block of this.blocksIn(value)) writer.add('mounts', site, own, details, block);
  }

  /** The id of the block around a call. For an annotation, that is its file. */
  around({ written }: Match, site: RowSite): string {
    const { reader, writer } = this.routing;
    const { file } = reader.inference;
    const { outermostBlock } = reader.model.framework;
    const reference = written && this.references.get(written);
    const id = reference ? this.blockOf(reference) : file.path;
    if (outermostBlock && id === site.from.id && id !== file.path && !this.used.has(id)) {
      const project = writer.project();
      const root = this.routing.shared(outermostBlock);
      writer.add('roots', site, root, { application: '', project });
      writer.add('mounts', site, root, { ...NO_PREFIX, isFallback: true }, id);
    }
    this.used.add(id);
    return id;
  }

  surroundingsOf(call: Call | undefined): Surroundings {
    const { reader } = this.routing;
    const around = { controllers: [] as readonly Expression[], namespaces: [] as string[] };
    // A call's own chain may say as much as a block does.
    for (let inner = call; inner; inner = this.takers.get(this.references.get(inner)!.callback!)) {
      for (const match of reader.matchCall(inner).flatMap((each) => matchesThatHold(each, reader))) {
        const { controller, namespace } = match.rule.nests ?? {};
        if (!around.controllers.length) around.controllers = reader.select(controller, match);
        around.namespaces.unshift(...reader.words(namespace, match).slice(0, 1));
      }
      if (!this.references.has(inner)) break;
    }
    return around;
  }

  /** Mounts each function that a block calls in that block, since it may register routes too. */
  finish(): void {
    const { reader, writer, placement } = this.routing;
    for (const { id, declarations } of reader.inference.file.symbols)
      if (declarations.some((each) => this.extendsRouter(each))) this.used.add(id);
    for (const reference of this.references.values()) {
      const block = this.blockOf(reference);
      if (!this.used.has(block)) continue;
      const callees = declarationsOf(reader.inference.calls.resolveCallee(reference.expression as Call).matches);
      const details: Mount = { ...NO_PREFIX, isConditional: placement.isConditional({}, reference) };
      for (const callee of callees.filter(({ kind, flags }) => kind === 'function' && !(flags & Flag.Constructor))) {
        const id = nodeOf(callee)?.id;
        if (id && id !== block) writer.add('mounts', reference, block, details, id);
      }
    }
  }

  private extendsRouter({ signature }: Declaration): boolean {
    const { paths, model } = this.routing.reader;
    const { blockReceivers } = model.framework;
    const first = signature?.parameters[0];
    const type = first && first.flags & Flag.Receiver ? first.type : undefined;
    return !!blockReceivers && !!type && fitsPattern(paths.ofType(type), blockReceivers);
  }

  private blockOf({ callback, from }: Reference): string {
    if (callback) return this.routing.routers.unnamed(callback);
    return from.declarations.some(({ kind }) => kind === 'function')
      ? from.id
      : this.routing.reader.inference.file.path;
  }

  private blocksIn(value: Expression): string[] {
    const { reader, routers } = this.routing;
    const type = reader.inference.values.of(value);
    if (type.kind !== 'function') return this.filesAt(value);
    const ids = type.declarations.map((each) => nodeOf(each)?.id ?? routers.unnamed(each));
    for (const id of ids) this.used.add(id);
    return ids;
  }

  /** What is not known at the start of a path is taken to be the folder of this file, or else that of its project. A folder stands for its files. */
  private filesAt(value: Expression): string[] {
    const { reader, writer } = this.routing;
    const { project, file } = reader.inference;
    if (value.kind === 'call' && !reader.isText(value)) return value.args[0] ? this.filesAt(value.args[0]) : [];
    // The path gives the file to outside code, which only runs it here.
    if (value.kind === 'string' && file.symbols[value.from.index] === value.from) writer.explain(value, [ANY_SYMBOL]);
    return reader.literals.textsOf(value).flatMap((text) => {
      const written = withHoles(text)
        .replace(/^\0?\/?|\/$/g, '')
        .replace(/\*+|\{[^{}]*\}/g, HOLE);
      const paths = [folderOf(file.path), writer.project()].map((folder) => joinPath(folder, written));
      if (!written.includes(HOLE)) {
        const path = written && paths.find((each) => project.hasFile(each) || project.hasFolder(each));
        return !path ? [] : project.hasFile(path) ? path : project.filesUnder(path);
      }
      const folder = folderOf(written.slice(0, written.indexOf(HOLE) + 1));
      return folder ? paths.flatMap((path) => this.filesThatFit(path)) : [];
    });
  }

  /** A file that an earlier computed path has fit is not taken to be loaded twice. */
  private filesThatFit(pattern: string): string[] {
    const { project, file } = this.routing.reader.inference;
    const paths = project
      .filesUnder(folderOf(pattern.slice(0, pattern.indexOf(HOLE) + 1)))
      .filter((path) => fitsHoles(path, pattern) && path !== file.path && !this.loadedByPattern.has(path));
    for (const path of paths) this.loadedByPattern.add(path);
    return paths;
  }
}
