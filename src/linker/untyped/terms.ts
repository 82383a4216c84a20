// From an expression to its term (graph/value-terms.ts): where its value comes from.
//
// The translation follows the syntax wherever code of the workspace decides the value, since only the join knows what is
// passed to a parameter or which subclass supplies a member. Where a type is written, or outside code makes the value,
// the term is what inference says.
import { append } from '../../common/collections';
import { Flag, type Call, type Declaration, type Expression, type Member, type Name } from '../../facts/facts';
import { isPlainString } from '../../facts/literals';
import { returnedParameters } from '../../facts/returned-parameters';
import { declarationsIn } from '../../facts/scopes';
import type { SymbolId } from '../../graph/model';
import { ANY_ELEMENT, ANY_ENTRY, isMemberTerm, type Holder, type Slot, type Term } from '../../graph/value-terms';
import { nodeOf } from '../edges/edge-list';
import { assignArguments, writtenParameters } from '../inference/arguments';
import type { Inference } from '../inference/inference';
import { declarationsOf } from '../inference/names';
import { valuesAfterCalls } from '../inference/reassigned-fields';
import { isBuiltin, isMethod, sameType, type Type } from '../inference/types';
import { Entry } from '../tracking/outline';
import { alternativesOf, anyOf, converted, put, roomAfter, take, type MaybeTerm } from './build';
import type { Conversion, UntypedRules } from './rules';

/** A value whose term would have more parts is not followed. */
const MAX_PARTS = 60;
const MAX_DEPTH = 40;
const MAX_TYPE_DEPTH = 3;
const KEY = /^[\w.:/-]{1,64}$/;

export class Terms {
  private readonly known = new Map<Expression | Declaration, MaybeTerm>();
  /** By the first declaration of a local variable, what calls such as `append` add to it. */
  private readonly additions = new Map<Declaration, (() => MaybeTerm)[]>();
  private depth = 0;
  /** The paths of the files whose symbols have been named. */
  readonly namedFiles = new Set<string>();

  constructor(
    private readonly inference: Inference,
    private readonly rules: UntypedRules,
  ) {}

  /** To be called before any term is asked for. */
  addToLocal(variable: Declaration, addition: () => MaybeTerm): void {
    append(this.additions, variable, addition);
  }

  of(expression: Expression | undefined): MaybeTerm {
    return expression && this.once(expression, () => this.translate(expression));
  }

  /** The member itself, whatever has just been assigned to it. */
  ofMember({ object, name }: Member): MaybeTerm {
    if (object.kind === 'super') {
      const owner = object.after ? undefined : this.idOfClass(object.owner);
      return owner === undefined ? undefined : ['super', owner, name];
    }
    // The flows of code keep no instances, and yet have to find the methods of a registry in a module's variable.
    const held = this.of(object);
    const made = held?.[0] === 'variable' ? this.inferred(object) : undefined;
    const receiver = made?.[0] === 'instance' ? made : held;
    return receiver && receiver[0] !== 'text' ? ['member', receiver, name] : undefined;
  }

  ofCallee({ callee }: Call): MaybeTerm {
    if (callee.kind !== 'super') return this.of(callee);
    const owner = this.idOfClass(callee.owner);
    return owner === undefined ? undefined : ['super', owner, this.inference.rules.vocabulary.constructors[0]!];
  }

  /** What a variable or field is declared with, or what a function returns. */
  heldBy(declaration: Declaration): MaybeTerm {
    const { type, value, signature } = declaration;
    if (type) return this.ofType(this.inference.written.in(declaration, type));
    if (!signature) return this.of(value);
    // A parameter that is returned as it came would mix the arguments of all calls. See `passedThrough`.
    const isParameter = (term: Term): boolean => term[0] === 'argument' && term[1] === declaration.symbol?.id;
    return anyOf(alternativesOf(this.of(signature.returns)).filter((term) => !isParameter(term)));
  }

  /** The slot that `collection[key]` names. */
  slotOf(key: Expression | undefined): Slot {
    return ANY_ENTRY + (keyIn(key) ?? '');
  }

  /** The function whose rest parameter of this kind the expression names, and the parameter's position. */
  restParameterIn(expression: Expression, flag: Flag): [SymbolId, number] | undefined {
    const parameter = expression.kind === 'name' ? this.declarationsNamed(expression)[0] : undefined;
    const owner = parameter && parameter.flags & flag ? parameter.scope.owner : undefined;
    return owner?.symbol && [owner.symbol.id, writtenParameters(owner, true).indexOf(parameter!)];
  }

  declarationsNamed(expression: Name | Member): readonly Declaration[] {
    return declarationsOf(this.inference.names.resolve(expression, Flag.Value).matches);
  }

  /** The class whose method has this expression as its receiver, as `self` or `this`. */
  ownerOfReceiver(expression: Expression): Declaration | undefined {
    const parameter = expression.kind === 'name' ? this.declarationsNamed(expression)[0] : undefined;
    const value = parameter && parameter.flags & Flag.Receiver ? parameter.value : expression;
    return value?.kind === 'self' ? value.owner : undefined;
  }

  isInModule({ object }: Member): boolean {
    return this.inference.values.of(object).kind === 'module';
  }

  idOfClass(declaration: Declaration): SymbolId | undefined {
    return declaration.flags & Flag.Structural ? undefined : this.idOfNode(declaration);
  }

  idOfNode(declaration: Declaration): SymbolId | undefined {
    const id = nodeOf(declaration)?.id;
    if (id !== undefined) this.namedFiles.add(declaration.scope.file.path);
    return id;
  }

  ofType(type: Type, depth = 0): MaybeTerm {
    if (depth > MAX_TYPE_DEPTH) return undefined;
    switch (type.kind) {
      case 'union':
      case 'intersection':
        return anyOf(type.options.map((option) => this.ofType(option, depth)));
      case 'self':
        return this.ofType(type.instance, depth);
      case 'outside': {
        // A library's rules may say that a value has the members of our classes, or yields instances of one, as a query does.
        const { mixes = [], subject } = type.described ?? {};
        const elements = subject && put(this.ofType(subject, depth + 1), ANY_ELEMENT);
        return anyOf([elements, ...mixes.map((mix) => this.ofType(mix, depth + 1))]);
      }
      case 'class': {
        const instance = this.ofType(type.instance, depth);
        return instance?.[0] === 'instance' ? ['class', instance[1], true] : undefined;
      }
      case 'tuple':
        return anyOf(type.items.map((item, position) => put(this.ofType(item, depth + 1), String(position))));
      case 'instance': {
        const id = this.idOfClass(type.shape);
        if (id !== undefined) return ['instance', id, true];
        if (!type.args.size || !isBuiltin(type.shape)) return undefined;
        const { values, rules } = this.inference;
        const [element, entry] = [values.elementOf(type), values.protocol(type, rules.vocabulary.index)];
        const isDictionary = entry !== undefined && !sameType(entry, element);
        return put(this.ofType(isDictionary ? entry : element, depth + 1), isDictionary ? ANY_ENTRY : ANY_ELEMENT);
      }
      default:
        return undefined;
    }
  }

  /** A value that is defined by itself, as in a loop, adds nothing the second time round. */
  private once(key: Expression | Declaration, compute: () => MaybeTerm): MaybeTerm {
    const { known } = this;
    if (known.has(key) || this.depth >= MAX_DEPTH) return known.get(key);
    known.set(key, undefined);
    this.depth++;
    const term = compute();
    this.depth--;
    if (!term || roomAfter(term, MAX_PARTS) < 0) return undefined;
    known.set(key, term);
    return term;
  }

  private translate(expression: Expression): MaybeTerm {
    switch (expression.kind) {
      case 'name':
        return this.ofName(expression);
      case 'member':
        return expression.narrowed ? this.of(expression.narrowed) : this.ofRead(expression);
      case 'call':
        return this.ofCall(expression);
      case 'self': {
        const { owner, isStatic } = expression;
        const id = this.idOfClass(owner);
        return id === undefined ? undefined : [isStatic ? 'class' : 'instance', id, true];
      }
      case 'declared':
        return this.ofDeclaration(expression.declaration);
      case 'refined': {
        const { test, holds, of } = expression;
        if (test.kind === 'assigned') return this.of(test.value);
        if (test.kind === 'stale')
          return anyOf(valuesAfterCalls(of, test, this.inference).map((each) => this.of(each)));
        // After a test for an outside class, such as a list, the value still holds what it held.
        return (test.kind === 'instance' && holds ? this.inferred(expression) : undefined) ?? this.of(of);
      }
      case 'union':
        return anyOf(expression.options.map((option) => this.of(option)));
      case 'string': {
        const text = keyIn(expression);
        return text === undefined ? undefined : ['text', text];
      }
      case 'list':
        return put(anyOf(expression.items.map((item) => this.ofStored(item))), ANY_ELEMENT);
      case 'tuple':
        return anyOf(expression.items.map((item, position) => put(this.ofStored(item), String(position))));
      case 'record':
        return anyOf(expression.entries.map(({ key, value }) => put(this.ofStored(value), this.slotOf(key))));
      case 'builtin': {
        // As a value, this is a collection that is made on the spot. Only a dictionary has two arguments.
        const { args } = expression;
        return put(this.of(args.at(-1)), args.length > 1 ? ANY_ENTRY : ANY_ELEMENT);
      }
      case 'index':
        return (
          this.ofKeyword(expression.object, expression.key) ??
          this.taken(expression, expression.object, this.slotOf(expression.key))
        );
      case 'item':
        return this.taken(
          expression,
          expression.of,
          expression.position < 0 ? ANY_ELEMENT : String(expression.position),
        );
      case 'element':
        return this.taken(expression, expression.of, ANY_ELEMENT);
      case 'await':
        return anyOf([this.of(expression.of), take(this.of(expression.of), ANY_ELEMENT)]);
      case 'special':
        return this.ofOperator(expression);
      case 'typed':
        return this.inferred(expression);
      default:
        return undefined;
    }
  }

  /** Most entries of long tables are strings, which are skipped before anything is made for them. */
  private ofStored(expression: Expression): MaybeTerm {
    return expression.kind === 'string' ? undefined : this.of(expression);
  }

  private inferred(expression: Expression): MaybeTerm {
    return this.ofType(this.inference.values.of(expression));
  }

  /** A class of the workspace may be a collection through an outside base, whose elements only inference knows. */
  private taken(whole: Expression, collection: Expression, slot: Slot): MaybeTerm {
    const term = this.of(collection);
    if (!term || !alternativesOf(term).some(([kind]) => kind === 'instance')) return take(term, slot);
    return anyOf([take(term, slot), this.inferred(whole)]);
  }

  private ofName(name: Name): MaybeTerm {
    const declarations = this.declarationsNamed(name);
    const own = name.narrowed ? this.of(name.narrowed) : anyOf(declarations.map((each) => this.ofDeclaration(each)));
    const additions = declarations[0] && this.additions.get(declarations[0]);
    return additions ? anyOf([own, ...additions.map((addition) => addition())]) : own;
  }

  private ofRead(member: Member): MaybeTerm {
    const declarations = this.declarationsNamed(member);
    if (this.isInModule(member)) return anyOf(declarations.map((each) => this.ofDeclaration(each)));
    const term = this.ofMember(member);
    if (term && declarations.some((each) => each.kind !== 'variable' && nodeOf(each))) return term;
    const isFunction = declarations.length > 0 && declarations.every(isMethod);
    if (isFunction) return term ?? anyOf(declarations.map((each) => this.ofDeclaration(each)));
    // A framework's rule may know more of a field than its initializer shows.
    return term && declarations.some(({ flags }) => flags & Flag.Assigned)
      ? term
      : anyOf([term, this.inferredBeside(member, declarations)]);
  }

  /** What inference says of a member, unless that is only what the join will read from the member's own rows. */
  private inferredBeside(member: Member, declarations: readonly Declaration[]): MaybeTerm {
    const isPlainField =
      declarations.length > 0 && declarations.every((each) => nodeOf(each) && each.value?.kind !== 'call');
    return isPlainField && this.ofMember(member) ? undefined : this.inferred(member);
  }

  private ofDeclaration(declaration: Declaration): MaybeTerm {
    return this.once(declaration, () => {
      const { kind, flags, members, scope } = declaration;
      if (isBuiltin(declaration)) return undefined;
      if (flags & Flag.Structural) return this.ofObjectLiteral(declaration);
      const id = this.idOfNode(declaration);
      if (kind === 'class' || (kind === 'function' && members && flags & Flag.Constructor))
        return id === undefined ? undefined : ['class', id, false];
      if (kind === 'function') return id === undefined ? undefined : ['function', id];
      if (kind === 'parameter') return this.ofParameter(declaration);
      if (kind !== 'variable') return undefined;
      if (id !== undefined) return ['variable', id];
      return scope.file === this.inference.file ? this.heldBy(declaration) : undefined;
    });
  }

  private ofObjectLiteral({ members }: Declaration): MaybeTerm {
    if (members?.file !== this.inference.file) return undefined;
    const properties = declarationsIn(members).map((each) =>
      put(each.kind === 'alias' ? this.of(each.value) : this.ofDeclaration(each), `.${each.name}`),
    );
    return anyOf([...properties, ...(members.wildcards ?? []).map((spread) => this.of(spread))]);
  }

  private ofParameter(parameter: Declaration): MaybeTerm {
    const { flags, name, scope, type, value } = parameter;
    const { owner } = scope;
    if (flags & Flag.Receiver) return this.of(value);
    const written = type && this.heldBy(parameter);
    if (written || !owner || flags & (Flag.Rest | Flag.KeywordRest)) return written;
    const position = writtenParameters(owner, true).indexOf(parameter);
    if (!owner.symbol) return position === 0 ? this.visitedBy(owner) : undefined;
    const keyword = flags & Flag.PositionalOnly ? '' : name;
    return anyOf([['argument', owner.symbol.id, flags & Flag.KeywordOnly ? -1 : position, keyword], this.of(value)]);
  }

  /** The elements that `items.forEach(callback)` passes to an anonymous callback. */
  private visitedBy({ context }: Declaration): MaybeTerm {
    const callee = context?.kind === 'argument' ? context.call.callee : undefined;
    if (callee?.kind !== 'member' || !this.rules.visitors.has(callee.name)) return undefined;
    return take(this.of(callee.object), ANY_ENTRY);
  }

  /** `kwargs["page"]` is the argument with that keyword. */
  private ofKeyword(collection: Expression, key: Expression | undefined): MaybeTerm {
    const keyword = keyIn(key);
    const rest = keyword === undefined ? undefined : this.restParameterIn(collection, Flag.KeywordRest);
    return rest && ['argument', rest[0], -1, keyword!];
  }

  private ofCall(call: Call): MaybeTerm {
    const { callee, args } = call;
    const declarations = declarationsOf(this.inference.calls.resolveCallee(call).matches);
    const isOurs = declarations.some((each) => !isBuiltin(each));
    const target = this.ofCallee(call);
    if (!target) return isOurs ? this.inferred(call) : (this.ofStandardCall(call) ?? this.inferred(call));
    if (target[0] === 'class') return ['instance', target[1], target[2]];

    const operation = !isOurs && callee.kind === 'member' ? this.rules.readers.get(callee.name) : undefined;
    if (operation && isMemberTerm(target)) {
      const fallback = operation === 'entry' ? this.of(args[1]) : undefined;
      const read: Term = ['collectionResult', target, operation, this.slotOf(args[0])];
      return anyOf([read, fallback, declarations.length ? undefined : this.inferred(call)]);
    }
    const [key, holder] = [this.keyOf(call), this.holderOf(call)];
    const result: Term = holder
      ? ['result', target, key ?? null, holder]
      : key
        ? ['result', target, key]
        : ['result', target];
    return anyOf([result, isOurs ? this.passedThrough(call, declarations) : this.inferred(call)]);
  }

  /** The arguments that the function which a call names gives back as they came. */
  private passedThrough(call: Call, [callee]: readonly Declaration[]): MaybeTerm {
    if (!callee?.signature || !call.args.length) return undefined;
    this.inference.project.read(callee.scope.file, Entry.returnedParameters(callee.name));
    const returned = returnedParameters(callee);
    if (!returned.length) return undefined;
    const { parameters } = assignArguments(writtenParameters(callee, true), call);
    return anyOf(
      parameters.map((parameter, index) => (returned.includes(parameter!) ? this.of(call.args[index]) : undefined)),
    );
  }

  /** What a call does, if its callee is a standard function that gives back what it is given. */
  conversionBy({ callee }: Call): Conversion | undefined {
    const { functions } = this.rules;
    if (callee.kind !== 'member') return callee.kind === 'name' ? functions.get(callee.name) : undefined;
    const owner = callee.object.kind === 'name' ? callee.object.name : '';
    return (
      functions.get(`${owner}.${callee.name}`) ?? (this.isInModule(callee) ? functions.get(callee.name) : undefined)
    );
  }

  private ofStandardCall(call: Call): MaybeTerm {
    const { callee, args, labels } = call;
    if (callee.kind === 'member' && this.rules.readers.get(callee.name) === 'entry')
      return anyOf([this.ofKeyword(callee.object, args[0]), this.of(args[1])]);
    const conversion = this.conversionBy(call);
    if (!conversion) return undefined;
    const positional = args.filter((_, index) => !labels?.[index]).map((arg) => this.of(arg));
    const entries = args.map((arg, index) => {
      const label = conversion === 'dictionary' ? labels?.[index] : undefined;
      return !label ? undefined : label === '**' ? this.of(arg) : put(this.of(arg), ANY_ENTRY + label);
    });
    return anyOf([converted(conversion, positional), ...entries]);
  }

  /**
   * The call's first argument, if it may be the key of a registry: a literal, a constant or a field of the receiver. A
   * parameter is none, since its text may come from anywhere.
   */
  keyOf({ args: [first], labels }: Call): MaybeTerm {
    if (!first || labels?.[0]) return undefined;
    if (first.kind === 'member' && this.ownerOfReceiver(first.object)) return this.of(first);
    if (first.kind === 'string') return this.of(first);
    const constant =
      first.kind === 'name' || (first.kind === 'member' && this.isInModule(first))
        ? this.declarationsNamed(first)[0]
        : undefined;
    return constant?.symbol && constant.kind === 'variable' ? this.of(first) : undefined;
  }

  /** The variable whose method is called, if it may be one of several registries of the same class. */
  holderOf({ callee }: Call): Holder | undefined {
    const variable = callee.kind === 'member' ? this.of(callee.object) : undefined;
    if (variable?.[0] !== 'variable') return undefined;
    const { hierarchy, values } = this.inference;
    const type = values.of((callee as Member).object);
    const order = type.kind === 'instance' ? hierarchy.orderOf(type.shape) : [];
    const topmost = order.flatMap((each) => (each.kind === 'instance' && this.idOfClass(each.shape)) || []).at(-1);
    return topmost && `${topmost}\n${variable[1]}`;
  }

  private ofOperator(expression: Expression & { kind: 'special' }): MaybeTerm {
    const { operator, operands } = expression;
    if (operator === this.rules.classOperator) {
      const instance = this.of(operands[0]);
      return instance && ['classOf', instance];
    }
    if (operator === this.rules.prefixOperator) {
      const [object, prefix] = [this.of(operands[0]), keyIn(operands[1])];
      return object && prefix ? ['prefixed', object, prefix] : undefined;
    }
    if (this.rules.mergingOperators.has(operator)) return anyOf(operands.map((operand) => this.ofStored(operand)));
    return this.inferred(expression);
  }
}

/** The text of a string that is short and plain enough to be a key. */
export function keyIn(expression: Expression | undefined): string | undefined {
  if (!expression) return undefined;
  const text = expression.kind === 'text' || isPlainString(expression) ? expression.text : undefined;
  return text !== undefined && KEY.test(text) ? text : undefined;
}
