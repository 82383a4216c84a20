import { SymbolFlag } from '../../../graph/model';
import { builtin, declared } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { erasureOf } from './members';
import { CONSTRUCTOR } from '../../jvm/names';

/** Members that the compiler writes. They have no symbols: an accessor shares its field's. */
export class GeneratedMembers {
  constructor(private readonly x: Extractor) {}

  /** Each component is a field and, unless one is written, an accessor. Together they are a constructor's parameters. */
  ofRecord(owner: Declaration, record: SyntaxNode): void {
    const { facts, members } = this.x;
    const body = record.child('body')?.children ?? [];
    const nodes = record.child('parameters')?.children ?? [];
    const parameters = facts.within(facts.localScope(), undefined, () => nodes.map((node) => members.parameter(node)));
    parameters.forEach(({ name, type, annotations }, index) => {
      const field = Object.assign(facts.declare('variable', name, Flag.Value | Flag.Constant), { type, annotations });
      const node = nodes[index]!;
      const symbol = facts.define(field, {
        kind: 'field',
        at: (node.child('name') ?? node).start,
        span: node,
        suffix: '~field',
        flags: SymbolFlag.Assigned | SymbolFlag.FoundByName,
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

  method(name: string, flags: number, type: Expression | undefined, parameters: Declaration[]): Declaration {
    const method = this.x.facts.declare('function', name, Flag.Method | flags);
    method.type = type;
    method.signature = { parameters, returns: undefined, guard: undefined };
    return method;
  }

  parameter(type: Expression | undefined): Declaration {
    return Object.assign(this.x.facts.declare('parameter', '', 0), { type });
  }
}
