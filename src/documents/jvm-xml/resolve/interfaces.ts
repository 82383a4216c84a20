// The uses that Java code makes of mappers. A method of a mapper's interface has no body: calling it runs the statement of
// its name, so it depends on that statement.
import { Flag, type Declaration } from '../../../facts/facts';
import { ancestorsOf } from '../../../frameworks/classes';
import { Provided as Java } from '../../../languages/jvm/names';
import type { Inference } from '../../../linker/inference/inference';
import type { NamedUse } from '../../../linker/libraries';
import { annotationOf, methodsOf, namesGivenBy, STATEMENT_ANNOTATION } from '../../jvm/annotations';
import { likelyUse } from '../../jvm/resolve/evaluator';
import { Provided } from '../names';
import { partsNamed, usePart } from './parts';

export function usesOfMappers(inference: Inference): NamedUse[] {
  const { file, project } = inference;
  const interfaces = file.classes.filter(({ flags, symbol }) => flags & Flag.Interface && symbol);
  const isMarked = interfaces.some((shape) => annotationOf(shape, /^Mapper$/));
  if (!isMarked && !project.providerPaths(Provided.anyMapper).length) return [];
  return [...interfaces.flatMap((shape) => usesOfInterface(shape, inference)), ...usesOfIds(inference)];
}

function namespaceOf(shape: Declaration): string {
  const { provides } = shape.scope.file;
  const outer = shape.scope.kind === 'members' ? shape.scope.owner : undefined;
  if (outer) return `${namespaceOf(outer)}$${shape.name}`;
  const start = Java.type('');
  const key = provides.find(
    (each) => each.startsWith(start) && each.slice(start.length).split('.').at(-1) === shape.name,
  );
  return key?.slice(start.length) ?? shape.name;
}

function usesOfInterface(shape: Declaration, inference: Inference): NamedUse[] {
  const namespace = namespaceOf(shape);
  const heirs = subinterfacesOf(shape, inference).map((each) => namespaceOf(each));
  // A library's base may bring statements of its own.
  const isWhole = inference.hierarchy.orderOf(shape).length === ancestorsOf(shape, inference).length && !heirs.length;
  return methodsOf(shape).flatMap((method): NamedUse[] => {
    const site = { from: method.symbol!, at: method.symbol!.at };
    if (!(method.flags & Flag.Bodiless)) return [];
    const resultMaps = namesGivenBy(annotationOf(method, /^ResultMap$/)).map((id) =>
      usePart('resultMap', namespace, id, inference),
    );
    const own = usePart('statement', namespace, method.name, inference);
    const isRequired = isWhole && !annotationOf(method, STATEMENT_ANNOTATION);
    // A class that implements the interface would serve in the statement's place.
    const statement = own.declarations.length || isRequired ? [{ ...own, holder: shape.symbol!.id }] : [];
    const inherited = heirs.flatMap((each) => partsNamed('statement', each, method.name, inference)).map(likelyUse);
    return [...statement, ...resultMaps.filter(({ declarations }) => declarations.length), ...inherited].map((use) => ({
      ...use,
      ...site,
    }));
  });
}

/** MyBatis looks for an inherited method's statement in the namespace of the interface that is used first. */
function subinterfacesOf(shape: Declaration, inference: Inference): Declaration[] {
  const { project } = inference;
  const family = new Set([shape]);
  for (const { name } of family) {
    for (const path of project.providerPaths(Provided.subinterface(name))) {
      for (const each of project.wholeFacts(path)!.classes)
        if (each.flags & Flag.Interface && ancestorsOf(each, inference).includes(shape)) family.add(each);
    }
  }
  return [...family].slice(1);
}

/** `session.selectList("shop.Orders.open")`. */
function usesOfIds(inference: Inference): NamedUse[] {
  return inference.file.mentions.flatMap(({ text, from, at }) => {
    const use = /^[\w.$]+\.\w+$/.test(text) ? usePart('statement', '', text, inference) : undefined;
    return use?.declarations.length ? { ...use, from, at } : [];
  });
}
