import { SymbolFlag } from '../../../graph/model';
import { Flag, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { annotate } from './annotations';
import type { Extractor } from './extractor';
import { associated, Key } from '../keys';
import { lastNameOf, nameOf, type Item } from './syntax';

/** Traits and `impl` blocks. */
export class Traits {
  constructor(private readonly x: Extractor) {}

  trait(item: Item): void {
    const { x } = this;
    const { facts } = x;
    const { node } = item;
    const [name, body] = [node.child('name'), node.child('body')];
    if (!name) return;
    const trait = x.declareItem('class', nameOf(name), Flag.Type | Flag.Interface, node);
    const shown = { start: node.start, end: body?.start ?? node.end };
    const symbol = x.define(trait, { kind: 'interface', at: name.start, span: item, bodyStart: body?.start, shown });
    annotate(x, trait, item);
    const members = facts.membersOf(trait);
    const selfType: Expression = { kind: 'self', owner: trait, isStatic: false };
    facts.within(facts.localScope(), symbol, () =>
      x.inFrame({ selfType }, () => {
        trait.typeParameters = x.types.parameters(node);
        const onSelf = node.find('where_clause')?.children.filter((each) => each.child('left')?.text === 'Self') ?? [];
        trait.bases = [node, ...onSelf]
          .flatMap((each) => x.types.bounds(each.child('bounds'), 'extends'))
          .map((type) => ({ relation: 'extends', type }));
        x.inFrame({ holder: trait }, () => x.items.all(body?.children ?? []));
      }),
    );
    for (const [member, [first]] of members.names)
      if (first!.kind === 'function') x.announce(Key.traitWith(member), trait);
  }

  /** Declares an associated type as one more type parameter of its trait, which `Trait<Name = T>` sets. */
  associatedType({ node }: Item): void {
    const { facts, frame, types } = this.x;
    const [name, trait] = [node.child('name'), frame.holder];
    if (!name || !trait) return;
    const parameter = facts.declare('typeParameter', associated(name.text), Flag.Type, trait.members);
    types.bound(parameter, node.child('bounds'));
    trait.typeParameters = [...(trait.typeParameters ?? []), parameter];
  }

  /** The block's `type` is the type that it is for, and its base the trait. */
  impl(item: Item): void {
    const { x } = this;
    const { facts } = x;
    const { node } = item;
    const [written, trait, body] = [node.child('type'), node.child('trait'), node.child('body')];
    if (!written || node.has('!')) return;
    const subject = subjectOf(written);
    const key = Key.implFor(this.originalName(subject));
    const block = facts.declare('class', key, Flag.Type, facts.file.scope);
    annotate(x, block, item);
    facts.membersOf(block);
    x.announce(key, block);
    if (trait) x.announce(Key.implOf(this.originalName(trait)), block);

    facts.within(facts.localScope(), this.symbolFor(item, subject), () => {
      const selfType: Expression = { kind: 'typeOf', value: { kind: 'unknown' } };
      // Bounds may mention `Self` before the type can be read.
      block.typeParameters = x.inFrame({ selfType }, () => x.types.parameters(node));
      block.type = x.types.of(written);
      selfType.value = { kind: 'typed', type: block.type };
      x.inFrame({ selfType: block.type }, () => {
        block.bases = trait ? [{ relation: 'implements', type: x.types.of(trait, 'implements') }] : [];
        x.inFrame({ holder: block, trait }, () => x.items.all(body?.children ?? []));
      });
    });
    // An attribute on the block, such as `#[pymethods]`, offers all its functions.
    const isOffered = block.annotations?.some(({ isForTools }) => !isForTools);
    for (const { symbol } of isOffered ? declarationsIn(block.members!) : [])
      if (symbol) symbol.flags |= SymbolFlag.Annotated;
  }

  /**
   * An `impl` block is a part of its type's symbol. If the type is declared elsewhere, its blocks here share a new
   * symbol.
   */
  private symbolFor(item: Item, subject: SyntaxNode): SymbolFacts {
    const { x } = this;
    const { facts } = x;
    const { node, start, end } = item;
    const last = lastNameOf(subject);
    const name = last.parts.length ? codeOf(last).replace(/\s+/g, '') : nameOf(last);
    const isPlain = !codeOf(subject).split('<')[0]!.includes('::');
    const own = isPlain
      ? facts.scope.names.get(name)?.find(({ symbol, flags }) => symbol && flags & Flag.Type)
      : undefined;
    const known = own?.symbol ?? facts.scope.names.get(`symbol:${name}`)?.[0]?.symbol;
    if (known) {
      known.spans.push({ start, bodyStart: start, end });
      known.spans.sort((a, b) => a.start - b.start);
      return known;
    }
    const bodyStart = node.child('body')?.start ?? end;
    const shown = { start: node.start, end: bodyStart };
    const holder = facts.declare('variable', `symbol:${name}`, 0);
    const symbol = x.define(holder, { kind: 'class', name, at: last.start, span: item, bodyStart, shown });
    // A search for the type's name must find the type alone.
    symbol.name = `impl ${name}`;
    return symbol;
  }

  /** The name under which a type was declared, as far as this file tells. */
  private originalName(node: SyntaxNode): string {
    if (node.type === 'array_type') return 'Slice';
    if (node.type === 'pointer_type') return 'Pointer';
    if (node.type === 'tuple_type' || node.type === 'unit_type') return 'Tuple';
    const name = nameOf(lastNameOf(node));
    const other: Declaration | undefined = this.x.facts.scope.names.get(name)?.[0];
    const meaning = other?.kind === 'alias' ? other.value : other?.kind === 'typeAlias' ? other.type : undefined;
    const named = meaning?.kind === 'applied' ? meaning.base : meaning;
    const isRenamed = !node.type.startsWith('scoped_') && (named?.kind === 'member' || named?.kind === 'name');
    return isRenamed ? named.name : name;
  }
}

/** The type without references and `dyn`. */
function subjectOf(node: SyntaxNode): SyntaxNode {
  const isWrapper = node.type === 'bounded_type' || (node.type === 'tuple_type' && !node.has(','));
  const inner = isWrapper
    ? node.children[0]
    : node.type === 'reference_type'
      ? node.child('type')
      : node.type === 'dynamic_type'
        ? node.child('trait')
        : undefined;
  return inner ? subjectOf(inner) : node;
}
