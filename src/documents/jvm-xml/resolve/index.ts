import { lastNameOf } from '../../../facts/expressions';
import type { Inference } from '../../../linker/inference/inference';
import type { NamedUse } from '../../../linker/libraries';
import type { DocumentRules } from '../../format';
import { annotationOf, namesGivenBy } from '../../jvm/annotations';
import { Evaluator, likelyUse, resourceUses } from '../../jvm/resolve/evaluator';
import { beanKey } from '../../jvm/terms';
import { placeholderRowsOf } from '../../settings/resolve';
import { NAMESPACE } from '../names';
import { usesOfMappers } from './interfaces';
import { MapperEvaluator } from './mapper';

export const rules: DocumentRules = {
  namedUses: (inference) =>
    (inference.file.scope.names.has(NAMESPACE) ? new MapperEvaluator(inference) : new Evaluator(inference)).uses(),
  hostUses: (inference) => [
    ...new Evaluator(inference).uses(),
    ...usesOfMappers(inference),
    ...usesOfFiles(inference),
    ...usesOfBeans(inference),
  ],
  rows: placeholderRowsOf,
  hostRows: placeholderRowsOf,
};

/** `@ImportResource("classpath:beans.xml")`, and any other string with such a path. */
function usesOfFiles(inference: Inference): NamedUse[] {
  return inference.file.mentions.flatMap(({ text, from, at }) =>
    text.endsWith('.xml') ? resourceUses(text, inference).map((use) => ({ ...use, from, at })) : [],
  );
}

/** The places that ask for a bean of XML by its name. */
function usesOfBeans({ file, project, names }: Inference): NamedUse[] {
  const asked = file.references.flatMap(({ expression: call, from, at }) => {
    const [name] = call.kind === 'call' && lastNameOf(call.callee) === 'getBean' ? call.args : [];
    return name?.kind === 'string' ? { name: name.text, from, at } : [];
  });
  for (const from of file.symbols) {
    for (const holder of from.declarations.flatMap((each) => [each, ...(each.signature?.parameters ?? [])])) {
      const annotation = annotationOf(holder, /^(?:Qualifier|Resource|DependsOn)$/);
      for (const name of namesGivenBy(annotation)) asked.push({ name, from, at: annotation!.at });
    }
  }
  return asked.flatMap(({ name, from, at }) =>
    project
      .providers(beanKey(name))
      .flatMap(({ scope }) => names.declared(scope, beanKey(name)))
      .map((bean) => ({ ...likelyUse(bean), from, at })),
  );
}
