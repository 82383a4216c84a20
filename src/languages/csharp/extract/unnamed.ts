// Uses that the source does not spell: constructors of type arguments, extension methods behind the language's constructs,
// and xUnit's collections.
import type { FactsBuilder } from '../../../facts/builder';
import { applied, call, member, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Expression } from '../../../facts/facts';
import { scopeDeclaring } from '../../../facts/scopes';
import type { SyntaxNode } from '../../../syntax/node';
import { COLLECTION_NAMED, CONSTRUCTOR, EXTENSION, Provided } from '../names';
import { stringOf } from './syntax';

/** Records that each type argument of `generic`, a call or a type, may be constructed. The linker decides if it is. */
export function referToConstructors(
  facts: FactsBuilder,
  generic: Expression,
  name: SyntaxNode,
  args: readonly Expression[] | undefined,
): void {
  args?.forEach((type, index) => {
    if (type.kind !== 'name' && type.kind !== 'member' && type.kind !== 'applied') return;
    const { start } = name.find('type_argument_list')!.children[index]!;
    facts.refer(
      'call',
      call(special('constructed', type, generic, { kind: 'text', text: `${index}` }), 'implied'),
      start,
    );
    // The reference is wrapped as a generic name, so that it gives no gap if it binds to nothing.
    if (generic.kind === 'call')
      facts.refer('value', applied(member(special('handed', type, generic), CONSTRUCTOR), [UNKNOWN_VALUE]), start);
  });
}

/** Whether this names a method's type parameter that a caller need not write, because an argument gives it. */
export function isInferredTypeParameter(type: Expression): boolean {
  if (type.kind !== 'name') return false;
  const { typeParameters, signature } = scopeDeclaring(type)?.owner ?? {};
  if (!signature || !typeParameters?.some(({ name }) => name === type.name)) return false;
  return typeParameters.every(({ name }) => signature.parameters.some((each) => mentions(each.type, name)));
}

function mentions(type: Expression | undefined, name: string): boolean {
  if (type?.kind === 'name') return type.name === name;
  const parts = type?.kind === 'special' ? type.operands : type && 'args' in type ? type.args : [];
  return parts.some((part) => mentions(part, name));
}

/** Records a reference that gives an edge if it resolves, and no gap if it does not. */
function referIfDeclared(facts: FactsBuilder, object: Expression, name: string, at: number): void {
  facts.refer('value', applied(member(object, name), [UNKNOWN_VALUE]), at);
}

/** `foreach`, `await` and their like take an extension method where the value has no method of that name. */
export function referToExtension(facts: FactsBuilder, receiver: Expression, name: string, at: number): void {
  referIfDeclared(facts, receiver, EXTENSION + name, at);
}

/** A collection's name in quotes or, if a constant gives it, that constant's name. */
function keyOf(value: SyntaxNode): string {
  return value.type.endsWith('string_literal') ? `"${stringOf(value)}"` : (value.child('name') ?? value).text;
}

/** `[Collection("db")]` uses the class that bears `[CollectionDefinition("db")]`, and through it the fixtures. */
export function noteCollection(facts: FactsBuilder, attribute: string, [name]: readonly SyntaxNode[]): void {
  if (!name || name.type === 'typeof_expression') return;
  if (attribute === 'Collection') referIfDeclared(facts, NO_VALUE, COLLECTION_NAMED + keyOf(name), name.start);
  if (attribute !== 'CollectionDefinition') return;
  const definition = facts.declare('variable', COLLECTION_NAMED, Flag.Value, facts.file.exports);
  definition.symbol = facts.owner;
  definition.value = { kind: 'text', text: keyOf(name) };
  facts.file.provides.push(Provided.collections);
}
