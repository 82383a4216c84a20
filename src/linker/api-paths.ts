// Which piece of outside code a value is, as an API path: `express.Router().get`. See facts/api-patterns.ts for the
// syntax, and for how a path is matched.
//
// Inference says only that a value is from outside. To learn which, this module walks back from an expression, through
// variables, fields, results and re-exports, to the import where it came in. That is done on demand, so code that nobody
// asks about costs nothing. A written type gives a path too, and a class of the workspace has the paths of its bases.
//
// A value can have several paths: one from its initializer and one from its type, one for each base, or one for each star
// import that may have brought its name. A value of the workspace, or one that could not be traced, has none.
import { inferred } from '../facts/expressions';
import {
  Flag,
  type Annotation,
  type Call,
  type Declaration,
  type Expression,
  type Member,
  type Name,
  type Scope,
} from '../facts/facts';
import { wildcardsFor } from './inference/barrels';
import type { Inference } from './inference/inference';
import { declarationsOf } from './inference/names';
import type { Resolution } from './inference/resolution';
import { isBuiltin, optionsOf } from './inference/types';
import { Entry } from './tracking/outline';

type Paths = readonly string[];

/** What a name means: declarations of the workspace, or paths of outside code. */
interface Meaning {
  ours: readonly Declaration[];
  outside: Paths;
}

const NONE: Paths = [];
const NO_MEANING: Meaning = { ours: [], outside: NONE };
const VALUE_OR_TYPE = Flag.Value | Flag.Type;
/** A C# file may open a few dozen namespaces, each of which may hold a name. */
const MAX_PATHS = 64;
/** A longer path is a long chain of calls, which no pattern spells out. */
const MAX_PATH_LENGTH = 400;

const extended = (paths: Paths, step: string): Paths => paths.map((path) => path + step);

export class ApiPaths {
  private readonly values = new Map<Expression, Paths>();
  private readonly types = new Map<Expression, Paths>();
  private readonly meanings = new Map<number, Map<Expression, Meaning>>();
  private readonly inScopes = new Map<Scope, Map<string, Meaning>>();

  constructor(private readonly inference: Inference) {}

  /** The paths of a value. For a call that is its result, such as `express.Router()`. */
  of(expression: Expression): Paths {
    return this.inference.once(this.values, expression, NONE, NONE, () => {
      const paths = this.ofValue(inferred(expression));
      return bounded(paths.length ? paths : this.byInferredClass(expression));
    });
  }

  /** The paths of what a call calls, such as `express.Router().get`. */
  ofCallee(call: Call): Paths {
    return this.ofNamedOrValue(call.callee, this.inference.rules.calls.calleeSpace?.(call) ?? Flag.Value);
  }

  /** The paths of a decorator, or of an annotation's type. */
  ofAnnotation({ call }: Annotation): Paths {
    return this.ofNamedOrValue(call.callee, VALUE_OR_TYPE);
  }

  /** The paths of the outside classes and interfaces that a class extends, directly or through others of the workspace. */
  ofBases(shape: Declaration): Paths {
    return this.ofInstance(shape).map((path) => path.replace(/\(\)$/, ''));
  }

  private ofNamedOrValue(expression: Expression, space: number): Paths {
    if (!isNamed(expression)) return this.of(expression);
    const { ours, outside } = this.meaningOf(expression, space);
    return bounded([...outside, ...ours.flatMap((declaration) => this.ofDeclaration(declaration))]);
  }

  private ofValue(expression: Expression): Paths {
    switch (expression.kind) {
      case 'name':
      case 'member':
      case 'module': {
        // What stands before a dot may be a type or a namespace.
        const isValue = this.meaningOf(expression, Flag.Value).ours.length > 0 && !this.isPackageName(expression);
        return this.ofNamedOrValue(expression, isValue ? Flag.Value : VALUE_OR_TYPE);
      }
      case 'call':
        return this.ofResult(expression);
      case 'declared':
        return this.ofDeclaration(expression.declaration);
      case 'self':
      case 'super':
        return expression.isStatic ? this.ofBases(expression.owner) : this.ofInstance(expression.owner);
      case 'typed':
        return this.ofType(expression.type);
      case 'applied':
        return this.of(expression.base);
      case 'await':
        return this.of(expression.of);
      case 'union':
      case 'intersection':
        return expression.options.flatMap((option) => this.of(option));
      case 'index':
        return extended(this.of(expression.object), '[]');
      case 'element':
        return extended(this.of(expression.of), '[]');
      case 'item':
        return [...extended(this.of(expression.of), `.${expression.position}`), ...this.ofWrittenItem(expression)];
      case 'builtin':
        return this.isPromise(expression) && expression.args[0] ? this.of(expression.args[0]) : NONE;
      case 'special':
        return this.operandsOf(expression).flatMap((operand) => this.of(operand));
      default:
        return NONE;
    }
  }

  /** A name that only may be a value, as one that is generated may, while it certainly is a package. */
  private isPackageName(expression: Expression): boolean {
    const { names } = this.inference;
    return (
      names.resolve(expression, Flag.Value).rest === 'unknown' &&
      names.resolve(expression, Flag.Type).matches.some(({ type }) => type?.kind === 'module')
    );
  }

  /** Inference may know the class of a value that this walk cannot follow, such as an item of a list. */
  private byInferredClass(expression: Expression): Paths {
    return optionsOf(this.inference.values.of(expression)).flatMap((type) =>
      type.kind === 'instance' && !isBuiltin(type.shape) ? this.ofInstance(type.shape) : NONE,
    );
  }

  private ofResult(call: Call): Paths {
    const ours = declarationsOf(this.inference.calls.resolveCallee(call).matches).filter((each) => !isBuiltin(each));
    const functions = ours.filter(({ kind, flags }) => kind === 'function' && !(flags & Flag.Getter));
    if (functions.length) return functions.flatMap((each) => this.ofReturned(each));
    // A container's `inject(Class)` gives an instance of the class.
    const isInjection = 'name' in call.callee && call.callee.name === 'inject' && call.args[0]?.kind === 'name';
    const injected = isInjection ? this.of(call.args[0]!) : NONE;
    return extended(injected.length ? injected : this.ofCallee(call), '()').map(shortened);
  }

  /** One of the several results that a function of the workspace declares. */
  private ofWrittenItem({ of, position }: Expression & { kind: 'item' }): Paths {
    const callees = of.kind === 'call' ? declarationsOf(this.inference.calls.resolveCallee(of).matches) : [];
    const items = callees.flatMap(({ type }) => (type?.kind === 'tuple' && type.items.at(position)) || []);
    return items.flatMap((item) => this.ofType(item));
  }

  private ofReturned({ type, signature, scope, name }: Declaration): Paths {
    this.inference.project.read(scope.file, Entry.result(name));
    if (type) return this.ofType(type);
    return signature?.returns ? this.of(signature.returns) : NONE;
  }

  private ofDeclaration(declaration: Declaration): Paths {
    const { kind, flags, type, scope } = declaration;
    if (kind === 'class') return this.ofBases(declaration);
    if (kind === 'function') return flags & Flag.Getter ? this.ofReturned(declaration) : NONE;
    if (kind !== 'variable' && kind !== 'parameter') return NONE;
    if (type) this.inference.project.read(scope.file, Entry.contents);
    const value = declaration.initializer ?? declaration.value;
    return [...(value ? this.of(value) : NONE), ...(type ? this.ofType(type) : NONE)];
  }

  /** The bases that the prelude describes, such as `object` or `Iterable`, say nothing about a framework. */
  private ofInstance(shape: Declaration): Paths {
    const { hierarchy, rules } = this.inference;
    const bases = hierarchy.partsOf(shape).flatMap((part) => part.bases ?? []);
    const outsideBases = bases.filter((base) =>
      hierarchy
        .basesOf(base)
        .some(
          (each) => each.kind !== 'instance' || !isBuiltin(each.shape) || each.shape.name === rules.vocabulary.outside,
        ),
    );
    return bounded(outsideBases.flatMap(({ type }) => this.ofType(type)));
  }

  /** The paths of the values that a written type describes. An instance has the path of a call of its class. */
  ofType(type: Expression): Paths {
    return this.inference.once(this.types, type, NONE, NONE, () => bounded(this.computeType(type)));
  }

  private computeType(type: Expression): Paths {
    const all = (types: readonly Expression[]): Paths => types.flatMap((each) => this.ofType(each));
    switch (type.kind) {
      case 'name':
      case 'member':
      case 'module': {
        const asValue = this.inference.traits.classesAreValues ? this.meaningOf(type, Flag.Value) : NO_MEANING;
        const asType = this.meaningOf(type, Flag.Type);
        const { ours, outside } = asValue.ours.length && !asType.ours.length ? asValue : asType;
        return [...extended(outside, '()'), ...ours.flatMap((declaration) => this.ofDeclaredType(declaration))];
      }
      case 'applied':
        return this.ofGeneric(type, type.base, type.args);
      case 'index':
        if (!this.inference.rules.types.areValues) return NONE;
        return this.ofGeneric(type, type.object, type.key.kind === 'tuple' ? type.key.items : [type.key]);
      case 'builtin':
        return this.isPromise(type) ? all(type.args) : NONE;
      case 'union':
      case 'intersection':
        return all(type.options);
      case 'declared':
        return this.ofDeclaredType(type.declaration);
      case 'self':
        return this.ofInstance(type.owner);
      case 'typeOf':
        return this.of(type.value);
      case 'call':
        return extended(this.of(type), '()');
      case 'special':
        return all(this.operandsOf(type));
      default:
        return NONE;
    }
  }

  /** A promise has the paths of its result. So does a prelude type that is not a class, such as `Optional[…]`. */
  private ofGeneric(whole: Expression, base: Expression, args: readonly Expression[]): Paths {
    const { names, written } = this.inference;
    const [declaration] = declarationsOf(names.resolve(base, Flag.Type).matches);
    if (!declaration || !isBuiltin(declaration)) return this.ofType(base);
    const meant = written.of(whole);
    const isWrapper = meant.kind !== 'instance' || meant.shape !== declaration || this.isPromise(whole);
    return isWrapper ? args.flatMap((arg) => (arg.kind === 'call' ? NONE : this.ofType(arg))) : this.ofType(base);
  }

  private isPromise(type: Expression): boolean {
    const { written, members, rules } = this.inference;
    const meant = written.of(type);
    return meant.kind === 'instance' && members.lookUp(meant, rules.vocabulary.awaited, -1).matches.length > 0;
  }

  private ofDeclaredType(declaration: Declaration): Paths {
    const { kind, type, value } = declaration;
    if (kind === 'class') return this.ofInstance(declaration);
    const meant = kind === 'variable' ? value : kind === 'typeAlias' || kind === 'typeParameter' ? type : undefined;
    return meant ? this.ofType(meant) : NONE;
  }

  private spelled(name: string): string {
    return this.inference.rules.modules.apiName?.(name) ?? name;
  }

  private operandsOf({ operator, operands }: Expression & { kind: 'special' }): readonly Expression[] {
    return this.inference.rules.types.standsFor?.(operator, operands) ?? [];
  }

  private meaningOf(expression: Expression, space: number): Meaning {
    if (!isNamed(expression)) return { ours: [], outside: this.of(expression) };
    let known = this.meanings.get(space);
    if (!known) this.meanings.set(space, (known = new Map()));
    return this.inference.once(known, expression, NO_MEANING, NO_MEANING, () => {
      const resolution = this.inference.names.resolve(expression, space);
      const ours = declarationsOf(resolution.matches).filter((each) => !isBuiltin(each));
      if (ours.length) return { ours, outside: NONE };
      if (resolution.matches.some(({ type }) => type?.kind === 'module' && type.file)) return NO_MEANING;
      if (expression.kind === 'name') return this.meaningOfName(expression, space, resolution);
      if (expression.kind === 'member') return this.meaningOfMember(expression, space, resolution);
      const name = this.spelled(expression.specifier);
      return name && isOutside(resolution) ? { ours: [], outside: [name] } : NO_MEANING;
    });
  }

  /** Inference does not say which import it went through, so the scopes are searched again. */
  private meaningOfName({ name, scope: innermost }: Name, space: number, { matches }: Resolution): Meaning {
    const { names, rules } = this.inference;
    const possible: string[] = [];
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      const meaning = this.inScope(scope, name, space);
      if (meaning.ours.length || names.declared(scope, name, space).length) return meaning;
      possible.push(...meaning.outside);
      if (scope.kind === 'members' && scope.owner && rules.members.hasImplicitReceiver && space !== Flag.Type)
        possible.push(...extended(this.ofInstance(scope.owner), `.${this.spelled(name)}`));
    }
    // A package that is in scope without an alias is known by its key, unless that is only a mark of the prelude.
    const module = matches[0]?.type;
    if (module?.kind === 'module' && /^\w/.test(module.key)) return { ours: [], outside: [this.spelled(module.key)] };
    return { ours: [], outside: [this.spelled(name), ...possible] };
  }

  private meaningOfMember({ object, name }: Member, space: number, resolution: Resolution): Meaning {
    const scopes = this.scopesOfModule(object);
    if (scopes.length) return merged(scopes.map((scope) => this.inScope(scope, name, space)));
    if (object.kind !== 'module') {
      const paths = this.of(object);
      return { ours: [], outside: extended(paths.length ? paths : this.ofDecorated(object), `.${this.spelled(name)}`) };
    }
    if (!isOutside(resolution)) return NO_MEANING;
    const isWholeModule = name === this.inference.rules.modules.defaultExport;
    return { ours: [], outside: extended(this.of(object), isWholeModule ? '' : `.${this.spelled(name)}`) };
  }

  /** A decorator may replace a function by an object, whose members then have paths such as `celery.shared_task().delay`. */
  private ofDecorated(value: Expression): Paths {
    if (!this.inference.traits.decoratorsRun || !isNamed(value)) return NONE;
    return this.meaningOf(value, Flag.Value).ours.flatMap(({ kind, flags, annotations, scope }) => {
      if (kind !== 'function' || flags & Flag.Getter) return NONE;
      this.inference.project.read(scope.file, Entry.contents);
      return annotations?.[0] ? extended(this.ofAnnotation(annotations[0]), '()') : NONE;
    });
  }

  /** The scopes that hold the names of a module of the workspace. Empty for any other value. */
  private scopesOfModule(expression: Expression): Scope[] {
    const { names, values } = this.inference;
    const type =
      expression.kind === 'module' ? names.module(expression.specifier, expression.file) : values.of(expression);
    const file = type.kind === 'module' ? type.file : undefined;
    if (!file) return [];
    // A language may put only its star exports in `exports`, and leave the names in the file's own scope.
    return file.exports && !names.allNames(file.exports).length
      ? [file.exports, file.scope]
      : [file.exports ?? file.scope];
  }

  /** What a scope itself has under a name or, failing that, what its star imports may bring. */
  private inScope(scope: Scope, name: string, space: number): Meaning {
    const { names, rules } = this.inference;
    let known = this.inScopes.get(scope);
    if (!known) this.inScopes.set(scope, (known = new Map()));
    return this.inference.once(known, `${space} ${name}`, NO_MEANING, NO_MEANING, () => {
      const declarations = names.declared(scope, name, space);
      const hidesStars = declarations.length > 0 && !(space === Flag.Method && rules.modules.importsOverload);
      const stars = hidesStars ? [] : wildcardsFor(scope, name, this.inference);
      return merged([
        ...declarations.map((each) =>
          each.kind === 'alias' ? this.meaningOf(each.value!, space) : { ours: [each], outside: NONE },
        ),
        ...stars.map((each) => this.inWildcard(each, name, space)),
      ]);
    });
  }

  private inWildcard(wildcard: Expression, name: string, space: number): Meaning {
    const { values, rules } = this.inference;
    const scopes = this.scopesOfModule(wildcard);
    if (scopes.length) return { ...merged(scopes.map((scope) => this.inScope(scope, name, space))), ours: [] };
    const source = values.of(wildcard);
    if (source.kind === 'module' && !isOutside(rules.modules.member(source, name, space, this.inference, true)))
      return NO_MEANING;
    return { ours: [], outside: extended(this.of(wildcard), `.${this.spelled(name)}`) };
  }
}

function isNamed(expression: Expression): expression is Name | Member | (Expression & { kind: 'module' }) {
  return expression.kind === 'name' || expression.kind === 'member' || expression.kind === 'module';
}

/** For a name that is known not to be the workspace's. Any match is then a prelude declaration or a package. */
const isOutside = ({ matches, rest }: Resolution): boolean => matches.length > 0 || rest === 'outside';

function merged(meanings: readonly Meaning[]): Meaning {
  return { ours: meanings.flatMap(({ ours }) => ours), outside: bounded(meanings.flatMap(({ outside }) => outside)) };
}

/** A long chain of calls, such as that of a builder, keeps only the last of each of its repeated steps. */
function shortened(path: string): string {
  return path.length < MAX_PATH_LENGTH / 2 ? path : path.replace(/(?<=\(\))(\.\w+\(\))(?=.*\1)/g, '');
}

function bounded(paths: Paths): Paths {
  return [...new Set(paths)].filter((path) => path.length <= MAX_PATH_LENGTH).slice(0, MAX_PATHS);
}
