// What ./extract/components writes into the facts of a Vue, Svelte or MDX file, and ./resolve reads.

/** The name under which a component is registered for templates. No identifier spells it. */
export const componentName = (name: string): string => `<${name}>`;

/** The members of a component that hold its props and its events. */
export const PROPS = '"props"';
export const EVENTS = '"events"';

/** The operators of `special` expressions that take a value out of its container (./resolve/reactive.ts). */
export const Unwrap = { ref: 'unwrapRef', store: 'unwrapStore' } as const;
