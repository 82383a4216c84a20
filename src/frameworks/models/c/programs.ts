// C and C++ have no framework that offers entry points, so each program is one. It has the name of the file with its `main`.
import type { Framework } from '../../schema';

export const cPrograms: Framework = {
  name: 'c-programs',
  channel: 'command',
  packages: [],
  manifests: ['CMakeLists.txt'],
  syntax: 'plain',
  rules: [
    {
      file: '(**).{c,cc,cpp,cxx,c++}',
      exports: ['main', 'wmain', 'WinMain', 'wWinMain'],
      handles: { key: 'path', handler: 'self', entry: { kind: 'command', label: 'program {key}' } },
    },
  ],
};
