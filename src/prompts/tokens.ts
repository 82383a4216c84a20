import { createRequire } from 'node:module';
import path from 'node:path';

/** The number of o200k_base tokens in a text. */
export type CountTokens = (text: string) => number;

export function loadTokenizer(assetsFolder: string): CountTokens {
  const bundle = path.resolve(assetsFolder, 'tokenizer.js');
  return (createRequire(bundle)(bundle) as { countTokens: CountTokens }).countTokens;
}
