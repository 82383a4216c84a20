import type { Language } from '../linker/language';
import { csharp } from './csharp';
import { go } from './go';
import { java } from './java';
import { python } from './python';
import { rust } from './rust';
import { typescript } from './typescript';

export const LANGUAGES: readonly Language[] = [typescript, python, go, java, rust, csharp];

const byExtension = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language] as const)),
);

export function languageOf(path: string): Language | undefined {
  return byExtension.get(path.slice(path.lastIndexOf('.')));
}
