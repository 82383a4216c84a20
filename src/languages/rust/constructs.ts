import type { SyntaxNode } from '../../syntax/node';
import type { ConstructReader, Constructs } from '../../facts/constructs/constructs';
import { countUp, lastNameOf, wordOf, wordsIn } from '../../facts/constructs/syntax';

/** A variant that holds one of these has no values, so a match needs no arm for it. */
const UNINHABITED = /\b(Infallible|Never|Void)\b|[(,:]\s*!/;

export const constructs: ConstructReader = {
  directives: doctestsIn,
  nodes: {
    enum_item(node, { enumerations }) {
      const variants = node
        .child('body')
        ?.children.filter((each) => each.type === 'enum_variant' && each.child('name'));
      if (!variants) return;
      // Only an enum without fields can be cast to a number, unless it states its representation.
      const hasNumbers = variants.every((each) => !each.child('body')) || hasAttribute(node, 'repr');
      const members = countUp(variants.map((each) => ({ name: each.child('name')!, value: each.child('value') })));
      members.forEach((member, index) => {
        const variant = variants[index]!;
        if (!hasNumbers) member.impliedValue = undefined;
        member.isOptional = hasAttribute(variant, 'cfg') || UNINHABITED.test(variant.child('body')?.text ?? '');
      });
      enumerations.push({ at: node.child('name')?.start, members });
    },
    match_expression(node, { matches }) {
      const arms = node.child('body')?.children ?? [];
      const patterns = arms.map((arm) => arm.child('pattern')?.parts.find(({ isExtra }) => !isExtra));
      const variants = patterns.flatMap(variantsIn);
      const mustBeComplete = variants.every((each) => each !== undefined);
      const labels = mustBeComplete ? variants.map(wordOf) : wordsIn(patterns.flatMap((each) => each ?? []));
      matches.push({ at: node.start, keyword: 'match', labels, mustBeComplete });
    },
    struct_item: readStruct,
    enum_variant: readStruct,
    struct_expression(node, { literals }) {
      const [name, body] = [lastNameOf(node.child('name')), node.child('body')];
      if (!name || !body || body.has('base_field_initializer')) return;
      const fields = body.children.map((each) => (each.child('field') ?? each.children.at(-1) ?? each).text);
      literals.push({ at: node.start, typeAt: name.start, noun: 'literal', fields: fields.map(withoutRawPrefix) });
    },
    struct_pattern(node, { literals }) {
      const name = lastNameOf(node.child('type'));
      if (!name || node.has('remaining_field_pattern')) return;
      const fields = node.children.flatMap((each) => (each.type === 'field_pattern' && each.child('name')?.text) || []);
      literals.push({ at: node.start, typeAt: name.start, noun: 'pattern', fields: fields.map(withoutRawPrefix) });
    },
    tuple_struct_pattern(node, { literals }) {
      const name = lastNameOf(node.child('type'));
      const items = node.parts.filter((part) => !part.field && !part.isExtra && (part.isNamed || part.type === '_'));
      if (name && !items.some(({ text }) => text.endsWith('..')))
        literals.push({ at: node.start, typeAt: name.start, noun: 'pattern', fields: items.length });
    },
  },
};

function readStruct(node: SyntaxNode, { structs }: Constructs): void {
  const [name, body] = [node.child('name'), node.child('body')];
  if (!name) return;
  if (body?.type === 'ordered_field_declaration_list') {
    const size = /\bcfg\b/.test(body.text) ? undefined : body.all('type').length;
    structs.push({ at: name.start, required: [], size });
    return;
  }
  const fields = body?.children.filter((each) => each.type === 'field_declaration' && !hasAttribute(each, 'cfg')) ?? [];
  structs.push({ at: name.start, required: fields.map((each) => withoutRawPrefix(each.child('name')?.text ?? '')) });
}

/** The name that each alternative of a pattern starts with. Undefined stands for an alternative of any other form. */
function variantsIn(pattern: SyntaxNode | undefined): (SyntaxNode | undefined)[] {
  switch (pattern?.type) {
    case 'or_pattern':
      return pattern.parts.filter(({ type, isExtra }) => type !== '|' && !isExtra).flatMap(variantsIn);
    case 'reference_pattern':
    case 'captured_pattern':
      return variantsIn(pattern.parts.at(-1));
    case 'tuple_struct_pattern':
    case 'struct_pattern':
      return [lastNameOf(pattern.child('type'))];
    case 'identifier':
    case 'scoped_identifier':
      return [lastNameOf(pattern)];
    default:
      return [undefined];
  }
}

/** The grammar puts attributes before their item, not in it. */
function hasAttribute(item: SyntaxNode, name: string): boolean {
  const siblings = item.parent!.children;
  for (let i = siblings.indexOf(item) - 1; siblings[i]?.type === 'attribute_item'; i--) {
    if (wordsIn([siblings[i]!]).some((word) => word.name === name)) return true;
  }
  return false;
}

function withoutRawPrefix(name: string): string {
  return name.replace(/^r#/, '');
}

/** The doc comments that make up the examples which `cargo test` runs. */
function doctestsIn(comments: readonly SyntaxNode[]): { ofFile: SyntaxNode[]; ofSymbol: SyntaxNode[] } {
  let fence: 'example' | 'other' | undefined;
  const lines = comments.filter(({ text }) => {
    if (/^\/\*[*!]/.test(text)) return text.includes('```');
    if (!/^\/\/[/!]/.test(text)) return false;
    const [, label] = /^...\s*```+(.*)/.exec(text) ?? [];
    if (label === undefined) return fence === 'example';
    const isExample = /^(\s|,|rust|no_run|should_panic|compile_fail|edition\d+)*$/.test(label);
    fence = fence ? undefined : isExample ? 'example' : 'other';
    return fence === 'example';
  });
  return { ofFile: lines.filter(({ text }) => text[2] === '!'), ofSymbol: lines.filter(({ text }) => text[2] !== '!') };
}
