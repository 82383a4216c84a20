// How Twig's templates are named, and the vocabulary that the extractor and the resolver share. Beside what
// ../templating/names.ts describes, a template has these `special` expressions:
//
//   {{ post.title }}                a reference to attribute(variable(post), "title")
//   {{ constant('App\\Post::MAX') }}  a reference to named("App\Post::MAX")
import { fileNameOf } from '../../common/strings';

export const FORMAT_ID = 'twig';

export const Operator = {
  /** A variable of the template's context. The operand is its name. */
  variable: `${FORMAT_ID}:variable`,
  /** What a dot reads: a property, a method, or the getter of that name. The operands are the object and the name. */
  attribute: `${FORMAT_ID}:attribute`,
  /** A class, constant or method that a string names in full. The operand is that text. */
  named: `${FORMAT_ID}:named`,
} as const;

const TEMPLATE_FOLDER = /(?:^|\/)(?:templates|views)\//g;
/** An application's replacement for a template of a bundle. */
export const OVERRIDE = /(?:^|\/)templates\/bundles\/(\w+?)(?:Bundle)?\/(.*)/;
const OF_BUNDLE = /(\w+)Bundle\/(?:Resources\/views|templates)\/(.*)/;

export const looksLikeTemplate = (text: string): boolean => text.endsWith('.twig');

/** The names by which a loader finds a template: its path below each template folder, and that in its bundle's namespace. */
export function templateNamesOf(path: string): string[] {
  const [, bundle, rest] = OVERRIDE.exec(path) ?? OF_BUNDLE.exec(path) ?? [];
  const names = Array.from(path.matchAll(TEMPLATE_FOLDER), (folder) => path.slice(folder.index + folder[0].length));
  if (bundle) names.push(`@${bundle}/${rest}`);
  return names.length ? names : [fileNameOf(path)];
}
