// Which class of repository an entity has, which entity a repository is for, and what `findOneByTitle` reads.
import { Flag, type Declaration } from '../../../facts/facts';
import { foundType, UNRESOLVED } from '../../../linker/inference/resolution';
import { optionsOf, UNKNOWN, type Type } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import { fieldOf } from '../fields';
import type { Hook } from '../hook';
import type { LibraryValues } from '../values';
import { accessesIn, attributeOf, callsIn, classNamed, methodNamed } from './php';

const FINDER = /^(findOne|find|count)By(\p{Lu})(\w*)$/u;

export const doctrineHook: Hook = {
  with(values) {
    const { inference, results } = values;
    return {
      member(value, name, space) {
        if (value.type.name !== 'repository' || value.type.methods.has(name) || !(space & Flag.Method))
          return undefined;
        const subject = values.subjectOf(value);
        const entity = subject && values.classIn(subject)?.shape;
        const own = entity && repositoryOf(entity, values);
        if (own && methodNamed(own, name, inference))
          return inference.nested(UNRESOLVED, () =>
            inference.members.lookUp(inference.hierarchy.instanceOf(own), name, space),
          );
        // An entity that is mapped in XML, or that is not known, may have any repository.
        if (!value.mixes.length && !(entity && attributeOf(entity, 'Entity', inference))) return UNRESOLVED;
        const verb = FINDER.exec(name)?.[1];
        return verb?.startsWith('find')
          ? foundType(values.make(verb === 'find' ? 'findsMany' : 'findsOne', subject))
          : undefined;
      },
      subjectOf(repository) {
        const constructor = methodNamed(repository, '__construct', inference);
        const call = (constructor ? callsIn(constructor, inference) : []).find(
          ({ callee }) => callee.kind === 'member' && callee.name === '__construct',
        );
        return call && results.subjectAt('arg1', { call });
      },
      classNamed(text) {
        const shape = classNamed(text, inference);
        return shape && inference.hierarchy.instanceOf(shape);
      },
      source: () => UNKNOWN,
      uses: () =>
        accessesIn(inference).flatMap(([{ object, name }, { from, at }]): NamedUse[] => {
          const [, , first, rest] = FINDER.exec(name) ?? [];
          const subjects = first
            ? optionsOf(inference.values.of(object)).flatMap((type) => entityOf(type, values) ?? [])
            : [];
          return subjects.flatMap((subject) => {
            const field = first!.toLowerCase() + rest!;
            const meaning = fieldOf(subject, field, false, values);
            return meaning?.declarations.length
              ? { ...meaning, kind: 'references', from, at: at + 1, name: field }
              : [];
          });
        }),
    };
  },
};

function entityOf(repository: Type, values: LibraryValues): Type | undefined {
  const value = values.valueOf(repository);
  return value?.type.name === 'repository' ? values.subjectOf(value) : undefined;
}

function repositoryOf(entity: Declaration, values: LibraryValues): Declaration | undefined {
  const call = attributeOf(entity, 'Entity', values.inference);
  const [named] = call ? values.results.select('repositoryClass=', { call }) : [];
  const type = named && values.results.classAt(named, entity.scope);
  return type && values.classIn(type)?.shape;
}
