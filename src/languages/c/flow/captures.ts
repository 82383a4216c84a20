// The macros that may read a local variable of their user without data flow seeing it.

/**
 * A macro with parameters and a name in capitals is given the locals of its user (macros.ts). This matches the others. Its
 * groups are the name with the parameters, and the body.
 */
export const LOOSE_MACRO = /^[ \t]*#[ \t]*define[ \t]+(\w+(?=[ \t])|\w*[a-z]\w*\([^)\n]*\))((?:\\\r?\n|.)*)/m;

const WORD = /\w+/g;
/** A name that is no member, is not called, and is not followed by another name as a type or a keyword is. */
const VARIABLE = /(?<![\w.]|->)[a-z_]\w*\b(?!\s*[\w({])/g;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|\/\*[^]*?\*\/|\/\/.*/g;

/** A macro counts if a user has its name, and a variable by a name that the macro's body has. */
export function findCapture(text: string, users: readonly string[]): number {
  const macros = [...text.matchAll(new RegExp(LOOSE_MACRO, 'gm'))];
  for (const code of users) {
    const [words, variables] = [new Set(code.match(WORD)), new Set(code.match(VARIABLE))];
    const used = macros.find(([, head, body]) => {
      const [name, ...parameters] = head!.match(WORD)!;
      const names = body!.replace(STRING_OR_COMMENT, ' ').match(VARIABLE) ?? [];
      return words.has(name) && names.some((each) => variables.has(each) && !parameters.includes(each));
    });
    if (used) return used.index;
  }
  return -1;
}
