import { folded } from '../contracts/names';

/** Every document provides this key. */
export const ANY_DOCUMENT = 'openapi';
/** The key under which a document provides an operation by its id, or a schema by its name. */
export const nameKey = (name: string): string => `openapi ${folded(name).replace(/\W/g, '')}`;
