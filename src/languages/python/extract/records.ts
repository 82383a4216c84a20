import type { FactsBuilder } from '../../../facts/builder';
import { Flag, type Declaration } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { ITEMS } from '../names';
import { annotationName, keywordOf, lastName } from './syntax';

/** Declares the `__init__` that `@dataclass` and `NamedTuple` write from a class's annotated fields. */
export function declareRecordMembers(
  record: Declaration,
  node: SyntaxNode,
  decorators: readonly SyntaxNode[],
  facts: FactsBuilder,
): void {
  const bases = node.child('superclasses')?.children.map(lastName) ?? [];
  const decorator = decorators.find((each) => lastName(each) === 'dataclass');
  const isTuple = bases.includes('NamedTuple');
  const members = record.members!;
  if (!(decorator || isTuple) || members.names.has('__init__') || keywordOf(decorator, 'init')) return;

  const scope = facts.newScope('local', undefined, members.parent);
  let later = 0;
  const parameters = (node.child('body')?.children ?? []).flatMap(({ children: [field] }) => {
    const [name, annotation, value] = [field?.child('left'), field?.child('type'), field?.child('right')];
    if (annotationName(annotation) === 'KW_ONLY') later = Flag.KeywordOnly;
    if (
      field?.type !== 'assignment' ||
      !name ||
      !annotation ||
      /^(ClassVar|KW_ONLY)$/.test(annotationName(annotation)) ||
      keywordOf(value, 'init')
    )
      return [];
    const flags = later | (value ? Flag.Optional : 0) | (keywordOf(value, 'kw_only') ? Flag.KeywordOnly : 0);
    return Object.assign(facts.declare('parameter', name.text, flags, scope), {
      type: members.names.get(name.text)?.[0]?.type,
    });
  });
  // Bases, other decorators and conditional fields may add parameters, and then a call's arguments prove nothing.
  const isWhole =
    bases.every((base) => /^(NamedTuple|Generic|object)$/.test(base)) &&
    decorators.length < 2 &&
    !node.child('body')?.has('if_statement');
  const initializer = facts.declare(
    'function',
    '__init__',
    Flag.Value | Flag.Constructor | (isWhole ? 0 : Flag.Decorated),
    members,
  );
  initializer.signature = { parameters, returns: undefined, guard: undefined };
  if (isTuple)
    facts.declare('variable', ITEMS, Flag.Value, members).type = {
      kind: 'tuple',
      items: parameters.map(({ type }) => type ?? { kind: 'unknown' }),
    };
}
