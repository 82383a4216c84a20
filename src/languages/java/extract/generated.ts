import { SymbolFlag } from '../../../graph/model';
import { builtin, declared, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { erasureOf } from './members';
import { CONSTRUCTOR } from '../names';
import { annotationName, annotationsOn } from './types';

/** Members that the compiler or Lombok writes. They have no symbols: an accessor shares its field's. */
export class GeneratedMembers {
  private usesLombok: boolean | undefined;

  constructor(private readonly x: Extractor) {}

  /** Each component is a field and, unless one is written, an accessor. Together they are a constructor's parameters. */
  ofRecord(owner: Declaration, record: SyntaxNode): void {
    const { facts, members } = this.x;
    const body = record.child('body')?.children ?? [];
    const nodes = record.child('parameters')?.children ?? [];
    const parameters = facts.within(facts.localScope(), undefined, () => nodes.map((node) => members.parameter(node)));
    parameters.forEach(({ name, type, annotations }, index) => {
      const field = Object.assign(facts.declare('variable', name, Flag.Value), { type, annotations });
      const node = nodes[index]!;
      const symbol = facts.define(field, {
        kind: 'field',
        at: (node.child('name') ?? node).start,
        span: node,
        suffix: '~field',
        flags: SymbolFlag.Assigned,
      });
      const isWritten = body.some(
        (each) => each.child('name')?.text === name && each.child('parameters')?.children.length === 0,
      );
      if (!isWritten) this.method(name, 0, type, []).symbol = symbol;
    });
    members.recordParameters.set(owner, parameters);
    const isCanonical = (each: SyntaxNode): boolean =>
      each.type === 'compact_constructor_declaration' ||
      (each.type === 'constructor_declaration' &&
        each.child('parameters')?.children.map(erasureOf).join() === nodes.map(erasureOf).join());
    if (!body.some(isCanonical)) this.method(CONSTRUCTOR, Flag.Constructor, undefined, parameters);
  }

  ofEnum(owner: Declaration): void {
    this.method('values', Flag.Static, builtin('_Array', declared(owner)), []);
    this.method('valueOf', Flag.Static, declared(owner), [this.parameter(builtin('String'))]);
  }

  /** Declares Lombok's members. Call it after the written members, which Lombok does not replace. */
  ofLombok(owner: Declaration, node: SyntaxNode): void {
    if (!(this.usesLombok ??= this.namesLombok())) return;
    const onClass = annotationsOn(node).map(annotationName);
    const body = node.child('body');
    const members = (body?.find('enum_body_declarations') ?? body)?.children ?? [];
    const all: Declaration[] = [];
    const required: Declaration[] = [];
    for (const written of members.filter(({ type }) => type === 'field_declaration')) {
      const isFinal = written.find('modifiers')?.has('final') === true || onClass.includes('Value');
      const onField = annotationsOn(written).map(annotationName);
      for (const declarator of written.all('declarator')) {
        const name = declarator.child('name')?.text ?? '';
        const field = owner.members!.names.get(name)?.find(({ kind }) => kind === 'variable');
        if (!field) continue;
        const isStatic = (field.flags & Flag.Static) !== 0;
        // `@Value` on a field is Spring's.
        const asked = [...onField.filter((each) => each !== 'Value'), ...(isStatic ? [] : onClass)];
        this.accessors(owner, field, asked, isFinal, written.child('type')?.type === 'boolean_type');
        if (isStatic || (isFinal && declarator.child('value'))) continue;
        all.push(this.parameter(field.type));
        if (isFinal || (onField.includes('NonNull') && !declarator.child('value'))) required.push(all.at(-1)!);
      }
    }
    // Generated constructors are declared only if a written one exists, which calls of them would otherwise bind to.
    if (owner.members!.names.has(CONSTRUCTOR)) {
      const lists = { NoArgsConstructor: [], RequiredArgsConstructor: required, AllArgsConstructor: all };
      for (const [annotation, parameters] of Object.entries(lists))
        if (onClass.includes(annotation)) this.method(CONSTRUCTOR, Flag.Constructor, undefined, parameters);
    }
    // The builder's type is unknown. Its methods are named after the fields, so calls of them become the fields' gaps.
    if (onClass.includes('Builder') || onClass.includes('SuperBuilder')) {
      this.unlessWritten(owner, 'builder', Flag.Static, UNKNOWN_VALUE, []);
      this.unlessWritten(owner, 'toBuilder', 0, UNKNOWN_VALUE, []);
    }
  }

  /** Whether the file names Lombok, in an import or in an annotation's full name. */
  private namesLombok(): boolean {
    const { facts, tree } = this.x;
    const isLombok = ({ type, text }: SyntaxNode): boolean => type === 'identifier' && text === 'lombok';
    return facts.text.includes('lombok') && descendants(tree.root, isLombok).length > 0;
  }

  private accessors(
    owner: Declaration,
    field: Declaration,
    annotations: readonly string[],
    isFinal: boolean,
    isBoolean: boolean,
  ): void {
    const { name, type, symbol, flags } = field;
    const stem = isBoolean && /^is[A-Z]/.test(name) ? name.slice(2) : name.charAt(0).toUpperCase() + name.slice(1);
    const add = (prefix: string, result: Expression | undefined, parameters: Declaration[]): void => {
      const method = this.unlessWritten(owner, prefix + stem, flags & Flag.Static, result, parameters);
      if (method) method.symbol = symbol;
    };
    const has = (...names: string[]): boolean => names.some((each) => annotations.includes(each));
    if (has('Getter', 'Data', 'Value')) add(isBoolean ? 'is' : 'get', type, []);
    // `@Accessors(chain = true)` makes a setter return its object.
    if (has('Setter', 'Data') && !isFinal)
      add('set', has('Accessors') ? declared(owner) : NO_VALUE, [this.parameter(type)]);
    if (has('With')) add('with', declared(owner), [this.parameter(type)]);
  }

  private unlessWritten(
    { members }: Declaration,
    name: string,
    flags: number,
    type: Expression | undefined,
    parameters: Declaration[],
  ): Declaration | undefined {
    const isWritten = members!.names
      .get(name)
      ?.some(({ signature }) => signature?.parameters.length === parameters.length);
    return isWritten ? undefined : this.method(name, flags, type, parameters);
  }

  private method(name: string, flags: number, type: Expression | undefined, parameters: Declaration[]): Declaration {
    const method = this.x.facts.declare('function', name, Flag.Method | flags);
    method.type = type;
    method.signature = { parameters, returns: undefined, guard: undefined };
    return method;
  }

  private parameter(type: Expression | undefined): Declaration {
    return Object.assign(this.x.facts.declare('parameter', '', 0), { type });
  }
}
