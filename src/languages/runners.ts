import { cargo } from './rust/runner';
import { dotnet } from './csharp/runner';
import { go } from './go/runner';
import { java } from './java/runners';
import { javascript } from './typescript/runners';
import type { LanguageRunners } from '../runners/model';
import { python } from './python/runners';

export const RUNNERS: readonly LanguageRunners[] = [javascript, python, go, java, cargo, dotnet];

const byLanguage = new Map(RUNNERS.map((runners) => [runners.language, runners]));

export function runnersOf(language: string | undefined): LanguageRunners | undefined {
  return byLanguage.get(language ?? '');
}
