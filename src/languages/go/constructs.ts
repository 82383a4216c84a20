import { posix } from 'node:path';
import { perGraph } from '../../graph/per-graph';
import { groupBy } from '../../common/collections';
import type { SyntaxNode } from '../../syntax/node';
import type { ConstructReader, Constructs, EnumMember } from '../../facts/constructs/constructs';
import { descendantsOf, lastNameOf, tokensOf, wordOf, wordsIn } from '../../facts/constructs/syntax';

/** The files of each package, by its folder. */
const packagesOf = perGraph((graph) => {
  const paths = graph.files().flatMap(({ path, language, isTest }) => (language === 'go' && !isTest ? path : []));
  return groupBy(paths, (path) => posix.dirname(path));
});

export const constructs: ConstructReader = {
  directives(comments) {
    // An example's expected output runs from its marker to the end of the function.
    const isOutput = ({ parent, start }: SyntaxNode): boolean =>
      markers.some((marker) => marker.parent === parent && marker.start <= start);
    const markers = comments.filter(
      ({ text, parent }) => parent?.parent && /^\/[/*]\s*(unordered )?output:/i.test(text),
    );
    // The comment above `import "C"` is C source.
    const cgo = comments[0]?.parent?.children.find(({ text }) => /^import\s+"C"/.test(text));
    const above = cgo?.parent!.children.findLast(({ end }) => end <= cgo.start);
    const isPreamble = ({ start }: SyntaxNode): boolean => !!above && start >= above.end && start < cgo!.start;
    // `//go:build` and `//go:embed` are hidden from the parser, and count as unparsed text.
    const isPragma = ({ text }: SyntaxNode): boolean => /^\/\/(go:(?!generate)|export )/.test(text);
    return {
      ofFile: comments.filter(isPreamble),
      ofSymbol: comments.filter((each) => isPragma(each) || isOutput(each)),
    };
  },
  loading: {
    loadedWith: (path, graph) => packagesOf(graph).get(posix.dirname(path)) ?? [],
    hook: 'init',
  },
  nodes: {
    source_file: readConstants,
    expression_switch_statement(node, { matches }) {
      const values = node.children.flatMap(
        (clause) => (clause.type === 'expression_case' && clause.child('value')) || [],
      );
      matches.push({ at: node.start, keyword: 'switch', labels: wordsIn(values), mustBeComplete: false });
    },
    type_spec(node, { structs }) {
      const [name, type] = [node.child('name'), node.child('type')];
      if (!name || type?.type !== 'struct_type') return;
      const fields = type.find('field_declaration_list')?.children ?? [];
      // An embedded type is one field without a name.
      const size = fields.reduce((sum, field) => sum + (field.all('name').length || 1), 0);
      structs.push({ at: name.start, required: [], size });
    },
    composite_literal: (node, found) => readLiteral(node.child('type'), node.child('body'), found),
  },
};

/** Go has no enums. The constants of one named type serve as one, and so do those that count with one `iota`. */
function readConstants(file: SyntaxNode, { enumerations }: Constructs): void {
  const constants: { group: string | undefined; member: EnumMember }[] = [];
  for (const block of file.children.filter(({ type }) => type === 'const_declaration')) {
    let repeated: SyntaxNode | undefined;
    block.children.forEach((spec, iota) => {
      if (spec.child('value')) repeated = spec;
      const type = repeated?.child('type');
      spec.all('name').forEach((name, index) => {
        const value = repeated?.child('value')?.children[index];
        if (!value) return;
        const counts = [...descendantsOf(value)].some(({ text, parts }) => !parts.length && text === 'iota');
        const written = `${type ? `${tokensOf(type)} ` : ''}${tokensOf(value)}`;
        const impliedValue = counts
          ? written.replace(/\biota\b/g, String(iota))
          : spec === repeated
            ? undefined
            : written;
        const isOwnType = type && !/^(string|bool|byte|rune|u?int\d*|float\d+)$/.test(type.text);
        const group = isOwnType ? type.text : impliedValue === undefined ? undefined : `#${block.start}`;
        constants.push({ group, member: { ...wordOf(name), impliedValue } });
      });
    });
  }
  for (const [group, some] of groupBy(constants, (constant) => constant.group)) {
    if (group) enumerations.push({ members: some.map(({ member }) => member) });
  }
}

/** A literal with keys may leave any field out. One inside a slice or a map may leave its type out. */
function readLiteral(written: SyntaxNode | undefined, body: SyntaxNode | undefined, found: Constructs): void {
  const type = written?.type === 'pointer_type' ? written.children[0] : written;
  if (!type || body?.type !== 'literal_value') return;
  const inner = type.child('element') ?? type.child('value');
  if (inner) {
    for (const element of body.children) readLiteral(inner, (element.child('value') ?? element).children[0], found);
    return;
  }
  const name = lastNameOf(type);
  if (name && body.children.length && !body.has('keyed_element'))
    found.literals.push({ at: body.start, typeAt: name.start, noun: 'literal', fields: body.children.length });
}
