/**
 * Under this name, which no code can have, a schema declares each folder into which a tool generates code from it. The
 * declaration's value is the folder's path as a text.
 */
export const GENERATED_FOLDER = ' generated';
