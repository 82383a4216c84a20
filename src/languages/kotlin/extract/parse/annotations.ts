// Annotations that the grammar attaches to the wrong thing.
//
// At the top level it may read `@Path("/a") class Orders` as an annotated infix call on `("/a")`, and before a setter it
// takes an annotation for that of a trailing lambda. The code is then parsed without those annotations, they are parsed
// without the code, and the two trees are joined.
import type { Range } from '../../../../common/ranges';
import { descendants } from '../../../../syntax/code';
import type { SyntaxNode, SyntaxTree } from '../../../../syntax/node';
import type { MaskedSource } from '../../../../syntax/repairs';
import { branch, fill } from './nodes';

/** A list of context parameters is masked as an annotation. */
const ANNOTATION = /@(?!file:)[\w.:]+|context(?=\()/y;
const ACCESSOR = /(?:[a-z]+\s+)?[gs]et\s*\(/y;
/** No expression looks like this, and no declaration is shorter. */
const STAND_IN = 'val a:A';

export const mayAnnotateAccessor = ({ code }: MaskedSource): boolean =>
  /\n\s*@[\w.]+(?:\([^()]*\))?\s+(?:[a-z]+ )?[gs]et ?\(/.test(code);

export const misreadsAnnotation = ({ root }: SyntaxTree): boolean =>
  root.children.some(
    ({ type, text }) => !/_declaration$|^(?:file_annotation|type_alias)$/.test(type) && /^(?:@|context\()/.test(text),
  );

export async function parseAnnotationsApart(
  source: MaskedSource,
  masked: string,
  parse: (masked: string) => Promise<SyntaxTree>,
): Promise<SyntaxTree> {
  const runs = runsIn(source, masked);
  const tree = await parse(source.apply(() => runs.forEach((run) => source.blank(...run)), masked));
  const alone = await parse(
    source.apply(() => {
      for (const [start, end] of runs) source.put(start, `${masked.slice(start, end)}${STAND_IN}\n`);
    }, ' '.repeat(masked.length)),
  );
  for (const [start, end] of runs) {
    const annotations = alone.root.children.find((each) => each.start === start)?.find('modifiers')?.parts;
    const isHolder = (node: SyntaxNode): boolean => node !== tree.root && (node.start >= end || node.end <= end);
    const holder = descendants(tree.root, isHolder).find((node) => node.start === end);
    if (!annotations || !holder?.parts.length) continue;
    const modifiers = holder.find('modifiers');
    const joined = branch('modifiers', [...annotations, ...(modifiers?.parts ?? [])], tree.text);
    Object.assign(fill(holder, [joined, ...holder.parts.filter((part) => part !== modifiers)]), { start });
  }
  return { ...tree, errors: [...tree.errors, ...alone.errors].sort((a, b) => a - b) };
}

/** Each series of annotations before a top-level declaration or an accessor, with the space after it. */
function runsIn(source: MaskedSource, masked: string): Range[] {
  const runs: Range[] = [];
  let nestedUntil = 0;
  for (const { 0: mark, index } of source.code.matchAll(/[{(]|(?<=^|\n[ \t]{0,80})(?:@|context(?=\())/g)) {
    if (index < (runs.at(-1)?.[1] ?? 0)) continue;
    if (mark === 'context' && masked[index] !== '@') continue;
    if (mark === '{' || mark === '(') {
      nestedUntil = Math.max(nestedUntil, source.endOf(index));
      continue;
    }
    let end = index;
    for (let name; (name = source.read(ANNOTATION, end));) {
      end += name.length;
      end = source.skipSpace(source.code[end] === '(' ? source.endOf(end) : end);
    }
    if (end > index && end < source.code.length && (index >= nestedUntil || source.read(ACCESSOR, end)))
      runs.push([index, end]);
  }
  return runs;
}
