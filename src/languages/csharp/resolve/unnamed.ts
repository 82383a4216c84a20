// Uses that the source does not spell: the extension methods behind the language's constructs, and xUnit's collections.
import type { FactsBuilder } from '../../../facts/builder';
import { applied, member, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { ABSENT, found, matchOf, type Resolution } from '../../../linker/inference/resolution';
import type { SyntaxNode } from '../../../syntax/node';
import { stringOf } from '../names';
import { visibleFrom } from '../manifests/projects';

/** These start the names of members that no identifier spells. */
export const EXTENSION = '(extension)';
export const COLLECTION_NAMED = '(collection)';
const PROVIDES_COLLECTIONS = 'cs collections';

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
  facts.file.provides.push(PROVIDES_COLLECTIONS);
}

/** Constants are not evaluated, so where no definition is spelled alike, any that may be equal counts. */
export function collectionsNamed(key: string, { project, names, file }: Inference): Resolution {
  const all = visibleFrom(project.providerPaths(PROVIDES_COLLECTIONS), file.path, project).flatMap((path) => {
    const exports = project.facts(path)?.exports;
    return exports ? names.declared(exports, COLLECTION_NAMED) : [];
  });
  const keys = all.map(({ value }) => (value?.kind === 'text' ? value.text : ''));
  const alike = all.filter((_, index) => keys[index] === key);
  if (alike.length) return found(matchOf(alike));
  const possible = all.filter((_, index) => !key.startsWith('"') || !keys[index]!.startsWith('"'));
  return possible.length ? { matches: [matchOf(possible)], rest: 'unknown' } : ABSENT;
}
