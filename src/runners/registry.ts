import { cargo } from './cargo';
import { dotnet } from './dotnet';
import { go } from './go';
import { java } from './java';
import { javascript } from './javascript';
import type { LanguageRunners } from './model';
import { python } from './python';

export const RUNNERS: readonly LanguageRunners[] = [javascript, python, go, java, cargo, dotnet];

const byLanguage = new Map(RUNNERS.map((runners) => [runners.language, runners]));

export function runnersOf(language: string | undefined): LanguageRunners | undefined {
  return byLanguage.get(language ?? '');
}
