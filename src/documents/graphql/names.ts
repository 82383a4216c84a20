/** The key under which a schema provides a type. */
export const typeKey = (name: string): string => `graphql type ${name}`;
/** The key under which a file provides an operation or a fragment. */
export const operationKey = (name: string): string => `graphql operation ${name.toLowerCase()}`;
/** A program provides this key if it has GraphQL in a string. */
export const INLINE = 'graphql inline';
