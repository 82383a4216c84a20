import type { SyntaxTree } from '../../languages/syntax/node';
import type { ConstructReader, Constructs } from './constructs';
import { csharp } from './csharp';
import { go } from './go';
import { java } from './java';
import { python } from './python';
import { rust } from './rust';
import { descendantsOf } from './syntax';
import { typescript } from './typescript';

const READERS: readonly ConstructReader[] = [typescript, python, go, java, rust, csharp];

export function readerOf(language: string): ConstructReader | undefined {
  return READERS.find(({ id }) => id === language);
}

export function readConstructs(language: string, { root }: SyntaxTree): Constructs {
  const found: Constructs = {
    enumerations: [],
    sealedTypes: [],
    matches: [],
    enumerated: [],
    structs: [],
    literals: [],
    typeOnly: { imports: [], exports: [], modules: [] },
    erased: [],
    excused: [],
  };
  const readers = new Map(Object.entries(readerOf(language)?.nodes ?? {}));
  for (const node of descendantsOf(root)) if (node.isNamed) readers.get(node.type)?.(node, found);
  return found;
}
