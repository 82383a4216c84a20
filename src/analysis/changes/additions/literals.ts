// Struct literals and patterns that do not give every field of their type.
import type { GraphNode } from '../../../graph/graph';
import { isTestCode, labelOf } from '../../symbols/symbols';
import { counted, listed } from '../../wording';
import { hostLanguageOf } from '../../../documents/registry';
import { successorOf, type Comparison } from '../compare/comparison';
import type { Literal, Struct } from '../../../facts/constructs/constructs';
import { isWithin } from '../../../common/ranges';
import type { Effect } from './model';
import { declaredAt, filesUsing, type NewSide, type ParsedFile } from './new-side';

/** The old literals of the structs that gained a field, and the new literals of any struct. */
export async function literalEffects(comparison: Comparison, side: NewSide): Promise<Effect[]> {
  const changedFiles = await side.changedFiles();
  const oldStructs = oldStructsOf(comparison);
  const grown = new Set(
    changedFiles.flatMap((file) =>
      file.constructs.structs.flatMap((struct) => {
        const type = file.declaredAt(struct.at);
        const old = type && oldStructs.get(type);
        return old && asksForMore(old, struct) ? [type] : [];
      }),
    ),
  );
  const files = await side.parse([...filesUsing([...grown]), ...changedFiles.map(({ path }) => path)]);
  const literals = files.flatMap((file) => {
    const isNew = newLiteralTest(comparison, file);
    return file.constructs.literals.flatMap((literal) => {
      const type = file.exactTargetAt(literal.typeAt);
      return type && (grown.has(type) || isNew(literal)) ? [{ file, literal, type }] : [];
    });
  });

  const structs = new Map<GraphNode | undefined, Struct>();
  for (const file of await side.parse(literals.map(({ type }) => type.symbol.file))) {
    for (const struct of file.constructs.structs) structs.set(file.declaredAt(struct.at), struct);
  }
  return literals.flatMap(({ file, literal, type }): Effect[] => {
    const struct = structs.get(type);
    const misfit = struct && misfitOf(literal, struct);
    if (!misfit) return [];
    const field = type.children.find(({ symbol }) => symbol.name === misfit.missing[0]);
    const { at, noun } = literal;
    const effect = { holder: file.holderAt(at), at, cause: (field ?? newFieldOf(comparison, type) ?? type).symbol.id };
    // In a language that runs an incomplete literal anyway, tests often skip type checking and use partial stubs.
    const isStub = isTestCode(effect.holder) && !hostLanguageOf(file.path).traits.isCheckedBeforeRunning;
    if (isStub || isWithin(file.constructs.excused, at)) return [effect];
    return [{ ...effect, problem: { target: type, reason: `the ${noun} of \`${labelOf(type)}\` ${misfit.words}` } }];
  });
}

/** The structs of the old side, keyed by their symbol on the new side. */
function oldStructsOf(comparison: Comparison): Map<GraphNode | undefined, Struct> {
  const structs = new Map<GraphNode | undefined, Struct>();
  for (const [path, { before }] of comparison.parsed) {
    for (const struct of before?.constructs.structs ?? []) {
      const type = declaredAt(comparison.before, path, struct.at);
      if (type) structs.set(successorOf(comparison, type), struct);
    }
  }
  return structs;
}

function asksForMore(old: Struct, now: Struct): boolean {
  return old.size !== now.size || now.required.some((name) => !old.required.includes(name));
}

/** A literal is old if the file had one with the same type name and fields. */
function newLiteralTest({ before, parsed }: Comparison, file: ParsedFile): (literal: Literal) => boolean {
  const sides = parsed.get(file.path);
  if (!sides) return () => false;
  const keyIn = (text: string, { typeAt, fields }: Literal): string =>
    `${/^\w*/.exec(text.slice(typeAt))![0]} ${fields}`;
  const old = new Set(sides.before?.constructs.literals.map((literal) => keyIn(before.text(file.path)!, literal)));
  return (literal) => !old.has(keyIn(file.text, literal));
}

function misfitOf({ fields }: Literal, { required, size }: Struct): { missing: string[]; words: string } | undefined {
  if (typeof fields === 'number') {
    if (size === undefined || size === fields) return undefined;
    return { missing: [], words: `has ${counted(fields, 'value')}, but the type has ${counted(size, 'field')}` };
  }
  const missing = required.filter((name) => !fields.includes(name));
  if (!missing.length) return undefined;
  const names = listed(
    missing.map((name) => `\`${name}\``),
    3,
  );
  return { missing, words: `lacks the ${missing.length > 1 ? 'fields' : 'field'} ${names}` };
}

function newFieldOf({ changes }: Comparison, type: GraphNode): GraphNode | undefined {
  return changes.find(({ before, after }) => !before && after!.parent === type && after!.symbol.kind === 'field')
    ?.after;
}
