/** The key under which a schema provides a model or an enum to the schemas beside it. */
export const blockKey = (name: string): string => `prisma ${name}`;
