export const DOTNET_MANIFESTS = ['.csproj'];

/** The names are separated by white space. */
function anyOf(names: string): string {
  const all = names.trim().split(/\s+/);
  return all.length > 1 ? `{${all.join()}}` : all[0]!;
}

/**
 * The pattern of some outside types. The namespace is left open, since a name that a `global using` or the SDK brings has no
 * other API path than itself.
 */
export const types = (names: string): string => `{,*.}${anyOf(names)}`;

export const attributes = (names: string): string => `${types(names)}Attribute`;

/** The pattern of some extension methods, whose names no other library has. The receiver need not be traced. */
export const extensions = (names: string): string => `{*,?}.${anyOf(names)}`;
