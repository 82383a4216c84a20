import { READ_BY_FORMAT } from '../format';

/** The operator of a reference from a value to another key. Its operand is that key. */
export const PLACEHOLDER = `${READ_BY_FORMAT}placeholder`;

/** The type of a key's declaration where its value holds further keys, as a list of records does. */
export const SECTION = 'section';
