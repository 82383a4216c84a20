// Stands in for the client that Prisma generates from a schema (documents/prisma), and that is seldom checked in.
import { Flag, type Declaration, type FileFacts } from '../../../facts/facts';
import { GENERATED_FOLDER } from '../../../facts/generated';
import { ABSENT, matchOf, type Resolution } from '../../../linker/inference/resolution';
import { NO_ARGUMENTS, optionsOf, union, UNKNOWN, type Type } from '../../../linker/inference/types';
import { nearest, type Project } from '../../../linker/tracking/project';
import { described } from '../compiled';
import type { Hook } from '../hook';
import type { LibraryValues } from '../values';

const PACKAGE = /^(@prisma|\.prisma)\/client(\/(edge|wasm|default|index))?$/;
/** The modules inside a generated folder. */
const GENERATED_MODULE = /(\/(client|browser|enums|models(\/\w+)?|edge|index))?(\.\w+)?$/;
/** What follows a model's name in the name of a generated type, with the type in ../models/prisma.ts that it is. */
const GENERATED_TYPES: [RegExp, string | undefined][] = [
  [/(Where(Unique)?Input|OrderByWith\w+Input)$/, 'filter'],
  [/(Select|Include|Omit)$/, 'selection'],
  [/(Unchecked)?(Create|Update)(Many(Mutation)?)?Input$/, 'data'],
  [/(Find(Many|First|Unique)|Create|Update|Upsert|Delete|Count|Default)Args$/, 'query'],
  [/(GetPayload|Model)$/, undefined],
];

export const prismaHook: Hook = {
  module(specifier, from, project, { types }) {
    const paths = project.filesNamed('.prisma');
    if (!paths.length) return undefined;
    const generating = PACKAGE.test(specifier) ? paths : schemasGenerating(specifier, paths, project);
    const files = nearest(generating, from.path).flatMap((path) => project.facts(path) ?? []);
    const modules = files.map((file): Type => ({ kind: 'module', key: file.path, file }));
    return modules.length ? described(types.get('module')!, union(modules)) : undefined;
  },

  with: (values) => ({
    member({ type, subject }, name, space) {
      const files = subject ? optionsOf(subject).flatMap((each) => (each.kind === 'module' && each.file) || []) : [];
      if (type.name === 'client') return delegateOf(name, files, values);
      if (type.name !== 'module' && type.name !== 'namespace') return undefined;
      const own = type.name === 'module' ? declaredIn(files, name, space, values) : [];
      if (own.length) return { matches: own.map((declaration) => matchOf([declaration])), rest: 'absent' };
      const generated = generatedType(name, files, values);
      // The client's own names have the library's name in them. Any other would have to come from the schema.
      return generated ?? (type.name === 'module' && /^[A-Z]/.test(name) && !mayBeGenerated(name) ? ABSENT : undefined);
    },
    /** As in `tx.bike.findMany()`, where `tx` has the type `any`. */
    guess(receiver) {
      if (receiver.kind !== 'member') return undefined;
      const { project, file } = values.inference;
      const files = nearest(project.filesNamed('.prisma'), file.path).flatMap((path) => project.facts(path) ?? []);
      const [model] = delegateOf(receiver.name, files, values)?.matches[0]?.declarations ?? [];
      return model && values.make('delegate', union([values.inference.hierarchy.instanceOf(model), UNKNOWN]));
    },
    hasShapedTypes: () => values.inference.project.filesNamed('.prisma').length > 0,
  }),
};

const mayBeGenerated = (name: string): boolean => /Prisma|Input|Args|Enum|Null|Decimal|Payload|Filter/.test(name);

/** An alias or a package's name may stand before a generated folder, so only the end of the folder's path is compared. */
function schemasGenerating(specifier: string, paths: readonly string[], project: Project): string[] {
  const imported = `/${specifier.replace(GENERATED_MODULE, '')}`;
  const whole = `/${specifier.replace(/(\/index)?(\.\w+)?$/, '')}`;
  const folders = project.cached('prisma clients', () =>
    paths.flatMap((path) => {
      const declarations = project.wholeFacts(path)?.scope.names.get(GENERATED_FOLDER) ?? [];
      return declarations.flatMap(({ value }) => (value?.kind === 'text' ? { path, output: value.text } : []));
    }),
  );
  return folders.flatMap(({ path, output }) => {
    const end = `/${output
      .split('/')
      .filter((part) => /\w/.test(part))
      .slice(-2)
      .join('/')}`;
    if (!imported.endsWith(end) && !whole.endsWith(end)) return [];
    // A schema may be spread over the files in and below one folder.
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    return paths.filter((each) => each.startsWith(folder));
  });
}

function declaredIn(files: readonly FileFacts[], name: string, space: number, values: LibraryValues): Declaration[] {
  return files.flatMap(({ scope }) => values.inference.names.declared(scope, name, space));
}

/** The member for a model has the model's name, with its first letter in lower case. */
function delegateOf(name: string, files: readonly FileFacts[], values: LibraryValues): Resolution | undefined {
  if (!/^[a-z]/.test(name) || name === 'then') return undefined;
  const spellings = [name[0]!.toUpperCase() + name.slice(1), name];
  const models = spellings
    .flatMap((each) => declaredIn(files, each, Flag.Type, values))
    .filter(({ kind }) => kind === 'class');
  const matches = models.map((model) => {
    const delegate = values.make('delegate', values.inference.hierarchy.instanceOf(model));
    return matchOf([model], NO_ARGUMENTS, undefined, delegate);
  });
  return matches.length ? { matches, rest: 'absent' } : ABSENT;
}

function generatedType(name: string, files: readonly FileFacts[], values: LibraryValues): Resolution | undefined {
  for (const [suffix, type] of GENERATED_TYPES) {
    const models = suffix.test(name) ? declaredIn(files, name.replace(suffix, ''), Flag.Type, values) : [];
    const matches = models.map((model) => {
      const instance = values.inference.hierarchy.instanceOf(model);
      const hasFields = type !== 'query';
      return matchOf(
        [model],
        NO_ARGUMENTS,
        undefined,
        type ? values.make(type, instance, hasFields ? [instance] : []) : undefined,
      );
    });
    if (matches.length) return { matches, rest: 'absent' };
  }
  return undefined;
}
