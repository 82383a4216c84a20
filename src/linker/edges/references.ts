import type { EdgeKind } from '../../graph/model';
import { RUNS_ITS_RECEIVER } from './callback-names';
import { ClassValues } from './class-values';
import { nodeOf, targetsOf, type EdgeList } from './edge-list';
import { Flag, type Call, type Declaration, type Expression, type Reference } from '../../facts/facts';
import { isBehindType } from '../../facts/written-types';
import type { Inference } from '../inference/inference';
import type { Handovers } from './handovers';
import { declarationsOf } from '../inference/names';
import { isOutsideName, type Resolution } from '../inference/resolution';
import { isBuiltin, isInterface, isMethod, isVague, optionsOf, variantsOf, type Type } from '../inference/types';

const ANY_SPACE = Flag.Value | Flag.Type | Flag.Method;
const MAX_ALIAS_DEPTH = 8;

/** Turns a file's references into edges, or into unresolved uses. */
export class ReferenceLinker {
  private readonly classValues: ClassValues;
  private typeImports: Map<Expression, boolean> | undefined;

  constructor(
    private readonly inference: Inference,
    private readonly edges: EdgeList,
    private readonly handovers: Handovers,
  ) {
    this.classValues = new ClassValues(inference);
  }

  link(reference: Reference): void {
    const { role, expression } = reference;
    const { names } = this.inference;
    if (role === 'call') return this.linkCall(reference, expression as Call);
    if (role === 'import') return this.linkImport(reference);
    const isValue = role === 'value' || role === 'write' || role === 'typeQuery';
    let resolution = names.resolve(expression, reference.isMethod ? Flag.Method : isValue ? Flag.Value : Flag.Type);
    if (!resolution.matches.length && !isValue) resolution = names.resolve(expression, Flag.Value);
    if (!resolution.matches.length && this.inference.rules.members.keepsMethodsApart)
      resolution = names.resolve(expression, ANY_SPACE);

    const isLikely = this.noteUnresolved(reference, expression, resolution);
    const declarations = declarationsOf(resolution.matches);
    for (let i = 0; i < declarations.length; i++) {
      const declaration = declarations[i]!;
      if (!declaration.symbol) continue;
      const isBase = (role === 'extends' || role === 'implements') && declaration.kind !== 'typeParameter';
      this.add(isBase ? this.relation(reference, declaration) : 'references', reference, declaration, isLikely);
    }
    if (role === 'value' && declarations.some(({ kind }) => kind === 'class')) this.linkPassedClass(reference);
  }

  /** The edge is only likely, since whatever gets the class may never construct it. */
  private linkPassedClass({ expression, from, at }: Reference): void {
    for (const run of this.classValues.runByPassing(expression))
      for (const target of targetsOf(run, this.inference))
        this.edges.add('references', from, target, at, { isLikely: true, isStatic: true, inherited: undefined });
  }

  /** Tells `extends` from `implements`, which some languages write alike. */
  private relation({ role, from }: Reference, base: Declaration): EdgeKind {
    const isClassOfInterface = from.kind !== 'interface' && base.symbol?.kind === 'interface';
    return role === 'implements' ||
      (isClassOfInterface && this.inference.rules.inheritance.extendingInterfaceImplements)
      ? 'implements'
      : 'extends';
  }

  private linkImport(reference: Reference): void {
    const { expression, from, at } = reference;
    const { names } = this.inference;
    const options = {
      isLikely: false,
      isStatic: false,
      isTypeQuery: this.isTypeQuery(reference),
      inherited: undefined,
    };
    const importFile = (type: Type | undefined): void => {
      if (type?.kind !== 'module') return;
      for (const { file } of variantsOf(type)) if (file) this.edges.add('imports', from, file.symbols[0]!, at, options);
    };
    if (expression.kind === 'module') {
      const module = names.module(expression.specifier, expression.file);
      if (module.kind !== 'module') this.edges.addMention(reference, packageOf(expression.specifier), 'import');
      // A library's module may stand for files of the workspace, such as a schema or the settings.
      const subject = module.kind === 'outside' ? module.described?.subject : undefined;
      return optionsOf(subject ?? module).forEach(importFile);
    }
    for (const { declarations, type } of names.resolve(expression, ANY_SPACE).matches) {
      importFile(type);
      for (const declaration of declarations) this.add('imports', reference, declaration, false);
    }
  }

  /** An import of types alone counts too, since it loads nothing. */
  private isTypeQuery({ role, expression }: Reference): boolean {
    const { file, names, traits } = this.inference;
    if (role !== 'import' || !traits.hasTypeQueries) return role === 'typeQuery';
    if (!this.typeImports) {
      this.typeImports = new Map();
      for (const { role, expression: name } of file.references) {
        if (role !== 'import' || name.kind !== 'member' || name.object.kind !== 'module') continue;
        const declarations = declarationsOf(names.resolve(name, ANY_SPACE).matches);
        const isType = declarations.length > 0 && declarations.every(({ flags }) => !(flags & Flag.Value));
        this.typeImports.set(name, isType).set(name.object, isType && this.typeImports.get(name.object) !== false);
      }
    }
    return this.typeImports.get(expression) ?? false;
  }

  private linkCall(reference: Reference, call: Call): void {
    const { calls, rules } = this.inference;
    const resolution = calls.resolveCallee(call);
    const isLikely = this.noteUnresolved(reference, call.callee, resolution);
    const declarations = declarationsOf(resolution.matches);
    const { callee } = call;
    if (
      rules.calls.runsFunctionsByMethod &&
      callee.kind === 'member' &&
      RUNS_ITS_RECEIVER.test(callee.name) &&
      declarations.every(isBuiltin)
    )
      this.edges.addMention(reference, callee.name, 'valueCall', true);
    if (declarations.length && this.choosesBest(declarations[0]!) && declarations.every(isMethod)) {
      return this.linkOverloads(reference, call, isLikely);
    }
    const skipsVariables = call.form === 'new' && rules.calls.constructsByMethod;
    let isNamed = false;
    for (const declaration of declarations) {
      if (skipsVariables && declaration.kind === 'variable') continue;
      if (declaration.kind === 'namespace' && declarations.some(({ kind }) => kind !== 'namespace')) continue;
      isNamed = this.linkCallee(reference, declaration, isLikely, 0) || isNamed;
    }
    if (!isNamed && declarations.every(({ kind }) => kind !== 'class') && resolution.matches.length)
      this.linkByType(reference, call, declarations[0]);
    else if (call.form === 'new' || declarations.some(({ kind, symbol }) => kind === 'class' && !symbol))
      this.linkOverloads(reference, call, isLikely);
  }

  /**
   * Adds the `calls` edge. If the callee is a variable that only renames a function, as in `const save = store`, the
   * function gets an edge too. Returns false for a local or a parameter, which is linked by its type.
   */
  private linkCallee(reference: Reference, declaration: Declaration, isLikely: boolean, depth: number): boolean {
    const { value, kind, flags, symbol } = declaration;
    if (!symbol) return kind === 'function' || kind === 'class';
    this.add('calls', reference, declaration, isLikely);
    if (kind === 'class') this.linkOverloads(reference, reference.expression as Call, isLikely);
    const isAlias = kind === 'variable' && !(flags & Flag.Assigned) && (isReference(value) || value?.kind === 'module');
    if (!isAlias || depth > MAX_ALIAS_DEPTH) return true;
    const named = this.inference.names.resolve(value!, Flag.Value);
    for (const each of named.rest === 'unknown' ? [] : declarationsOf(named.matches)) {
      // A compiler binds the call to the variable that holds the module. The caller still depends on the module.
      if (value!.kind === 'module') this.add('references', reference, each, isLikely);
      else this.linkCallee(reference, each, isLikely, depth + 1);
    }
    return true;
  }

  /** Links a call of a local or a parameter. It has no node, but its type may show which symbol it holds. */
  private linkByType(reference: Reference, call: Call, callee: Declaration | undefined): void {
    if (callee && !isBuiltin(callee)) this.edges.addMention(reference, callee.name, 'valueCall', true);
    const { calls, hierarchy } = this.inference;
    const options = optionsOf(calls.calleeOf(call));
    const isLikely = options.some(isVague);
    for (const option of options) {
      const base = option.kind === 'super' ? hierarchy.orderOf(option.instance.shape)[1] : undefined;
      const made = hierarchy.apparent(base ?? calls.classIn(option) ?? option);
      if (made.kind === 'instance' && (base ? !isInterface(made.shape) : calls.classIn(option)))
        this.add('calls', reference, made.shape, isLikely);
    }
    this.linkOverloads(reference, call, isLikely, call.callee.kind !== 'super');
  }

  private linkOverloads(reference: Reference, call: Call, isLikely: boolean, skipsSignatures = false): void {
    const { inference } = this;
    const chosen = inference.calls
      .chosenFor(call)
      .filter(
        ({ declaration, makes }) =>
          makes || !skipsSignatures || declaration.name !== inference.at(declaration).rules.vocabulary.call,
      );
    if (chosen.length < 2 || !this.choosesBest(chosen[0]!.declaration)) {
      for (const { declaration } of chosen) this.add('calls', reference, declaration, isLikely);
    } else if (chosen.some(({ declaration }) => nodeOf(declaration))) {
      const { name, symbol } = chosen[0]!.declaration;
      this.edges.addUnresolved(reference, symbol?.name ?? name, true);
    }
  }

  private choosesBest(callee: Declaration): boolean {
    return this.inference.at(callee).rules.calls.overloads === 'best';
  }

  /** Records an unresolved use or a mention. Returns whether the name may also mean something that was not found. */
  private noteUnresolved(reference: Reference, named: Expression, resolution: Resolution): boolean {
    const { matches, rest } = resolution;
    const isUnresolved = rest === 'unknown' || (rest === 'absent' && !matches.length);
    if (reference.binding === 'registered' || reference.binding === 'optional') return isUnresolved;
    if (isUnresolved && isReference(named)) this.edges.addUnresolved(reference, named.name, named.kind === 'member');
    else if (
      named.kind === 'member' &&
      isOutsideName(resolution, named.name) &&
      this.mayBeOurs(named.object, reference)
    )
      this.edges.addMention(reference, named.name, 'outsideValue', reference.role === 'call');
    return isUnresolved;
  }

  /**
   * Whether a receiver may be a workspace object that a library was given elsewhere. A module, or a standard string or
   * list, cannot be.
   */
  private mayBeOurs(receiver: Expression, { role }: Reference): boolean {
    if (role !== 'call' && role !== 'value') return false;
    if (receiver.kind === 'module' || isImportedModule(receiver)) return false;
    // The subclass that `self` stands for, or a mixin beside it, may declare what the outside base seems to.
    return optionsOf(this.inference.values.of(receiver)).some(
      (type) => type.kind === 'outside' || type.kind === 'self' || (type.kind === 'instance' && !isBuiltin(type.shape)),
    );
  }

  private add(kind: EdgeKind, reference: Reference, declaration: Declaration, isLikely: boolean): void {
    const { from, at, expression } = reference;
    for (const target of targetsOf(declaration, this.inference))
      this.edges.add(kind, from, target, at, {
        isLikely,
        isStatic: bypassesOverrides(expression, this.inference),
        isHanded: this.handovers.covers(reference, declaration),
        isInCallback: reference.callback !== undefined && from.kind !== 'test',
        isTypeQuery: this.isTypeQuery(reference),
        isBehindType: this.inference.traits.hasTypeQueries && isBehindType(reference),
        inherited: undefined,
      });
  }
}

/** Whether the expression names exactly the member that runs, as `super.save()` does, so no override applies. */
export function bypassesOverrides(expression: Expression, inference: Inference): boolean {
  const named = expression.kind === 'call' ? expression.callee : expression;
  if (named.kind !== 'member' || named.object.kind === 'module') return false;
  if (named.object.kind === 'super') return true;
  if (!inference.rules.inheritance.namingClassSkipsOverrides) return false;
  if (named.object.kind === 'special') {
    // An operator may say that a name stands for a class, as `::` does.
    const [name] = inference.rules.types.standsFor?.(named.object.operator, named.object.operands) ?? [];
    return !!name && inference.values.of(named.object).kind === 'class';
  }
  if (!isReference(named.object)) return false;
  return inference.names.resolve(named.object, Flag.Value).matches[0]?.declarations[0]?.kind === 'class';
}

function isImportedModule(expression: Expression): boolean {
  if (expression.kind !== 'name') return false;
  return expression.scope.file.scope.names.get(expression.name)?.[0]?.value?.kind === 'module';
}

/** `django` for `django.db.models`, and `@scope/name` for `@scope/name/part`. */
function packageOf(specifier: string): string {
  return /^(?:@[^/]+\/)?[^./]+/.exec(specifier)?.[0] ?? specifier;
}

function isReference(expression: Expression | undefined): expression is Expression & { kind: 'name' | 'member' } {
  return expression?.kind === 'name' || expression?.kind === 'member';
}
