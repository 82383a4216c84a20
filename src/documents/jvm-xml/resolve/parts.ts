import type { Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { nearest } from '../../../linker/tracking/project';
import type { Use } from '../../jvm/resolve/members';
import { partName, Provided, type PartKind } from '../names';

/** Several mappers may share a namespace, as a generated one and one that adds to it do. */
export function partsNamed(kind: PartKind, namespace: string, id: string, inference: Inference): Declaration[] {
  const { project, names, file } = inference;
  const all = project
    .providers(Provided.mapper(namespace))
    .flatMap(({ scope }) => names.declared(scope, partName(kind, id)));
  const paths = new Set(
    nearest(
      all.map(({ scope }) => scope.file.path),
      file.path,
    ),
  );
  return all.filter(({ scope }) => paths.has(scope.file.path));
}

/** An id with a dot in it starts with its namespace. */
export function usePart(kind: PartKind, ownNamespace: string, written: string, inference: Inference): Use {
  const dot = written.lastIndexOf('.');
  const declarations = partsNamed(
    kind,
    dot < 0 ? ownNamespace : written.slice(0, dot),
    written.slice(dot + 1),
    inference,
  );
  const outcome = declarations.length ? 'exact' : 'missing';
  return {
    kind: kind === 'statement' ? 'calls' : 'references',
    name: written,
    holder: '',
    declarations,
    outcome,
    spellings: [],
  };
}
