// The routes of controllers (../schemas/controllers.ts).
//
// An inherited action has the template and the name of each subclass, so its routes are worked out in the file of that
// subclass. An action without any template is served by the conventional routes, such as `{controller}/{action}/{id?}`,
// which stand in other files. Its row has the values of those parameters, and the join fills them in
// (indexing/joins/routes/parameters.ts).
import { Flag, type Annotation, type Declaration, type Expression } from '../../facts/facts';
import { annotationsAround } from '../../facts/scopes';
import { Explained } from '../../graph/explained';
import { SymbolFlag, type SymbolId } from '../../graph/model';
import { nodeOf } from '../../linker/edges/edge-list';
import { overriddenMembersOf } from '../../linker/edges/overrides';
import { declarationsOf } from '../../linker/inference/names';
import { isMethod } from '../../linker/inference/types';
import type { KnownText } from '../../linker/literals';
import { Entry } from '../../linker/tracking/outline';
import { ancestorsOf } from '../classes';
import { idsOf } from '../declarations';
import { HOLE, keysOf, NO_PREFIX } from '../keys';
import { fitsPattern } from '../patterns';
import { ANY_METHOD, type Serve } from '../rows';
import type { Framework } from '../schema';
import type { Match, Reader, RowSite } from '../selectors';
import type { Routing } from './context';

type Traits = NonNullable<Framework['controllers']>;

/** What one annotation of `routes` says. */
interface Template {
  /** Undefined if it gives only methods. */
  texts: KnownText[] | undefined;
  methods: string[] | undefined;
  names: string[];
}

/** The members that every object has. An override of one is no action. */
const OF_EVERY_OBJECT = /^(ToString|Equals|GetHashCode|Dispose(Async)?)$/;
const UNKNOWN_TEMPLATE: Template = { texts: [[undefined]], methods: undefined, names: [] };
const NO_TEMPLATE: Template = { texts: undefined, methods: undefined, names: [] };

export class Controllers {
  constructor(
    private readonly traits: Traits,
    private readonly reader: Reader,
  ) {}

  isController(shape: Declaration): boolean {
    const { symbol, typeParameters, scope } = shape;
    if (symbol?.kind !== 'class' || typeParameters || scope.kind !== 'file') return false;
    const isAnnotated = ({ annotations }: Declaration): boolean => !!annotations?.length;
    const members = [...shape.members!.names.values()].flat();
    if (!shape.bases?.length && !(shape.flags & Flag.Partial) && ![shape, ...members].some(isAnnotated)) return false;
    const parts = this.reader.inference.hierarchy.partsOf(shape);
    if (
      parts.some((part) => part.symbol!.flags & SymbolFlag.Abstract) ||
      parts.every(({ flags }) => flags & Flag.NotPublic)
    )
      return false;
    const hasRoutes = (): boolean =>
      members.some((member) => isMethod(member) && this.templatesOf([member]).length > 0) ||
      (symbol.name.endsWith(this.traits.suffix) && this.templatesOf([shape]).length > 0);
    return (
      (fitsPattern(this.reader.paths.ofBases(shape), this.traits.bases) || hasRoutes()) &&
      !this.annotated(this.classesOf(shape).flat(), this.traits.excludedBy).length
    );
  }

  isAction(method: Declaration): boolean {
    const { name, flags, typeParameters } = method;
    return (
      isMethod(method) &&
      !(flags & (Flag.Private | Flag.NotPublic | Flag.Static | Flag.Constructor | Flag.Bodiless)) &&
      method.symbol?.kind === 'method' &&
      !typeParameters &&
      !OF_EVERY_OBJECT.test(name) &&
      !this.traits.hooks.includes(name) &&
      !this.annotated([method], this.traits.excludedBy).length
    );
  }

  /** What stands for `[controller]`, `[action]` and `[area]`. `overridden` are the methods that this one overrides. */
  valuesOf(shape: Declaration, method: Declaration, overridden: readonly Declaration[] = []): Record<string, string> {
    const { suffix, actionSuffix = '', action, area } = this.traits;
    const named = (naming: Traits['area'], declarations: readonly Declaration[]): string | undefined => {
      const [match] = naming ? this.annotated(declarations, naming.annotation) : [];
      return match && (this.reader.words(naming!.name, match)[0] ?? HOLE);
    };
    const without = (name: string, end: string): string =>
      end && name.endsWith(end) ? name.slice(0, -end.length) : name;
    return {
      controller: without(shape.symbol!.name, suffix),
      action: named(action, [method, ...overridden]) ?? without(method.name, actionSuffix),
      area: named(area, [method, ...this.classesOf(shape).flat()]) ?? '',
    };
  }

  /** The class and its bases, each as all its parts. */
  classesOf(shape: Declaration): (readonly Declaration[])[] {
    const { inference } = this.reader;
    const classes = ancestorsOf(shape, inference).filter(({ flags }) => !(flags & Flag.Interface));
    return classes.map((each) => inference.hierarchy.partsOf(each));
  }

  /** All members, each followed by those that it overrides. */
  membersOf(shape: Declaration): Declaration[][] {
    const { inference } = this.reader;
    const { names } = inference;
    const chains: Declaration[][] = [];
    for (const { members } of this.classesOf(shape).flat()) {
      for (const member of names.allNames(members!).flatMap((name) => names.declared(members!, name))) {
        const overrides = (below: Declaration): boolean =>
          below.name === member.name &&
          !(below.flags & Flag.Constructor) &&
          overriddenMembersOf(below, inference).includes(member);
        const chain = chains.find((each) => overrides(each.at(-1)!));
        if (chain) chain.push(member);
        else chains.push([member]);
      }
    }
    return chains;
  }

  templatesOf(declarations: readonly Declaration[]): Template[] {
    const { reader } = this;
    return this.traits.routes.flatMap(({ annotation, key, method, name }) =>
      this.annotated(declarations, annotation).map((match): Template => {
        // A subclass of the annotation may pass any template on.
        if (this.isOurs(match.call!.callee)) return UNKNOWN_TEMPLATE;
        const [texts, names] = [reader.texts(key, match), reader.words(name, match)];
        return {
          texts: texts.length ? texts : undefined,
          methods: method ? reader.methods(method, match) : undefined,
          names,
        };
      }),
    );
  }

  annotated(declarations: readonly Declaration[], pattern: string): Match[] {
    const { inference, paths } = this.reader;
    return declarations.flatMap(({ annotations = [], scope }) => {
      inference.project.read(scope.file, Entry.contents);
      return annotations
        .filter((annotation) => fitsPattern(paths.ofAnnotation(annotation), pattern))
        .map(({ call }): Match => ({ rule: { annotation: pattern }, call }));
    });
  }

  isOurs(name: Expression): boolean {
    return declarationsOf(this.reader.inference.names.resolve(name, Flag.Type).matches).some(nodeOf);
  }
}

export function serveControllers(traits: Traits, routing: Routing): void {
  const controllers = new Controllers(traits, routing.reader);
  for (const shape of routing.reader.inference.file.classes)
    if (controllers.isController(shape)) new ControllerRows(traits, controllers, shape, routing).write();
}

class ControllerRows {
  private readonly site: RowSite;
  private readonly classes: (readonly Declaration[])[];
  private readonly hasKnownBases: boolean;

  constructor(
    private readonly traits: Traits,
    private readonly controllers: Controllers,
    private readonly shape: Declaration,
    private readonly routing: Routing,
  ) {
    this.site = { from: shape.symbol!, at: shape.symbol!.at };
    this.classes = controllers.classesOf(shape);
    const outside = routing.reader.paths.ofBases(shape);
    // An interface has no routes, and its members are public ones like any other.
    this.hasKnownBases = outside.every((path) => fitsPattern([path], traits.bases) || /(^|\.)I[A-Z]\w*$/.test(path));
  }

  write(): void {
    const { controllers, shape, site, traits } = this;
    const { writer } = this.routing;
    const members = controllers.membersOf(shape);
    const isRun = ({ name, flags, annotations }: Declaration): boolean =>
      traits.hooks.includes(name) ||
      name.startsWith('Dispose') ||
      !!(flags & Flag.Constructor) ||
      (!!(flags & Flag.Getter) && !!annotations?.length);
    // The class has the edges to what a primary constructor is given.
    const runs = [
      shape.symbol!.id,
      ...idsOf(members.map(([member]) => member!).filter(isRun)),
      ...this.filtersOf(this.classes.flat()),
    ];
    const inherited = this.classes
      .map((parts) => controllers.templatesOf(parts).filter(({ texts }) => texts))
      .find(({ length }) => length);
    const prefixes = inherited ?? (this.hasKnownBases ? [] : [UNKNOWN_TEMPLATE]);
    const [root, router] = [this.routing.shared(traits.root), this.routing.shared(traits.router)];
    writer.add('roots', site, root, { application: '', project: writer.project() });
    writer.add('mounts', site, root, { ...NO_PREFIX, isImplied: true }, router);
    // Each part of a partial class has the rows of its own actions, and the first has those of the inherited ones.
    const [first] = this.classes[0]!;
    const isHere = ({ scope }: Declaration): boolean =>
      scope.owner === shape || (first === shape && !this.classes[0]!.includes(scope.owner!));
    const actions = members.filter(([member]) => isHere(member!) && controllers.isAction(member!));
    for (const chain of actions) this.serve(chain, prefixes, runs);
    for (const each of [...this.classes.flat(), ...actions.flat()]) this.explainAnnotations(each);
    if (this.hasKnownBases) writer.explain(site, idsOf([...this.classes.flat(), ...members.flat()]), Explained.Base);
  }

  private serve(chain: readonly Declaration[], prefixes: readonly Template[], ofClass: readonly SymbolId[]): void {
    const { controllers, shape, traits } = this;
    const { writer, reader } = this.routing;
    const [method, ...overridden] = chain as [Declaration, ...Declaration[]];
    const symbol = method.symbol!;
    const site = method.scope.owner === shape ? { from: symbol, at: symbol.at } : this.site;
    const values = controllers.valuesOf(shape, method, overridden);
    const filledIn = (text: string): string =>
      text.replace(/\[\[|\]\]|\[(\w+)\]/g, (token, name?: string) =>
        name ? (values[name.toLowerCase()] ?? HOLE) : token[0]!,
      );
    const runs = [...new Set([...ofClass, ...this.filtersOf(chain)])].filter((id) => id !== symbol.id).sort();
    const written = chain.map((each) => controllers.templatesOf([each])).find(({ length }) => length) ?? [];
    for (const { texts, methods = [ANY_METHOD], names } of combined(written)) {
      const paths = (texts ?? [undefined]).flatMap((own): KnownText[] => {
        const starts = prefixes.flatMap((prefix) => prefix.texts!);
        if (own && (!starts.length || /^~?\//.test(own[0] ?? ''))) return [own];
        return starts.map((start) => [...start, '/', ...(own ?? [])]);
      });
      // `keysOf` takes several texts for the values of one variable.
      const keys = paths.flatMap(
        (path) => keysOf([path.map((part) => part && filledIn(part))], reader.model.framework.syntax).keys,
      );
      const details: Serve = {
        keys: keys.length ? [...new Set(keys)] : [''],
        methods,
        names: names.map(filledIn),
        ...writer.origin(),
        runs,
        values,
        isConventional: !keys.length || undefined,
        ignoresCase: reader.model.framework.ignoresCase,
      };
      writer.add(
        'serves',
        site,
        this.routing.shared(keys.length ? traits.router : traits.conventionalRouter),
        details,
        symbol.id,
      );
    }
  }

  private filtersOf(declarations: readonly Declaration[]): SymbolId[] {
    const { controllers, traits } = this;
    const given = controllers
      .annotated(declarations, traits.filters)
      .flatMap(({ call }) => [...call!.args.slice(0, 1), ...(call!.typeArgs ?? [])]);
    const own = declarations
      .flatMap(({ annotations = [] }) => annotations.map(({ call }) => call.callee))
      .filter((name) => controllers.isOurs(name));
    return this.routing.wrappers.runBy([...given, ...own], this.site, traits.hooks);
  }

  /** An annotation that no rule knows may have outside code run the declaration in some other way. */
  private explainAnnotations({ symbol }: Declaration): void {
    const { traits, controllers } = this;
    const { reader, writer } = this.routing;
    const known = [...traits.routes, traits.action, traits.area].flatMap((each) => each?.annotation ?? []);
    const isKnown = (annotation: Annotation): boolean => {
      const paths = reader.paths.ofAnnotation(annotation);
      return (
        annotation.isForTools ||
        controllers.isOurs(annotation.call.callee) ||
        [...known, traits.filters].some((pattern) => fitsPattern(paths, pattern)) ||
        reader.match(reader.model.annotations, paths, annotation.call).some(({ rule }) => rule.explains)
      );
    };
    const annotations = annotationsAround(symbol!);
    if (annotations.length && annotations.every(isKnown))
      writer.explain(this.site, [symbol!.id], Explained.Annotations);
  }
}

/**
 * The routes that a method's annotations make together. One with a template and methods is a route by itself. Those with only
 * methods hold for each template that has none, or else for the class's template.
 */
function combined(written: readonly Template[]): Template[] {
  const bare = written.filter(({ texts, methods }) => !texts && methods);
  const methods = bare.length ? [...new Set(bare.flatMap((each) => each.methods!))] : undefined;
  const routes = written.filter(({ texts }) => texts);
  const needsOwn = bare.length > 0 && routes.every((each) => each.methods);
  const all = [
    ...routes.map((each) => ({ ...each, methods: each.methods ?? methods })),
    ...(needsOwn ? [{ texts: undefined, methods, names: bare.flatMap(({ names }) => names) }] : []),
  ];
  return all.length ? all : [NO_TEMPLATE];
}
