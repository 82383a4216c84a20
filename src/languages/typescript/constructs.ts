import { posix } from 'node:path';
import type { SyntaxNode } from '../../syntax/node';
import type { ConstructReader, Constructs, NodeReader } from '../../facts/constructs/constructs';
import { countUp, lastNameOf, wordsIn } from '../../facts/constructs/syntax';

const FUNCTION =
  /^(function_(declaration|expression)|generator_function(_declaration)?|arrow_function|method_definition)$/;
const PRAGMA = /@((vitest|jest)-environment|jsx)|^\/\/\/\s*<(reference|amd-)/;
const BUNDLER_HINT = /@vite-ignore|\b(webpack|turbopack)[A-Z]\w+\s*:|[@#]__(PURE|NO_SIDE_EFFECTS)__/;
const PLAIN_MODULE = /(?<!\.d)\.[cm]?[jt]sx?$/;
const COMMON_JS = /\bmodule\.exports\b|\bexports(\.|\[|,)|^export\s*=|\bdeclare\s+module\b/m;

const erase: NodeReader = (node, { erased }) => void erased.push([node.start, node.end]);

export const constructs: ConstructReader = {
  beyondGrammar: /^\W*@flow\b/m,
  directives: (comments) => ({
    ofFile: comments.filter(({ text }) => PRAGMA.test(text)),
    ofSymbol: comments.filter(({ text }) => BUNDLER_HINT.test(text)),
  }),
  loading: {
    isSkipped(text, at) {
      const start = Math.max(...['import', 'export'].map((keyword) => text.lastIndexOf(`${keyword} type `, at)));
      const clause = /(import|export) type (\{[^}]*\}|\* as \S+|[\w$*]+)\s*from\s*./y;
      clause.lastIndex = start;
      return start >= 0 && clause.test(text) && at < clause.lastIndex;
    },
    imports: {
      statement: /^(import\s|export\s+(type\s+)?[{*])/,
      mocking: /\.(do|unstable_)?mock(Module)?\(/i,
      defaultExport: 'default',
      isTransformed: (specifier) => /[?!]/.test(specifier),
      endings: ['', '.js', '.mjs', '.cjs', '.jsx', '.ts', '.d.ts', '.tsx', '.json', '/index.js', '/index.ts'],
      pathOf: (specifier, from) =>
        /^\.\.?\/[^?!#]*$/.test(specifier)
          ? posix.join(posix.dirname(from), specifier).replace(/\.[cm]?[jt]sx?$|\/$/, '')
          : undefined,
      mayExport: (path, text) => !PLAIN_MODULE.test(path) || !/^export\b/m.test(text) || COMMON_JS.test(text),
    },
  },
  nodes: {
    enum_declaration(node, { enumerations }) {
      const members = node.child('body')?.children.map((each) => ({
        name: each.child('name') ?? each,
        value: each.child('value'),
      }));
      enumerations.push({ at: node.child('name')?.start, members: countUp(members ?? []) });
    },
    switch_statement(node, { matches }) {
      const values = node.child('body')?.children.flatMap((clause) => clause.child('value') ?? []) ?? [];
      matches.push({ at: node.start, keyword: 'switch', labels: wordsIn(values), mustBeComplete: false });
    },
    generic_type(node, { enumerated }) {
      const keys = node.child('name')?.text === 'Record' ? node.child('type_arguments')?.children[0] : undefined;
      if (keys) enumerated.push(...wordsIn([keys]).map(({ at }) => at));
    },
    mapped_type_clause(node, { enumerated }) {
      enumerated.push(...wordsIn(node.all('type')).map(({ at }) => at));
    },
    interface_declaration(node, found) {
      erase(node, found);
      readObjectType(node.child('name'), node.child('body'), found);
    },
    type_alias_declaration(node, found) {
      erase(node, found);
      if (node.child('value')?.type === 'object_type') readObjectType(node.child('name'), node.child('value'), found);
    },
    object: readObject,
    import_statement: readImport,
    export_statement: readExport,
    type_annotation: erase,
    type_query: erase,
    type_arguments: erase,
    object_type: erase,
    implements_clause: erase,
    ambient_declaration: erase,
    abstract_method_signature: erase,
    method_signature: erase,
    public_field_definition(node, found) {
      if (node.has('declare') || node.has('abstract')) erase(node, found);
    },
    comment: readSuppression,
  },
};

function keyOf(node: SyntaxNode | undefined): string | undefined {
  return !node || node.type === 'computed_property_name' ? undefined : node.text.replace(/^['"]|['"]$/g, '');
}

function readObjectType(name: SyntaxNode | undefined, body: SyntaxNode | undefined, { structs }: Constructs): void {
  if (!name || !body) return;
  const members = body.children.filter((each) => /^(property|method)_signature$/.test(each.type) && !each.has('?'));
  const keys = members.flatMap((member) => keyOf(member.child('name')) ?? []);
  // Every object has `toString` and the like.
  structs.push({ at: name.start, required: [...new Set(keys)].filter((key) => !(key in Object.prototype)) });
}

function readObject(node: SyntaxNode, { literals }: Constructs): void {
  const type = declaredTypeOf(node);
  const name = type && /^((nested_)?type_identifier|generic_type)$/.test(type.type) ? lastNameOf(type) : undefined;
  if (!name) return;
  const fields = node.children.map((each) =>
    keyOf(each.type === 'shorthand_property_identifier' ? each : (each.child('key') ?? each.child('name'))),
  );
  if (fields.every((field) => field !== undefined))
    literals.push({ at: node.start, typeAt: name.start, noun: 'literal', fields });
}

/** The type that is declared for a value by its surroundings. A cast does not count, as it lets fields be left out. */
function declaredTypeOf(value: SyntaxNode): SyntaxNode | undefined {
  const parent = value.parent!;
  switch (parent.type) {
    case 'parenthesized_expression':
      return declaredTypeOf(parent);
    case 'satisfies_expression':
      return parent.children[1];
    case 'variable_declarator':
    case 'public_field_definition':
      return parent.child('type')?.children[0];
    case 'array': {
      const type = declaredTypeOf(parent);
      return type?.type === 'array_type' ? type.children[0] : undefined;
    }
    case 'arrow_function':
    case 'return_statement': {
      let holder: SyntaxNode | undefined = parent;
      while (holder && !FUNCTION.test(holder.type)) holder = holder.parent;
      return holder?.has('async') || holder?.has('*') ? undefined : holder?.child('return_type')?.children[0];
    }
    default:
      return undefined;
  }
}

function boundNameOf(specifier: SyntaxNode): string {
  return keyOf(specifier.child('alias') ?? specifier.child('name') ?? specifier.children[0] ?? specifier) ?? '';
}

function readImport(node: SyntaxNode, { typeOnly }: Constructs): void {
  for (const part of node.find('import_clause')?.children ?? []) {
    for (const specifier of part.type === 'named_imports' ? part.children : [part]) {
      if (node.has('type') || specifier.has('type')) typeOnly.imports.push(boundNameOf(specifier));
    }
  }
}

function readExport(node: SyntaxNode, { typeOnly }: Constructs): void {
  if (node.child('declaration') || node.child('value')) return;
  // By the text, because the `type` of `export type *` is masked from the parser.
  const isTypeOnly = /^export\s+type\b/.test(node.text);
  const namespace = node.find('namespace_export');
  for (const specifier of node.find('export_clause')?.children ?? (namespace ? [namespace] : [])) {
    if (isTypeOnly || specifier.has('type')) typeOnly.exports.push(boundNameOf(specifier));
  }
  if (isTypeOnly && node.has('*')) typeOnly.modules.push(keyOf(node.child('source')) ?? '');
}

/** A directive holds for the next line. It excuses all of what starts there, or the whole call if that is an argument. */
function readSuppression(comment: SyntaxNode, { excused }: Constructs): void {
  if (comment.text.includes('@ts-nocheck')) excused.push([0, Infinity]);
  if (!/@ts-(expect-error|ignore)/.test(comment.text)) return;
  const parent = comment.parent!;
  const isAmongStatements = /^(program|statement_block|class_body|switch_(case|default))$/.test(parent.type);
  const scope = isAmongStatements ? parent.children.find(({ start }) => start >= comment.end) : parent.parent;
  if (scope) excused.push([scope.start, scope.end]);
}
