import type { Language } from '../language';
import { COMPILED_TRAITS } from '../traits';
import { constructs } from './constructs';
import { overriding } from './overriding';
import { syntax } from './extract';
import { flow } from './flow';
import { packageLists } from './manifests/package-lists';
import { HEADER_EXTENSIONS, SOURCE_EXTENSIONS } from './names';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { runners } from './runners';

/** C and C++ are one language here, since a header may be either. */
export const c: Language = {
  id: 'c',
  extensions: [...SOURCE_EXTENSIONS, ...HEADER_EXTENSIONS],
  editorIds: ['c', 'cpp'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm'],
  testFormats: ['ctest', 'gtest', 'catch2'],
  prelude: { path: '<builtin>/std.hpp', text: PRELUDE },
  rules,
  traits: { ...COMPILED_TRAITS, erasesNames: true, initializesOnFirstUse: false, librariesImplementMethods: false },
  conventions: {
    templates: [],
    relatedCode: ['inc', 'def', 'y', 'yy', 'l', 'll', 'm', 'mm', 'cu', 'cuh', 'ino', 's', 'asm', 'pyx', 'pxd', 'i'],
    generatedPaths: /\.pb(-c)?\.(c|cc|h)$|(^|\/)(moc|qrc|ui)_[^/]*\.(cpp|h)$/,
    installedFolders: ['CMakeFiles', 'vcpkg_installed'],
    nativeBindings:
      /\b(ctypes|cffi|DllImport|LibraryImport|attach_function|Fiddle|bindgen|koffi|ffi-napi|bun:ffi|Deno\.dlopen|cwrap|ccall)\b|\bimport "C"|\bextern "C" *\{|\bFFI::(cdef|load)|\b(com\.sun\.jna|java\.lang\.foreign|kotlinx\.cinterop)\b/,
    toDotted: (name) => name.replace(/^::/, '').replaceAll('::', '.'),
  },
  syntax,
  constructs,
  overriding,
  runners,
  packageLists,
  flow,
};
