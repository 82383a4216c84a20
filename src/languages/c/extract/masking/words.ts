// The keywords of C and C++ by the part that they play, and what the name of a macro looks like.
import { wordSet } from '../../../../common/words';
import type { Token } from './tokens';

export const BUILTIN_TYPES = wordSet('void char short int long float double signed unsigned bool auto');
export const TAGS = wordSet('struct class union enum');
export const SPECIFIERS = wordSet(`
  static extern inline const volatile register typedef virtual explicit constexpr consteval constinit mutable friend
  thread_local typename restrict __restrict __restrict__ __inline __inline__ __forceinline __thread _Noreturn
`);
/** Each is followed by its arguments in parentheses. */
export const ATTRIBUTES = wordSet('__attribute__ __attribute __declspec alignas _Alignas _Pragma __pragma');
export const ASSEMBLY = wordSet('asm __asm __asm__');
export const TYPE_QUERIES = wordSet('typeof __typeof __typeof__ typeof_unqual');
export const STATEMENT_WORDS = wordSet(`
  if else for while do switch case default break continue return goto try catch throw co_return co_yield __try __except
  __finally __leave
`);
/** The keywords of C++ that are ordinary names in C. */
export const ONLY_IN_CPP = wordSet(`
  new delete class template this namespace operator private protected public virtual friend using try catch throw
  explicit export typename mutable final override requires concept import module decltype noexcept and or not xor compl
  bitand bitor
`);
const OTHER_KEYWORDS = wordSet(`
  sizeof alignof _Alignof __alignof__ _Generic new delete this operator template namespace using decltype noexcept typeid
  co_await requires public private protected static_assert true false nullptr and or not xor compl bitand bitor
`);

const KEYWORDS = new Set(
  [BUILTIN_TYPES, TAGS, SPECIFIERS, ATTRIBUTES, ASSEMBLY, STATEMENT_WORDS, OTHER_KEYWORDS].flatMap((words) => [
    ...words,
  ]),
);

export const isKeyword = (word: string): boolean => KEYWORDS.has(word);

/** Capitals, perhaps after a library's prefix as in `Py_BEGIN_ALLOW_THREADS`, or a name that is reserved for the compiler. */
const MACRO_NAME = /^(?:[A-Z][A-Z\d_]+|_[_A-Z]\w*|[A-Za-z]+_[A-Z][A-Z\d]+(?:_[A-Z\d]+)*|Py[A-Z][a-z]+_[A-Z]+)$/;

export const looksLikeMacro = (name: string): boolean => MACRO_NAME.test(name);

/** Whether a header holds syntax that only C++ has. */
export function showsCpp(code: readonly Token[]): boolean {
  return code.some(({ text }, position) => {
    const next = code[position + 1];
    if (text === '::') return next?.kind === 'word';
    if (text === 'template' || text === 'static_cast') return next?.text === '<';
    if (text === 'public' || text === 'private') return next?.text === ':' && code[position + 2]?.kind === 'word';
    if (text === 'operator') return code[position + 2]?.text === '(' || next?.text === '(' || next?.text === '[';
    if (text === 'namespace' && next?.text === '{') return true;
    return BEFORE_NAME_IN_CPP.has(text) && next?.kind === 'word' && !TAGS.has(code[position - 1]?.text ?? '');
  });
}

const BEFORE_NAME_IN_CPP = wordSet('namespace class using virtual explicit friend new delete throw');
