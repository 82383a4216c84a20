// Which piece of generated code a value or a type of a program is.
//
// Generated code may be checked in, come from a package, or be made only by the build. Inference then finds a declaration,
// outside code, or nothing. What is the same in all three cases is how the program spells it. So this module follows an
// expression back through the program's own variables, fields and functions, and gives the names that are written where the
// hand-written code ends: `pb`, `NewGreeterClient` for a field that was filled by `pb.NewGreeterClient(conn)`.
import { inferred } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Name, type Scope } from '../../facts/facts';
import { GENERATED, generatedFrom, sourceIn } from '../../facts/generated';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';

export interface Step {
  name: string;
  /** The arguments and then the type arguments, where the name is called or applied. */
  given?: readonly Expression[];
}

export interface Origin {
  /** The first is a module's specifier, or a name that no import is seen to bring. */
  steps: readonly Step[];
  /** Where that name is written, and so which modules may have brought it. */
  scope?: Scope;
  /** Set if it is declared in generated code: the schema that the file names, or else its own path. */
  source?: string;
}

const NONE: readonly Origin[] = [];
const ANY_SPACE = Flag.Value | Flag.Type | Flag.Method;
const MAX_ORIGINS = 8;
const MAX_STEPS = 16;

export class Origins {
  private readonly known = new Map<Expression, readonly Origin[]>();

  constructor(private readonly inference: Inference) {}

  /** Empty for the program's own classes and functions, and for what cannot be followed. */
  of(expression: Expression): readonly Origin[] {
    return this.inference.once(this.known, expression, NONE, NONE, () =>
      this.trace(inferred(expression))
        .filter(({ steps }) => steps.length <= MAX_STEPS)
        .slice(0, MAX_ORIGINS),
    );
  }

  isHandWritten(declaration: Declaration): boolean {
    const { project } = this.inference;
    const generated = project.cached('generated files', () => new Set(project.providerPaths(GENERATED)));
    return !isBuiltin(declaration) && !generated.has(declaration.scope.file.path);
  }

  /** What a name or member means. Empty unless it is declared in the workspace. */
  declarationsOf(expression: Expression): Declaration[] {
    const { names } = this.inference;
    for (const space of [Flag.Value, Flag.Type, ANY_SPACE]) {
      const found = declarationsOf(names.resolve(expression, space).matches).filter((each) => !isBuiltin(each));
      if (found.length) return found;
    }
    return [];
  }

  /** The modules whose names are all visible in a scope. */
  openedIn(innermost: Scope | undefined): Origin[] {
    const opened: Origin[] = [];
    for (let scope = innermost; scope; scope = scope.parent)
      for (const wildcard of this.inference.names.wildcardsOf(scope) ?? []) opened.push(...this.spelled(wildcard, 0));
    return opened;
  }

  private trace(expression: Expression): readonly Origin[] {
    switch (expression.kind) {
      case 'name':
      case 'member':
        return this.ofNamed(expression);
      case 'module':
        return [{ steps: [{ name: expression.specifier }] }];
      case 'call':
        return this.ofResult(expression);
      case 'declared':
        return this.ofDeclaration(expression.declaration);
      case 'applied':
        // A client is often held in a wrapper, such as an option or a lock.
        return [...given(this.of(expression.base), expression.args), ...this.ofAll(expression.args)];
      case 'index':
        return [
          ...this.of(expression.object),
          ...(this.inference.rules.types.areValues ? this.of(expression.key) : NONE),
        ];
      case 'typed':
        return this.of(expression.type);
      case 'typeOf':
        return this.of(expression.value);
      case 'await':
      case 'element':
      case 'item':
      case 'refined':
        return this.of(expression.of);
      case 'union':
      case 'intersection':
        return this.ofAll(expression.options);
      case 'builtin':
        return this.ofAll(expression.args);
      case 'special':
        return this.ofAll(this.inference.rules.types.standsFor?.(expression.operator, expression.operands) ?? []);
      default:
        return NONE;
    }
  }

  private ofAll(expressions: readonly (Expression | undefined)[]): Origin[] {
    return expressions.flatMap((each) => (each ? this.of(each) : NONE));
  }

  private ofNamed(named: Expression & { kind: 'name' | 'member' }): readonly Origin[] {
    const declarations = this.declarationsOf(named);
    const own = declarations.filter((each) => this.isHandWritten(each));
    // A module of the program may be there only to include generated code.
    if (own.length && own.every(({ kind }) => kind !== 'namespace'))
      return own.flatMap((each) => this.ofDeclaration(each));
    const found = named.kind === 'name' ? this.ofName(named) : followedBy(this.of(named.object), named.name);
    if (!declarations[0] || own.length) return found;
    // A member of a value whose origin is lost still says by its declaration what it belongs to.
    const { scope, name } = declarations[0];
    const steps = [...(scope.owner?.symbol ? [{ name: scope.owner.name }] : []), { name }];
    const source = sourceIn(scope.file.provides) || scope.file.path;
    // No outline has the file's source, so this lookup makes the answer depend on it.
    this.inference.project.providerPaths(generatedFrom(sourceIn(scope.file.provides) ?? ''));
    return (found.length ? found : [{ steps }]).map((origin) => ({ ...origin, source }));
  }

  private ofName(name: Name): readonly Origin[] {
    const imported = this.importOf(name);
    return imported ? this.of(imported) : [{ steps: [{ name: name.name }], scope: name.scope }];
  }

  private importOf({ name, scope: innermost }: Name): Expression | undefined {
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      const [first] = this.inference.names.declared(scope, name);
      if (first) return first.kind === 'alias' ? first.value : undefined;
    }
    return undefined;
  }

  private ofDeclaration({ kind, flags, type, initializer, value, scope, signature, name }: Declaration): Origin[] {
    const { project } = this.inference;
    if (kind === 'function' && flags & Flag.Getter) project.read(scope.file, Entry.result(name));
    else if (kind === 'variable' || kind === 'parameter' || kind === 'typeAlias')
      project.read(scope.file, Entry.contents);
    else return [];
    return this.ofAll([type, initializer ?? value, signature?.returns]);
  }

  private ofResult(call: Call): readonly Origin[] {
    const { calls, project } = this.inference;
    const functions = declarationsOf(calls.resolveCallee(call).matches).filter(
      (each) => each.kind === 'function' && this.isHandWritten(each),
    );
    for (const { scope, name } of functions) project.read(scope.file, Entry.result(name));
    if (functions.length) return this.ofAll(functions.map(({ type, signature }) => type ?? signature?.returns));
    return given(this.of(call.callee), [...call.args, ...(call.typeArgs ?? [])]);
  }

  /** The names as they are written, whatever they mean. */
  private spelled(expression: Expression, depth: number): readonly Origin[] {
    if (depth > MAX_STEPS) return NONE;
    if (expression.kind === 'member') return followedBy(this.spelled(expression.object, depth + 1), expression.name);
    if (expression.kind === 'special' && expression.operands[0]) return this.spelled(expression.operands[0], depth + 1);
    if (expression.kind === 'name') return [{ steps: [{ name: expression.name }] }];
    return expression.kind === 'module' ? this.of(expression) : NONE;
  }
}

/** The origin of what the last step is taken from, such as a method's receiver. */
export const withoutLast = (origin: Origin): Origin => ({ ...origin, steps: origin.steps.slice(0, -1) });

function followedBy(origins: readonly Origin[], name: string): Origin[] {
  return origins.map((origin) => ({ ...origin, steps: [...origin.steps, { name }] }));
}

function given(origins: readonly Origin[], values: readonly Expression[]): Origin[] {
  return origins.map(({ steps, ...rest }) => ({
    ...rest,
    steps: [...steps.slice(0, -1), { ...steps.at(-1)!, given: values }],
  }));
}
