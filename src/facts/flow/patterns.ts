// Shorthands for writing a language's table, whose rows are lists of API patterns (../api-patterns.ts).
import { wordsOf } from '../../common/words';

/** Joins each owner with each member: `each('fs os', 'open')` gives `fs.open os.open`. */
export function each(owners: string, members: string): string {
  return wordsOf(owners)
    .flatMap((owner) => wordsOf(members).map((member) => `${owner}.${member}`))
    .join(' ');
}

/** Classes of one package. `{,java.lang}` stands for a package that may be left out. */
export function classesOf(owner: string, classes: string): string {
  const prefix = owner.startsWith('{,') ? owner.replace(/\}$/, '.}') : `${owner}.`;
  return classes.replace(/\S+/g, (name) => prefix + name);
}
