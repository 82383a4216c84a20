import type { Language } from './core/language';
import { csharp } from './csharp';
import { java } from './java';
import { python } from './python';
import { rust } from './rust';
import { typescript } from './typescript';

export const LANGUAGES: readonly Language[] = [typescript, python, java, csharp, rust];

const byExtension = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language] as const)),
);

export function languageOf(path: string): Language | undefined {
  return byExtension.get(path.slice(path.lastIndexOf('.')));
}
