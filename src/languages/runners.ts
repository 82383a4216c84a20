import type { LanguageRunners } from '../runners/model';
import { LANGUAGES } from './registry';

export const RUNNERS = LANGUAGES.map(({ id, runners }) => ({ ...runners, language: id }));

export function runnersOf(language: string | undefined): LanguageRunners | undefined {
  return RUNNERS.find((runners) => runners.language === language);
}
