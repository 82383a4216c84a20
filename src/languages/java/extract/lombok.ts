// The members that Lombok writes: accessors, constructors, builders and loggers.
//
// They have no symbols of their own. An accessor or a builder's setter shares its field's symbol, so a call of it is an
// edge to that field. `build` shares the symbol of the constructor or method that it runs, or else of the class.
import { capitalized } from '../../../common/strings';
import { builtin, declared, lastNameOf, member, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { declarationsIn } from '../../../facts/scopes';
import { SymbolFlag } from '../../../graph/model';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { CONSTRUCTOR } from '../../jvm/names';

const LOGGERS = ['Slf4j', 'XSlf4j', 'Log', 'Log4j', 'Log4j2', 'CommonsLog', 'JBossLog', 'Flogger', 'CustomLog'];

export class Lombok {
  private isUsed: boolean | undefined;

  constructor(private readonly x: Extractor) {}

  /** Call it in the class's scope and after the written members, which Lombok does not replace. */
  declareMembers(owner: Declaration): void {
    if (!(this.isUsed ??= this.isNamedInFile())) return;
    const written = declarationsIn(owner.members!);
    const fields = written.filter(({ kind }) => kind === 'variable');
    const isFinal = ({ flags }: Declaration): boolean => (flags & Flag.Constant) !== 0 || has(owner, 'Value');
    for (const field of fields) this.accessors(owner, field, isFinal(field));
    const settable = fields.filter(
      (field) => !(field.flags & Flag.Static) && !(isFinal(field) && this.hasValue(field) && !has(field, 'Default')),
    );
    const required = settable.filter((field) => isFinal(field) || (has(field, 'NonNull') && !this.hasValue(field)));
    this.constructors(owner, settable, required);

    const takesAll = ({ flags, signature }: Declaration): boolean =>
      (flags & Flag.Constructor) !== 0 && signature!.parameters.length === settable.length;
    if (has(owner, 'Builder', 'SuperBuilder')) this.builder(owner, owner, settable, written.find(takesAll));
    for (const each of written)
      if (each.signature && has(each, 'Builder')) this.builder(owner, each, each.signature.parameters, each);
    // The prelude has no such class, so the logger is an outside value.
    if (has(owner, ...LOGGERS) && !owner.members!.names.has('log'))
      this.x.facts.declare('variable', 'log', Flag.Value | Flag.Static | Flag.Private).type = builtin('_Logger');
  }

  /** Whether the file names Lombok, in an import or in an annotation's full name. */
  private isNamedInFile(): boolean {
    const { facts, tree } = this.x;
    const isLombok = ({ type, text }: SyntaxNode): boolean => type === 'identifier' && text === 'lombok';
    return facts.text.includes('lombok') && descendants(tree.root, isLombok).length > 0;
  }

  /** Whether its declaration gives it a value. A constructor's assignment does not count. */
  private hasValue(field: Declaration): boolean {
    return field.initializer !== undefined && !this.x.assignments.blankFields.has(field);
  }

  private accessors(owner: Declaration, field: Declaration, isFinal: boolean): void {
    const { type, symbol, flags } = field;
    const bearers = flags & Flag.Static ? [field] : [field, owner];
    // `@Value` on a field is Spring's.
    const asks = (...names: string[]): boolean =>
      bearers.some((each) => has(each, ...names.filter((name) => each === owner || name !== 'Value')));
    const option = (name: string): Expression | undefined =>
      optionOf(field, 'Accessors', name) ?? optionOf(owner, 'Accessors', name);
    const name = withoutPrefix(field.name, option('prefix'));
    const isBoolean = type?.kind === 'builtin' && type.name === '_boolean';
    const stem = isBoolean && /^is[A-Z]/.test(name) ? name.slice(2) : capitalized(name);
    const isFluent = isTrue(option('fluent'));
    const add = (methodName: string, result: Expression | undefined, types: (Expression | undefined)[]): void => {
      const method = this.unlessWritten(owner, methodName, flags & Flag.Static, result, types);
      if (method) method.symbol = symbol;
    };
    if (asks('Getter', 'Data', 'Value')) {
      add(isFluent ? name : (isBoolean ? 'is' : 'get') + stem, type, []);
      if (symbol) symbol.flags |= SymbolFlag.FoundByName;
    }
    // `@Accessors(chain = true)` makes a setter return its object.
    if (asks('Setter', 'Data') && !isFinal)
      add(isFluent ? name : `set${stem}`, asks('Accessors') ? declared(owner) : NO_VALUE, [type]);
    if (asks('With')) add(`with${stem}`, declared(owner), [type]);
  }

  private constructors(owner: Declaration, all: readonly Declaration[], required: readonly Declaration[]): void {
    const { generated } = this.x;
    // Generated constructors are declared only if a written one exists, which calls of them would otherwise bind to.
    const hasWritten = owner.members!.names.has(CONSTRUCTOR);
    const lists = { NoArgsConstructor: [], RequiredArgsConstructor: required, AllArgsConstructor: all };
    for (const [annotation, fields] of Object.entries({ ...lists, Data: required, Value: all })) {
      if (!has(owner, annotation)) continue;
      const parameters = fields.map(({ type }) => generated.parameter(type));
      if (hasWritten && annotation in lists) generated.method(CONSTRUCTOR, Flag.Constructor, undefined, parameters);
      const factory = textOf(optionOf(owner, annotation, annotation in lists ? 'staticName' : 'staticConstructor'));
      if (factory) generated.method(factory, Flag.Static, declared(owner), parameters).symbol = owner.symbol;
    }
  }

  /**
   * @param bearer The class, constructor or method that has the annotation.
   * @param settable The fields or parameters that the builder has a setter for.
   * @param maker The written constructor or method that `build` runs.
   */
  private builder(
    owner: Declaration,
    bearer: Declaration,
    settable: readonly Declaration[],
    maker: Declaration | undefined,
  ): void {
    const { facts } = this.x;
    const isInherited = has(bearer, 'SuperBuilder');
    const option = (name: string): string | undefined =>
      textOf(optionOf(bearer, isInherited ? 'SuperBuilder' : 'Builder', name));
    const isMethod = bearer.kind === 'function' && !(bearer.flags & Flag.Constructor);
    const built = isMethod ? bearer.type : declared(owner);
    const className =
      option('builderClassName') || `${isMethod ? capitalized(lastNameOf(built) || 'void') : owner.name}Builder`;
    const builder =
      owner.members!.names.get(className)?.find(({ kind }) => kind === 'class') ??
      facts.declare('class', className, Flag.Type | Flag.Value);
    const base = isInherited ? owner.bases?.find(({ relation }) => relation === 'extends')?.type : undefined;
    if (base && !builder.bases?.length) {
      const type = member(base.kind === 'applied' ? base.base : base, `${lastNameOf(base)}Builder`);
      builder.bases = [{ relation: 'extends', type }];
    }
    const self: Expression = { kind: 'self', owner: builder, isStatic: false };
    facts.within(facts.membersOf(builder), undefined, () => {
      for (const each of settable) {
        const field = owner.members!.names.get(each.name)?.find(({ kind }) => kind === 'variable');
        for (const [name, types] of settersOf(each, option('setterPrefix'))) {
          const setter = this.unlessWritten(builder, name, 0, self, types);
          if (setter) setter.symbol = (field ?? maker)?.symbol;
        }
      }
      const build = this.unlessWritten(builder, option('buildMethodName') ?? 'build', 0, built, []);
      if (build) build.symbol = (maker ?? owner).symbol;
    });
    const flags = isMethod ? bearer.flags & Flag.Static : Flag.Static;
    this.unlessWritten(owner, option('builderMethodName') ?? 'builder', flags, declared(builder), []);
    this.unlessWritten(owner, 'toBuilder', 0, declared(builder), []);
  }

  private unlessWritten(
    { members }: Declaration,
    name: string,
    flags: number,
    result: Expression | undefined,
    types: readonly (Expression | undefined)[],
  ): Declaration | undefined {
    const { generated } = this.x;
    if (members!.names.get(name)?.some(({ signature }) => signature?.parameters.length === types.length))
      return undefined;
    const parameters = types.map((type) => generated.parameter(type));
    return generated.method(name, flags, result, parameters);
  }
}

/** The names and parameter types of a builder's methods for one field. `@Singular` adds those for single items. */
function settersOf(field: Declaration, prefix: string | undefined): [string, (Expression | undefined)[]][] {
  const prefixed = (name: string): string => (prefix ? prefix + capitalized(name) : name);
  if (!has(field, 'Singular')) return [[prefixed(field.name), [field.type]]];
  const singular =
    textOf(optionOf(field, 'Singular', 'value')) ??
    field.name.replace(/ies$/, 'ys').replace(/(?<=ss|x|[cs]h|tus)es$|s$/, '');
  return [
    [prefixed(field.name), [field.type]],
    [prefixed(singular), field.type?.kind === 'applied' ? field.type.args : [UNKNOWN_VALUE]],
    [`clear${capitalized(field.name)}`, []],
  ];
}

/** With the prefix `m`, the accessors of `mName` are those of `name`. */
function withoutPrefix(name: string, prefixes: Expression | undefined): string {
  for (const prefix of (prefixes?.kind === 'list' ? prefixes.items : [prefixes]).map(textOf)) {
    const rest = prefix && name.startsWith(prefix) ? name.slice(prefix.length) : '';
    if (rest && (/\P{L}$/u.test(prefix!) || /^\P{Ll}/u.test(rest))) return rest.charAt(0).toLowerCase() + rest.slice(1);
  }
  return name;
}

function has({ annotations }: Declaration, ...names: string[]): boolean {
  return !!annotations?.some(({ call }) => names.includes(lastNameOf(call.callee)));
}

function optionOf({ annotations }: Declaration, annotation: string, option: string): Expression | undefined {
  const call = annotations?.find((each) => lastNameOf(each.call.callee) === annotation)?.call;
  return call?.args[call.labels?.indexOf(option) ?? -1];
}

const textOf = (value: Expression | undefined): string | undefined => (isPlainString(value) ? value.text : undefined);
const isTrue = (value: Expression | undefined): boolean => value?.kind === 'builtin' && value.truth === 'true';
