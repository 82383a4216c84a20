// Finds the interfaces that a type may satisfy, without comparing it with all of them.
//
// Each interface is announced under the name of its first method, and for most names that leaves a few. But thousands of
// generated interfaces may all start with `Create`, and as many types have that method. Such a crowd gets an index.
//
// The index describes a method by its *marks*: its name, and the type at each place of its signature. A type can satisfy an
// interface only if its methods have all the marks of the interface's methods. So each interface is filed under the mark
// that is rarest in the crowd, and a type looks only under its own marks. ./interfaces.ts then compares them in full.
import { append, remember } from '../../../common/collections';
import type { Declaration, Expression } from '../../../facts/facts';
import { writtenParameters } from '../../../linker/inference/arguments';
import type { Inference } from '../../../linker/inference/inference';
import { LinkLimitError } from '../../../linker/limits';
import { folderOf, type SharedResult } from '../../../linker/tracking/project';
import { interfacesWith, isExported, Provided } from '../names';
import { describeWritten } from './signatures';

/** With fewer interfaces, comparing each is as quick. */
const MIN_CROWD = 32;
/** How many interfaces of one crowd a type may fit. The edges grow as the product of such types and interfaces. */
export const MAX_ALIKE = 1000;

interface Mark {
  /** A method, or a parameter or result of it. */
  place: string;
  /** Undefined where the type is not known, and so may be any. */
  type: string | undefined;
}

interface Filed {
  declaration: Declaration;
  marks: Mark[];
}

/** By place, and then by type. */
type Index = Map<string, Map<string | undefined, Filed[]>>;

export function announced(entry: string, { project, names }: Inference): Declaration[] {
  return project.providers(Provided.anywhere(entry)).flatMap(({ scope }) => names.declared(scope, entry));
}

/** The interfaces with methods of their own that a type with these methods may satisfy. */
export function candidatesFor(type: Declaration, methods: readonly Declaration[], inference: Inference): Declaration[] {
  let own: Map<string, Set<string | undefined>> | undefined;
  return [...new Set(methods.map(({ name }) => name))].flatMap((name) => {
    const crowd = crowdWith(name, inference);
    if (!crowd) return announced(interfacesWith(name), inference);
    own ??= typesByPlace(methods.flatMap((method) => marksOf(method, inference)));
    const fitting: Declaration[] = [];
    for (const declaration of fittingIn(inference.project.shared(crowd), own)) {
      if (fitting.push(declaration) > MAX_ALIKE)
        throw new LinkLimitError(`\`${type.name}\` fits more than ${MAX_ALIKE} interfaces that start with \`${name}\``);
    }
    return fitting;
  });
}

/** The first file that has an interface of a crowd is the keeper of its index. */
export function keepIndexes(inference: Inference): void {
  const { file, project } = inference;
  const prefix = interfacesWith('');
  for (const entry of file.scope.names.keys()) {
    const crowd = entry.startsWith(prefix) ? crowdWith(entry.slice(prefix.length), inference) : undefined;
    if (crowd?.keeper === file.path) project.keep(crowd);
  }
}

function crowdWith(method: string, inference: Inference): SharedResult<Index> | undefined {
  const entry = interfacesWith(method);
  const key = Provided.anywhere(entry);
  const paths = inference.project.providerPaths(key);
  if (paths.length < MIN_CROWD && announced(entry, inference).length < MIN_CROWD) return undefined;
  return { keeper: paths[0]!, key, compute: () => indexOf(entry, inference.neutral()) };
}

function indexOf(entry: string, inference: Inference): Index {
  const { names } = inference;
  const crowd = announced(entry, inference).map((declaration): Filed => {
    const members = declaration.members!;
    const methods = names.allNames(members).flatMap((name) => names.declared(members, name));
    const marks = methods.flatMap((method) => marksOf(method, inference));
    return { declaration, marks: marks.filter(({ type }) => type !== undefined) };
  });
  const counts = new Map<string, number>();
  const keyOf = ({ place, type }: Mark): string => `${place} ${type}`;
  const countOf = (mark: Mark): number => counts.get(keyOf(mark)) ?? 0;
  for (const { marks } of crowd) for (const mark of marks) counts.set(keyOf(mark), countOf(mark) + 1);

  const index: Index = new Map();
  for (const filed of crowd) {
    const { place, type } = filed.marks.reduce((rarest, mark) => (countOf(mark) < countOf(rarest) ? mark : rarest));
    const byType = remember(index, place, () => new Map<string | undefined, Filed[]>());
    append(byType, type, filed);
  }
  return index;
}

function* fittingIn(index: Index, own: ReadonlyMap<string, ReadonlySet<string | undefined>>): Generator<Declaration> {
  const isOwn = ({ place, type }: Mark): boolean => !!(own.get(place)?.has(type) || own.get(place)?.has(undefined));
  for (const [place, types] of own) {
    const byType = index.get(place);
    if (!byType) continue;
    for (const type of types.has(undefined) ? byType.keys() : types)
      for (const { declaration, marks } of byType.get(type) ?? []) if (marks.every(isOwn)) yield declaration;
  }
}

function typesByPlace(marks: readonly Mark[]): Map<string, Set<string | undefined>> {
  const types = new Map<string, Set<string | undefined>>();
  for (const { place, type } of marks) remember(types, place, () => new Set()).add(type);
  return types;
}

function marksOf(method: Declaration, inference: Inference): Mark[] {
  const { name, scope, type: result } = method;
  // A method that is not exported satisfies only the interfaces of its own package.
  const qualified = isExported(name) ? name : `${folderOf(scope.file.path)}.${name}`;
  const marksAt = (side: string, types: readonly Expression[]): Mark[] =>
    types.map((type, position) => ({
      place: `${qualified} ${side} ${position}`,
      type: describeWritten(type, inference),
    }));
  return [
    { place: qualified, type: '' },
    ...marksAt(
      'parameter',
      writtenParameters(method, true).map(({ type }) => type!),
    ),
    ...marksAt('result', result!.kind === 'tuple' ? result!.items : [result!]),
  ];
}
