// The keys and the names by which the files of MyBatis find each other.

/** What a mapper declares. Each kind has names of its own. */
export type PartKind = 'statement' | 'sql' | 'resultMap' | 'cache';

/** The name of a part's declaration in its mapper. */
export const partName = (kind: PartKind, id: string): string => `${kind} ${id}`;

/** The declaration whose value is a mapper's namespace. */
export const NAMESPACE = 'mapper namespace';

export const Provided = {
  anyMapper: 'mybatis mapper',
  mapper: (namespace: string): string => `mybatis mapper ${namespace}`,
  /** The mapper includes the fragment with this qualified id. */
  includer: (id: string): string => `mybatis include ${id}`,
  /** Also the name of its declaration in a configuration. MyBatis ignores the case of an alias. */
  alias: (name: string): string => `mybatis alias ${name.toLowerCase()}`,
  /** The Java file has an interface that extends one of this simple name. */
  subinterface: (name: string): string => `extends interface ${name}`,
};
