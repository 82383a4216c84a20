import type { Framework } from '../../frameworks/schema';

/** What the shared code needs to know of one format of templates. */
export interface TemplateDialect {
  /** The rules of the code that renders such templates. Their manifests say which project a file is in. */
  framework: Framework;
  /** By their kind, the names of the tags, filters and so on that the engine has without any code of the workspace. */
  builtIn: Readonly<Record<string, ReadonlySet<string>>>;
  /** As in `Offer`. */
  isApartFromLibraries?: true;
  /** The names by which a loader finds the template at this path. */
  namesOf(path: string): string[];
  /** The keys that the files provide which may render or include that template. */
  sourceKeysOf(path: string): string[];
}
