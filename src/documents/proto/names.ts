import { folded } from '../contracts/names';

/** Every file provides this key. */
export const ANY_SCHEMA = 'proto';
/** The key under which a file provides a service, a message or an enum. */
export const elementKey = (name: string): string => `proto ${folded(name)}`;
/** The key under which it provides the name of a field. */
export const fieldKey = (name: string): string => `proto field ${folded(name)}`;
/** Every file with `extend` provides this key. */
export const ANY_EXTENSION = 'proto-extension';
/** The key under which it provides a field that extends another message. */
export const extensionKey = (name: string): string => `proto extension ${folded(name)}`;
/** The key under which a file is found by its stem. */
export const fileKey = (stem: string): string => `proto file ${folded(stem)}`;

/** Declarations that no schema can have. The value of each is a text. */
export const PACKAGE = ' package';
/** One for each option that names the package of the generated code. */
export const TARGET_PACKAGE = ' target package';
export const IMPORT = ' import';
/** One for each binding of a method to HTTP, such as `GET /v1/{name=books/*}`. */
export const bindingOf = (service: string, method: string): string => ` http ${service}.${method}`;
