// The trigger `annotation`, with its fields `on`, `within` and `inherited` (../schemas/annotations.ts).
//
// A plain rule is matched where its annotation is written. One with `within` or `inherited` is matched class by class. A
// controller that implements an annotated interface then has routes of its own, with its own methods as their handlers.
import { remember } from '../../common/collections';
import { Flag, type Declaration } from '../../facts/facts';
import { Explained } from '../../graph/explained';
import { SymbolFlag } from '../../graph/model';
import { isBuiltin } from '../../linker/inference/types';
import type { CompiledRule } from '../model';
import { fitsPattern } from '../patterns';
import type { RowWriter } from '../row-writer';
import type { Rule } from '../schema';
import type { Match, Reader, RowSite } from '../selectors';
import { annotationsOf, isAnnotationType } from './composed';

type AnnotationRule = Extract<Rule, { annotation: string }>;
type AnnotationMatch = Match & { at: number };

const fieldsOf = ({ rule }: CompiledRule): AnnotationRule => rule as AnnotationRule;
const isByClass = (compiled: CompiledRule): boolean => !!(fieldsOf(compiled).within ?? fieldsOf(compiled).inherited);

/** The matches of the plain rules at a declaration's own annotations. */
export function annotationMatches(declaration: Declaration, reader: Reader): AnnotationMatch[] {
  if (!declaration.annotations?.length) return [];
  const rules = reader.model.annotations.filter((each) => !isByClass(each));
  return matchesAt(declaration, rules, reader);
}

function matchesAt(bearer: Declaration, rules: readonly CompiledRule[], reader: Reader): AnnotationMatch[] {
  const annotations = annotationsOf(bearer, reader);
  const fitting = annotations.length ? rules.filter((each) => isInPlace(bearer, fieldsOf(each).on, reader)) : [];
  return annotations.flatMap(({ call, paths, at }) =>
    reader.match(fitting, paths, call).map((match) => ({ ...match, declaration: bearer, bearer, at })),
  );
}

function isInPlace(declaration: Declaration, place: AnnotationRule['on'], { model }: Reader): boolean {
  const { kind, flags } = declaration;
  // What an annotation's type bears is meant for the declarations that it is put on.
  if (isAnnotationType(declaration)) return place ? place === 'annotation' : !model.framework.composedAnnotations;
  if (place === 'abstract') return kind === 'function' && (flags & Flag.Bodiless) !== 0;
  return !place || kind === (place === 'field' ? 'variable' : place);
}

/** The matches of the rules with `within` or `inherited`. */
export function classMatches(reader: Reader, writer: RowWriter): [Match, RowSite][] {
  const rules = reader.model.annotations.filter(isByClass);
  return (rules.length ? reader.inference.file.classes : []).flatMap((shape) =>
    shape.symbol && !isAnnotationType(shape) ? new ClassMatcher(shape, reader, writer).matches(rules) : [],
  );
}

class ClassMatcher {
  constructor(
    private readonly shape: Declaration,
    private readonly reader: Reader,
    private readonly writer: RowWriter,
  ) {}

  matches(rules: readonly CompiledRule[]): [Match, RowSite][] {
    const { shape } = this;
    const isAbstract = shape.flags & Flag.Interface || shape.symbol!.flags & SymbolFlag.Abstract;
    const own = rules.filter((each) => !fieldsOf(each).inherited);
    const inherited = isAbstract ? [] : rules.filter((each) => fieldsOf(each).inherited);
    return [...this.matchesIn([shape], own), ...(inherited.length ? this.matchesIn(this.supertypes(), inherited) : [])];
  }

  /** @param types The class, and the supertypes that count, nearest first. */
  private matchesIn(types: readonly Declaration[], all: readonly CompiledRule[]): [Match, RowSite][] {
    const { reader, shape } = this;
    const paths = types.flatMap((type) => annotationsOf(type, reader)).flatMap((each) => each.paths);
    const rules = all.filter((each) => !fieldsOf(each).within || fitsPattern(paths, fieldsOf(each).within!));
    const ofMethods = rules.filter((each) => fieldsOf(each).on !== 'class');
    const found = [
      ...rules.flatMap((rule) => (ofMethods.includes(rule) ? [] : this.nearest(shape, types, [rule]).slice(0, 1))),
      ...(ofMethods.length ? this.methodsIn(types) : []).flatMap(([method, chain]) =>
        this.nearest(method, chain, ofMethods),
      ),
    ];
    return found.map((match) => {
      const { declaration, bearer } = match;
      const from = (declaration === shape || declaration!.scope.owner === shape ? declaration! : shape).symbol!;
      const site = { from, at: bearer!.symbol === from ? match.at : from.at };
      if (match.rule.serves && bearer!.flags & Flag.Bodiless) this.explainAbstract(bearer!, site);
      return [{ ...match, supertypes: types }, site];
    });
  }

  /** The matches at the first of `bearers` that has any, as those of `declaration`. */
  private nearest(
    declaration: Declaration,
    bearers: readonly Declaration[],
    rules: readonly CompiledRule[],
  ): AnnotationMatch[] {
    for (const bearer of bearers) {
      const matches = matchesAt(bearer, rules, this.reader);
      if (matches.length) return matches.map((match) => ({ ...match, declaration }));
    }
    return [];
  }

  /** Each method that an instance runs, with itself and those that it overrides in the order of `types`. */
  private methodsIn(types: readonly Declaration[]): [Declaration, Declaration[]][] {
    const { hierarchy, names, overloads } = this.reader.inference;
    const byName = new Map<string, Parameters<typeof overloads.sameParameters>[0][][]>();
    // In the order of lookup, the method that runs comes before those that it overrides.
    for (const ancestor of hierarchy.orderOf(this.shape)) {
      if (ancestor.kind !== 'instance' || !types.includes(ancestor.shape)) continue;
      const { members } = ancestor.shape;
      for (const declaration of names.allNames(members!).flatMap((name) => names.declared(members!, name))) {
        if (declaration.symbol?.kind !== 'method') continue;
        const method = { declaration, args: ancestor.args, isBound: true };
        const chains = remember(byName, declaration.name, () => []);
        const chain = chains.find(
          ([first]) => first!.declaration.scope !== members && overloads.sameParameters(first!, method),
        );
        if (chain) chain.push(method);
        else chains.push([method]);
      }
    }
    const rankOf = ({ scope }: Declaration): number => types.indexOf(scope.owner!);
    return [...byName.values()].flat().map((chain) => {
      const methods = chain.map(({ declaration }) => declaration);
      return [methods[0]!, methods.toSorted((a, b) => rankOf(a) - rankOf(b))];
    });
  }

  /** The class and the workspace's types above it, in the order in which the framework looks for an annotation. */
  private supertypes(): Declaration[] {
    const { inference, model } = this.reader;
    const types = new Set<Declaration>();
    const visit = (type: Declaration): void => {
      if (types.has(type) || isBuiltin(type) || !type.members) return;
      types.add(type);
      const bases = type.bases ?? [];
      const interfaces = model.framework.prefersInterfaces ? bases.filter((base) => base.relation !== 'extends') : [];
      for (const base of [...interfaces, ...bases].flatMap((each) => inference.hierarchy.basesOf(each)))
        if (base.kind === 'instance') visit(base.shape);
    };
    visit(this.shape);
    return [...types];
  }

  /**
   * An interface's method is explained by the route of the method that implements it, and not in its own file. So it stays
   * exposed where no such route is found.
   */
  private explainAbstract(method: Declaration, site: RowSite): void {
    const { reader } = this;
    const rules = reader.model.annotations.filter(({ rule }) => rule.serves ?? rule.explains);
    const isExplained = (bearer: Declaration): boolean => {
      const explained = new Set(matchesAt(bearer, rules, reader).map(({ at }) => at));
      return (bearer.annotations ?? []).every(({ at, isForTools }) => isForTools || explained.has(at));
    };
    if ([method, ...method.signature!.parameters].every(isExplained))
      this.writer.explain(site, [method.symbol!.id], Explained.Annotations);
  }
}
