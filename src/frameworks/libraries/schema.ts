// The form of a library's rules: what its calls give, and which strings, keywords and keys name members of the
// workspace. docs/adding-a-library.md has a worked example.
//
// A framework's rules (../schema.ts) run after linking and add rows. These take part in linking, since a result's type
// decides what the next name means. They speak of three things:
//
// - A *type* is a kind of value of the library, such as a query. Each value is about one class of the workspace, its
//   *subject*: `Loan.objects` is a `manager` whose subject is `Loan`.
// - A *result* says what a call gives, as in `list<subject>` (./results.ts).
// - A *shape* says how an argument names the subject's fields, as `{ where: { colour: 'red' } }` does (./names.ts).
//
// Other modules import only the types, so the engine does not load the validator for the built-in models.
import * as z from 'zod/mini';
import type { Hook } from './hook';

const word = z.string().check(z.minLength(1));
const words = z.array(word);
/** An API pattern, as in facts/api-patterns.ts. */
const pattern = word;
const flag = z.optional(z.literal(true));

const SOURCE = String.raw`(?:subject|receiver|element|selected(?:Before)?|self|only|arg\d|type\d|\w+=|\$\w+|\.\w+)`;
const SOURCES = String.raw`${SOURCE}(?:\|${SOURCE})*`;
/** Where a class is written. Of several alternatives, the first that gives a class counts. */
const source = z.string().check(z.regex(new RegExp(`^${SOURCES}$`)));
const result = z.string().check(z.regex(new RegExp(String.raw`^(?:\w+(?:\x60\d)?<)*(?:${SOURCES})?>*$`)));

/** From a selector (`arg0`, `arg1...`, `name=`, `keywords`, `receiver`, `.variable`) to the shape of what it selects. */
const reads = z.record(word, word);

const names = z.strictObject({
  /** The class whose members are named. The default is the subject. */
  in: z.optional(source),
  /** The class whose variables the selectors `.name` read. The default is the class that triggered the rule. */
  of: z.optional(source),
  reads,
});

const effects = {
  /** The type of the result. */
  gives: z.optional(result),
  /** Further classes whose members the result has. */
  mixes: z.optional(z.array(source)),
  /** The arguments that name members. */
  names: z.optional(names),
  /** The methods of the subject that the call runs. `new` stands for constructing it. */
  runs: z.optional(words),
  /** The type of the first parameter of each callback among the arguments. */
  passes: z.optional(result),
  /** The same for a callback that is not the first argument, where that differs. */
  passesLater: z.optional(result),
  /**
   * Few other objects have such a method. So on a receiver of unknown type, the hook may guess the subject, and failing
   * that each name in its keywords is an unresolved use.
   */
  isDistinctive: flag,
};

const shape = z.strictObject({
  /** The keys that are the library's own, each with the shape of its value. Several are separated by spaces. */
  keys: z.optional(reads),
  /** Any other key names a field. If the field holds a class, its value names that class's fields in this shape. */
  fields: z.optional(z.union([word, z.literal(true)])),
  /** The value of any other key names the subject's fields in this shape. */
  values: z.optional(word),
  /** A string names a field, or with `path` a symbol by its dotted path. `words` may name several, between spaces. */
  texts: z.optional(z.enum(['field', 'words', 'path'])),
  /** A name may mean any member, and not only a field. */
  anyMember: flag,
  /** The library ignores a name that means nothing, so such a use is never broken. */
  isLenient: flag,
});

const type = z.strictObject({
  /** The outside base classes that make the instances of a class values of this type. */
  extendedAs: z.optional(pattern),
  /** The outside base classes that make each instance of a class a value of this type, with its class as the subject. */
  instancesOf: z.optional(pattern),
  /** The same for the class itself. */
  classesOf: z.optional(pattern),
  /** Another type, whose methods and properties this one has too. */
  inherits: z.optional(word),
  /** A value that is a variable of a class takes that class as its subject. */
  bindsToOwner: flag,
  /** The method by which a subclass chooses the class of the values of other types that it gives. */
  madeBy: z.optional(word),
  /** The shape of an object that is written where this type is expected. */
  shape: z.optional(word),
  /** What iterating gives. */
  element: z.optional(result),
  /** What awaiting gives. */
  awaited: z.optional(result),
  /** What calling the value does. */
  called: z.optional(z.strictObject(effects)),
  /** By their names. Several are separated by spaces. */
  properties: z.optional(z.record(word, result)),
  /** By their names. Several are separated by spaces. */
  methods: z.optional(z.record(word, z.strictObject(effects))),
});

const rule = z.union([
  z.strictObject({ call: pattern, ...effects }),
  /** An outside type, where it is written. */
  z.strictObject({ type: pattern, gives: result }),
  /** A class with this annotation. */
  z.strictObject({ annotation: pattern, names }),
  /** A class with this outside base. With `nested`, the selectors `.name` read the class of that name inside it. */
  z.strictObject({ subclass: pattern, nested: z.optional(word), names }),
  /** A call among the arguments that a shape is reading. It goes on to name fields of the same class. */
  z.strictObject({ part: pattern, reads }),
]);

export const librarySchema = z.strictObject({
  name: z.string().check(z.regex(/^[a-z][a-z-]*$/)),
  /** File names, which say which languages the rules are for. Without them, they are for all. */
  manifests: z.optional(words.check(z.minLength(1))),
  types: z.optional(z.record(word, type)),
  /** The shapes `name`, `keys` and `path` are always there: a string, the keys of a record, and a dotted path. */
  shapes: z.optional(z.record(word, shape)),
  /** What joins the fields of a path through relations, as in `card__owner`. */
  separator: z.optional(word),
  /** The characters that may stand before a field's name, as in `-days`. */
  prefixes: z.optional(word),
  /** The outside base classes whose fields are all known, with those fields. Any other base may have any field. */
  knownBases: z.optional(z.record(pattern, words)),
  /** By the name of a function, the selectors of the names that it makes up. They excuse a field that seems missing. */
  supplies: z.optional(reads),
  rules: z.array(rule),
});

export type Library = z.infer<typeof librarySchema> & {
  /** The code that answers what rules cannot. Only a built-in library has any. */
  hook?: Hook;
};
export type LibraryRule = Library['rules'][number];
export type TypeRules = z.infer<typeof type>;
export type Shape = z.infer<typeof shape>;
export type Names = z.infer<typeof names>;
export type Effects = NonNullable<TypeRules['called']>;
