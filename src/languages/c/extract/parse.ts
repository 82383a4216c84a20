// Parses C and C++ without running the preprocessor.
//
// One grammar, that of C++, reads both languages, since a header may be either. It gets a masked copy of the file, of the
// same length, without the directives and without the macros that would mislead it. No header is read for this, so a
// macro is known only by its shape and its place:
//
// 1. masking/tokens.ts splits the text into directives and tokens of code.
// 2. masking/conditionals.ts chooses what the parser gets of each `#if`.
// 3. masking/declarations.ts, heads.ts and statements.ts walk the code, and hide what can only be a macro.
// 4. masking/graft.ts puts the hidden tokens back into the tree.
//
// Nothing is lost by hiding: the extractor reads the names in the hidden tokens too (./loose-code.ts).
import { isWithin } from '../../../common/ranges';
import type { SyntaxTree } from '../../../syntax/node';
import type { Parse } from '../../language';
import { isCSource } from '../names';
import { readConditionals, type Branch } from './masking/conditionals';
import { maskDeclarations, maskLocal } from './masking/declarations';
import { graft, HIDDEN, INCLUDE, type Leaf } from './masking/graft';
import { Masks, type HiddenRun } from './masking/masks';
import { isInclude, tokenize, type Directive } from './masking/tokens';
import { showsCpp } from './masking/words';

export interface MaskedTree extends SyntaxTree {
  /** False for a C file, and for a header that shows no sign of C++. */
  readonly isCpp: boolean;
  /** Each list is in source order. The include guard is in none. */
  readonly directives: readonly Directive[];
  readonly hidden: readonly HiddenRun[];
  readonly branches: readonly Branch[];
}

const SPACE = 32;

export async function parse(path: string, text: string, parseWith: Parse): Promise<MaskedTree> {
  const lexed = tokenize(text);
  const { branches, dropped, disabled: nested, guard } = readConditionals(lexed);
  const disabled = nested.filter(([start, end]) => !nested.some((outer) => outer[0] < start && end < outer[1]));
  const isEnabled = ({ start }: { start: number }): boolean => !isWithin(disabled, start);
  const unread = dropped.filter(([first]) => isEnabled(first!));
  const isUnread = new Set(unread.flat());
  const code =
    disabled.length || unread.length
      ? lexed.code.filter((token) => !isUnread.has(token) && isEnabled(token))
      : lexed.code;
  const directives = lexed.directives.filter(({ tokens }) => isEnabled(tokens[0]!));
  const masks = new Masks(text, code, path.endsWith('.h') ? showsCpp(code) : !isCSource(path), maskLocal);
  maskDeclarations(masks, 0, code.length);

  const leaves: Leaf[] = [
    ...[...masks.blanked, ...isUnread].map(({ start, end }) => ({ type: HIDDEN, start, end })),
    ...directives.flatMap(leavesOf),
    ...disabled.map(([start, end]) => ({ type: 'comment', start, end })),
  ].sort((a, b) => a.start - b.start);
  const units = new Uint16Array(text.length);
  const bytes = Buffer.from(units.buffer);
  bytes.write(text, 'utf16le');
  for (const { start, text: mask } of masks.replaced) bytes.write(mask, 2 * start, 'utf16le');
  for (const { start, end } of leaves) units.fill(SPACE, start, end);
  for (const offset of lexed.splices) units[offset] = SPACE;

  const { root, errors } = await parseWith('cpp', bytes.toString('utf16le'));
  const hidden = [...masks.runs, ...unread.map((tokens): HiddenRun => ({ role: 'part', tokens }))];
  return {
    root: graft(root, leaves, text),
    text,
    errors,
    isCpp: masks.isCpp,
    directives: directives.filter((directive) => directive !== guard),
    hidden: hidden.sort((a, b) => a.tokens[0]!.start - b.tokens[0]!.start),
    branches: branches.filter(isEnabled).sort((a, b) => a.start - b.start),
  };
}

function leavesOf({ name, tokens }: Directive): Leaf[] {
  if (isInclude(name) && tokens.length === 3) return [{ type: INCLUDE, start: tokens[0]!.start, end: tokens[2]!.end }];
  return tokens.map(({ start, end }) => ({ type: HIDDEN, start, end }));
}
