// The rows of the channel `graphql`. The `key` column holds the rest of a row as JSON.
//
//   role      code                             owner         target      key
//   declares  type Post { author: User }       `Post`                    Field
//   roots     schema { query: Root }           `Query`       `Root`
//   serves    { Post: { author() {…} } }       `Post`        `author`'s  Resolver
//   handles   what a framework's rule finds    the file      a resolver  Handle, with the field as key and the type as scope
//   requests  query { post { author } }        `Query`                   Selection, for each field
//   holds     fragment Byline on Post {…}      `Byline`
//   uses      ...Byline                        `Byline`
//   stores    a text that could not be parsed  the file

/** The usual names of the types at which operations start. */
export const ROOT_TYPE = /^(Query|Mutation|Subscription)$/;

export interface Field {
  field: string;
  /** The named type of its value. */
  returns: string;
  /** Those that its type implements. */
  interfaces: string[];
}

export interface Resolver {
  field: string;
  /** It has no symbol, so `target` is the symbol around it. */
  isInline?: true;
}

export interface Selection {
  /** The fields that lead from the owner to the one that is selected, which is the last. */
  path: string[];
}

export interface GraphqlDetails {
  declares: Field;
  serves: Resolver;
  requests: Selection;
}
