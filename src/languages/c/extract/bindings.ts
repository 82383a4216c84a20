// How code outside the workspace's C finds a function: a loader by its name, or another program among a library's exports.
import type { Token } from './masking/tokens';
import { looksLikeMacro } from './masking/words';

/** The names that the JVM, Python, Lua, Ruby, R, Node, SQLite, Windows and libFuzzer look for in a library. */
const LOADED_BY_NAME =
  /^(Java_\w+|JNI_On(Load|Unload)\w*|Agent_On\w+|PyInit_\w+|luaopen_\w+|Init_\w+|R_(init|unload)_\w+|napi_register_module_v\d+|sqlite3_\w+_init|DllMain|LLVMFuzzer\w+)$/;
const ATTRIBUTE = /^(__)?(dllexport|constructor|destructor|used|section|export_name|interrupt)(__)?$/;
const EXPORT_MACRO = /(^|_)(\w*EXPORTS?|API|PUBLIC|KEEPALIVE)(_|$)|^PyMODINIT_FUNC$/;

export const isFoundByLoader = (name: string): boolean => LOADED_BY_NAME.test(name);

/** Whether the macros and attributes of a declaration export it from its library, or have the loader run it. */
export function outsideMarkIn(tokens: readonly Token[]): boolean {
  return tokens.some(
    ({ text }, index) =>
      ATTRIBUTE.test(text) ||
      (text === '"default"' && /visibility/.test(tokens[index - 2]?.text ?? '')) ||
      (looksLikeMacro(text) && EXPORT_MACRO.test(text)),
  );
}

/** The function that the string at this position names, if it stands in an attribute such as `alias("open_v2")`. */
export function aliasedAt(tokens: readonly Token[], position: number): string | undefined {
  const isAlias = /^(__)?(alias|weakref|ifunc)(__)?$/.test(tokens[position - 2]?.text ?? '');
  return isAlias ? /^"(\w+)"$/.exec(tokens[position]!.text)?.[1] : undefined;
}
