// A library may give a class a member because of a field of another class, as for the far end of a relation. To find such
// fields without reading every file, each file lists the words that its fields are made of among its `provides`.
//
// For `class Loan: card = Key(Card, name="loans")`, those are `loan`, `key`, `card` and `loans`.
import { Flag, type Expression, type FileFacts } from './facts';
import { isPlainString } from './literals';

export const fieldWordKey = (word: string): string => `field ${word.toLowerCase()}`;

export function fieldWordKeys({ scope }: FileFacts): string[] {
  const words = new Set<string>();
  for (const declarations of scope.names.values()) {
    for (const { name, members, bases, value } of declarations) {
      // A field's class may be made at the top level, as in `Shelf = Store.of(Book)`.
      if (value?.kind === 'call' && /^[A-Z][a-z]/.test(name)) addWords(value, words);
      if (!bases?.length) continue;
      for (const [field] of members?.names.values() ?? []) {
        if (field?.value?.kind !== 'call' || field.flags & Flag.Assigned) continue;
        words.add(name);
        addWords(field.value, words);
      }
    }
  }
  return Array.from(words, fieldWordKey);
}

function addWords(expression: Expression, words: Set<string>): void {
  if (expression.kind === 'name' && /^[A-Z][a-z]/.test(expression.name)) words.add(expression.name);
  if (expression.kind === 'member') addWords(expression.object, words);
  if (expression.kind !== 'call') return;
  addWords(expression.callee, words);
  expression.args.forEach((arg, position) => {
    if (!isPlainString(arg)) addWords(arg, words);
    else if (expression.labels?.[position] && /^\w+$/.test(arg.text)) words.add(arg.text);
  });
}
