// The terms of a mapper.
//
//   variable(name)               a parameter of the statement's method, or a property of its only parameter
//   parameter(value)             the value, or each of it if it is a list: what a generated key is written to
//   method()                     the method that runs the statement
//   part(kind, id)               another statement, a fragment of SQL or a result map
//   columns(object, how, words)  the properties that are filled by their names: `only` these, or all `except` these
import { append, remember } from '../../../common/collections';
import { lastNameOf, textOf } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import type { Match } from '../../../linker/inference/resolution';
import { isBuiltin, mapOptions, optionsOf, OUTSIDE_TYPE, UNKNOWN, type Type } from '../../../linker/inference/types';
import { Literals } from '../../../linker/literals';
import { Entry } from '../../../linker/tracking/outline';
import { nearest } from '../../../linker/tracking/project';
import { annotationOf, argumentsOf, namesGivenBy } from '../../jvm/annotations';
import { contentOf, Evaluator, likelyUse, NO_MEANING, type Place } from '../../jvm/resolve/evaluator';
import { eitherMeaning, meaningOf, readerOf, type Meaning } from '../../jvm/resolve/members';
import { termsIn, type Operator } from '../../jvm/terms';
import { NAMESPACE, partName, Provided, type PartKind } from '../names';
import { usePart } from './parts';

const BUILT_IN_ALIAS =
  /^_?(?:string|byte|char(?:acter)?|long|short|int(?:eger)?|double|float|boolean|date|(?:big)?decimal|biginteger|object|(?:hash)?map|(?:array)?list|collection|iterator|resultset)(?:\[\])?$/i;
/** MyBatis takes parameters of these types for itself. */
const SPECIAL_PARAMETER = /^(?:RowBounds|ResultHandler)$/;

interface Parameter {
  names: string[];
  isNamed: boolean;
  type: Type;
}

const isStatement = ({ kind }: SymbolFacts): boolean => kind === 'function';

export class MapperEvaluator extends Evaluator {
  private readonly namespace: string;
  private readonly methods = new Map<SymbolFacts, Match[]>();
  /** By the id of a fragment, the statements and fragments of this mapper that include it. */
  private readonly includers = new Map<string, SymbolFacts[]>();

  constructor(inference: Inference) {
    super(inference);
    const { file } = inference;
    this.namespace = textOf(file.scope.names.get(NAMESPACE)![0]!.value);
    for (const [{ from }, [kind, id]] of termsIn(file, 'part'))
      if (textOf(kind) === 'sql') append(this.includers, textOf(id).replace(`${this.namespace}.`, ''), from);
  }

  protected override seesPrivate(): boolean {
    return true;
  }

  protected override evaluate(operator: Operator, operands: readonly Expression[], place: Place): Meaning {
    const [first, second, third] = operands;
    switch (operator) {
      case 'variable':
        return this.variable(textOf(first), place);
      case 'parameter':
        return meaningOf(mapOptions(this.typeOf(first, place), (type) => this.elementOrSelf(type)));
      case 'method': {
        const declarations = this.methodsOf(place.from).flatMap((match) => match.declarations);
        const use = { kind: 'references', name: place.from.name, holder: '', outcome: 'exact', spellings: [] } as const;
        // An inherited method also runs the statements of other mappers, which an edge to it would lead to.
        const own = declarations.filter(({ scope }) => this.namespace.endsWith(scope.owner!.name));
        return meaningOf(UNKNOWN, { ...use, declarations: own });
      }
      case 'part':
        return this.part(textOf(first) as PartKind, textOf(second));
      case 'columns': {
        const words = new Set(textOf(third).split(' '));
        const filled = optionsOf(this.typeOf(first, place))
          .flatMap((type) => this.members.properties(type, 'write'))
          .filter(([name]) => (words.has(name) || words.has(name.replaceAll('_', ''))) === (textOf(second) === 'only'));
        return meaningOf(UNKNOWN, ...filled.map(([, member]) => likelyUse(member)));
      }
      default:
        return super.evaluate(operator, operands, place);
    }
  }

  /** A name without a package is an alias. Settings say which packages have their classes' names as aliases, so any counts. */
  protected override classNamed(name: string): Meaning {
    if (name.includes('.')) return super.classNamed(name);
    if (BUILT_IN_ALIAS.test(name))
      return meaningOf(/^object$|map|list|collection/i.test(name) ? UNKNOWN : OUTSIDE_TYPE);
    const { project, names, file } = this.inference;
    const key = Provided.alias(name);
    const declaring = nearest(project.providerPaths(key), file.path).map((path) => project.wholeFacts(path)!);
    const [configured] = declaring.flatMap(({ scope }) => names.declared(scope, key));
    if (configured) return this.meaning(configured.value!, { file, from: file.symbols[0]! });
    const isAlias = (each: string): boolean => each.toLowerCase() === name.toLowerCase();
    const annotated = declaring
      .flatMap(({ classes }) => classes)
      .filter((shape) => namesGivenBy(annotationOf(shape, /^Alias$/)).some(isAlias));
    return this.ofClasses(name, annotated.length ? annotated : this.classesCalled(name));
  }

  private classesCalled(alias: string): Declaration[] {
    const { project, names, file } = this.inference;
    const stemOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
    const paths = project.cached(`classes with the alias ${alias}`, () =>
      ['.java', '.kt']
        .flatMap((extension) => project.filesNamed(extension))
        .filter((path) => stemOf(path).toLowerCase() === alias.toLowerCase()),
    );
    return nearest(paths, file.path).flatMap((path) => {
      const scope = project.facts(path)?.scope;
      return scope ? names.declared(scope, stemOf(path)).filter(({ kind }) => kind === 'class') : [];
    });
  }

  /** An id with a placeholder may be that of any fragment. */
  private part(kind: PartKind, id: string): Meaning {
    const { inference } = this;
    if (!id.includes('${')) return meaningOf(UNKNOWN, usePart(kind, this.namespace, id, inference));
    const all = [...inference.file.scope.names].flatMap(([name, own]) =>
      name.startsWith(partName(kind, '')) ? own : [],
    );
    return meaningOf(UNKNOWN, ...all.map(likelyUse));
  }

  /** In a fragment, a name means what it does in each statement that includes the fragment. */
  private variable(name: string, place: Place): Meaning {
    const users = new Set([place.from]);
    let hasOtherUsers = false;
    for (const user of users) {
      if (isStatement(user)) continue;
      for (const includer of this.includers.get(user.name) ?? []) users.add(includer);
      const paths = this.inference.project.providerPaths(Provided.includer(`${this.namespace}.${user.name}`));
      hasOtherUsers ||= paths.some((path) => path !== place.file.path);
    }
    const meanings = [...users].filter(isStatement).map((from) => this.inStatement(name, { ...place, from }));
    return eitherMeaning(hasOtherUsers || !meanings.length ? [...meanings, this.property(UNKNOWN, name)] : meanings);
  }

  private inStatement(name: string, place: Place): Meaning {
    const methods = this.methodsOf(place.from);
    if (!methods.length) return this.property(this.typeOf(place.from.declarations[0]!.value, place), name);
    return eitherMeaning(
      methods.flatMap((match) => match.declarations.map((method) => this.inMethod(name, method, match))),
    );
  }

  private inMethod(name: string, method: Declaration, match: Match): Meaning {
    const parameters = this.parametersOf(method, match);
    const [only] = parameters.length === 1 ? parameters : [];
    if (only && name === '_parameter') return meaningOf(only.type);
    if (only && !only.isNamed)
      return this.elementOrSelf(only.type) === only.type ? this.property(only.type, name) : meaningOf(only.type);
    if (name === '_parameter' || !parameters.length) return NO_MEANING;
    const parameter = parameters.find(({ names }) => names.includes(name));
    const isKnown = parameters.every(({ names }) => !names.includes(''));
    const outcome = parameter ? 'exact' : isKnown ? 'missing' : 'unknown';
    const { id } = method.symbol!;
    // An edge from a fragment to each method would lead from one statement to the others that include it.
    const declarations = parameter ? [method] : [];
    return meaningOf(parameter?.type ?? UNKNOWN, {
      kind: 'references',
      name,
      holder: id,
      isLinked: true,
      declarations,
      outcome,
      spellings: [],
    });
  }

  /** A single value, such as a number, goes by any name. */
  private property(type: Type, name: string): Meaning {
    if (name === '_parameter') return meaningOf(type);
    const isValue =
      type.kind === 'instance' &&
      (isBuiltin(type.shape)
        ? /^(?:_[a-z]+|String)$/.test(type.shape.name) || !!this.members.asBuiltin(type, 'Number')
        : nodeOf(type.shape)?.kind === 'enum');
    return isValue ? meaningOf(type) : this.member(type, readerOf(name, true));
  }

  private elementOrSelf(type: Type): Type {
    const isList = this.members.asBuiltin(type, 'Collection') ?? this.members.asBuiltin(type, '_Array');
    return isList ? contentOf(type, (each) => this.inference.values.elementOf(each)) : type;
  }

  private parametersOf(method: Declaration, match: Match): Parameter[] {
    const { inference } = this;
    const { written, generics, values, project } = inference;
    project.read(method.scope.file, Entry.contents);
    return method
      .signature!.parameters.filter(({ type }) => !SPECIAL_PARAMETER.test(lastNameOf(type)))
      .map((parameter, index) => {
        const [given] = argumentsOf(annotationOf(parameter, /^Param$/), 'value');
        const texts = given ? new Literals(inference).textsOf(given) : [[parameter.name], [`arg${index}`]];
        const type = parameter.type ? written.in(method, parameter.type) : UNKNOWN;
        return {
          names: [...texts.map((text) => (text.includes(undefined) ? '' : text.join(''))), `param${index + 1}`],
          isNamed: given !== undefined,
          type: generics.substitute(type, values.argumentsWithReceiver(match)),
        };
      });
  }

  private methodsOf(statement: SymbolFacts): Match[] {
    return remember(this.methods, statement, () => {
      const { type } = super.classNamed(this.namespace);
      const { matches } = this.inference.members.lookUp(type, statement.name, Flag.Method);
      return matches
        .map((match) => ({
          ...match,
          declarations: match.declarations.filter((each) => each.flags & Flag.Bodiless && nodeOf(each)),
        }))
        .filter(({ declarations }) => declarations.length)
        .slice(0, 1);
    });
  }
}
