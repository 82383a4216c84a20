import type { SyntaxTree } from '../syntax/node';
import type { ConstructReader, Constructs } from '../facts/constructs/constructs';
import { csharp } from './csharp/constructs';
import { go } from './go/constructs';
import { java } from './java/constructs';
import { python } from './python/constructs';
import { rust } from './rust/constructs';
import { descendantsOf } from '../facts/constructs/syntax';
import { typescript } from './typescript/constructs';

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
