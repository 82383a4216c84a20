// When a use of a removed name still works: PHP or a library has that name too, or the code first tests for it.
import { isWithin } from '../../../common/ranges';
import type { Declaration } from '../../../facts/facts';
import { Provided } from '../names';

/** The families of standard names that projects fill in for older versions, and the helpers of Laravel and Symfony. */
const MAY_BE_SUPPLIED = new RegExp(
  [
    '^(?:array|mb|iconv|ctype|json|hash|random|password|intl|grapheme|normalizer|idn|apcu?|preg|spl|stream|sys|curl)_',
    '^(?:sodium|openssl|posix|pcntl|filter|utf8|mysqli?|class|enum|file|data|php|e|t)_|^(?:str|curlopt|gz|bc)',
    '^is_(?:countable|iterable)$|^get_(?:debug_type|resource_id|called_class)$|_path$',
    '^(?:fdiv|intdiv|getallheaders|gettext|_+|(?:micro|hr)?time|date|u?sleep|(?:mt_)?rand|header|mail|sprintf)$',
    '^(?:app|asset|auth|collect|config|dd|dump|env|now|optional|redirect|request|route|session|tap|trans|url|value|view)$',
  ].join('|'),
  'i',
);

/** A global name can be declared only once. So a stand-in is declared under a condition, or in a namespace. */
export function isPolyfill({ kind, name, symbol, scope: { file } }: Declaration): boolean {
  const branches = file.branches.map(({ start, end }): [number, number] => [start, end]);
  const isConditional = !!symbol && isWithin(branches, symbol.at);
  if (kind === 'class') return isConditional;
  const isGlobalFunction = kind === 'function' && file.provides.includes(Provided.function(name));
  return (isConditional || !isGlobalFunction) && (file.isTest || MAY_BE_SUPPLIED.test(name));
}

/** `function_exists('total')`, `class_exists(Cart::class)`, `method_exists($cart, 'total')`, `isset($cart->total)`. */
export function testsForName(source: string, name: string): boolean {
  const word = name.replace(/[^\p{L}\p{N}_]/gu, '.');
  const asking = String.raw`\b(?:(?:function|class|interface|trait|enum|method|property)_exists|defined|is_callable)\s*\(`;
  const named = String.raw`[^;{)]{0,200}?(?<![\p{L}\p{N}_$])${word}(?:['"]|::class)`;
  const property = String.raw`\b(?:isset|empty)\s*\(\s*\$\w+\??->${word}\s*\)|->${word}\s*\?\?`;
  return new RegExp(`${asking}${named}|${property}`, 'u').test(source);
}
