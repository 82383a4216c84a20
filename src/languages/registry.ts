// The one list of languages. The grammars that are packaged and the editor's languages are derived from it.
import { c } from './c';
import { csharp } from './csharp';
import { go } from './go';
import { java } from './java';
import { kotlin } from './kotlin';
import type { Language } from './language';
import { php } from './php';
import { python } from './python';
import { ruby } from './ruby';
import { rust } from './rust';
import { typescript } from './typescript';

export const LANGUAGES: readonly Language[] = [typescript, python, go, java, kotlin, rust, csharp, ruby, php, c];

const byId = new Map(LANGUAGES.map((language) => [language.id, language]));
const byExtension = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language] as const)),
);

/** Undefined for a file in no language that is indexed. */
export function languageOf(path: string): Language | undefined {
  const language = byExtension.get(path.slice(path.lastIndexOf('.')));
  return language?.documentPaths?.test(path) ? undefined : language;
}

/** The language of an indexed file, or of its facts. */
export function languageOfFile(file: { readonly language: string }): Language {
  return byId.get(file.language)!;
}

/** The id of a language, or of the language whose namespace it joins. */
export function platformOf(language: string): string {
  return byId.get(language)?.platform ?? language;
}

/** Whether a name in one of these files can mean a symbol of the other. */
export function sharePlatform(
  first: { readonly language: string } | undefined,
  second: { readonly language: string },
): boolean {
  return (
    first !== undefined &&
    (first.language === second.language || platformOf(first.language) === platformOf(second.language))
  );
}
