import type { Declaration } from '../../../facts/facts';
import { membersOf } from '../../../frameworks/classes';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { Entry } from '../../../linker/tracking/outline';
import { nearestBy } from '../../../linker/tracking/project';
import { annotationOf, argumentsOf, STATEMENT_ANNOTATION } from '../../jvm/annotations';
import type { Use } from '../../jvm/resolve/members';
import { partName, Provided, type PartKind } from '../names';

/** Several mappers may share a namespace, as a generated one and one that adds to it do. */
export function partsNamed(kind: PartKind, namespace: string, id: string, inference: Inference): Declaration[] {
  const { project, names, file } = inference;
  const all = project
    .providers(Provided.mapper(namespace))
    .flatMap(({ scope }) => names.declared(scope, partName(kind, id)));
  return nearestBy(all, ({ scope }) => scope.file.path, file.path);
}

/** An id with a dot in it starts with its namespace. */
export function usePart(kind: PartKind, ownNamespace: string, written: string, inference: Inference): Use {
  const dot = written.lastIndexOf('.');
  const [namespace, id] = [dot < 0 ? ownNamespace : written.slice(0, dot), written.slice(dot + 1)];
  const inXml = partsNamed(kind, namespace, id, inference);
  const declarations =
    inXml.length || !inference.file.path.endsWith('.xml') ? inXml : annotatedParts(kind, namespace, id, inference);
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

/** The methods of the namespace's interface whose annotations define the part. */
function annotatedParts(kind: PartKind, namespace: string, id: string, inference: Inference): Declaration[] {
  const named = declarationsOf(inference.rules.modules.namedByText?.(namespace, inference)?.matches ?? []);
  const members = named.filter((each) => each.kind === 'class').flatMap((shape) => membersOf(shape, inference));
  return members.filter((method) => {
    inference.project.read(method.scope.file, Entry.contents);
    if (kind === 'statement') return method.name === id && annotationOf(method, STATEMENT_ANNOTATION);
    const [given] = argumentsOf(annotationOf(method, /^Results$/), 'id');
    return kind === 'resultMap' && given?.kind === 'string' && given.text === id;
  });
}
