// Puts the formats' rules in front of those of their hosts, so that the linker needs to know nothing of documents.
import type { Row } from '../graph/rows';
import { LANGUAGES, platformOf } from '../languages/registry';
import type { Inference } from '../linker/inference/inference';
import { UNKNOWN } from '../linker/inference/types';
import type { LinkedLanguage } from '../linker/language';
import type { Rules } from '../linker/rules';
import { READ_BY_FORMAT } from './format';
import { DOCUMENT_FORMATS, formatOfFacts } from './registry';

/** The languages for a `Linker` that links programs and documents. */
export const LINKED_LANGUAGES: readonly LinkedLanguage[] = LANGUAGES.map(withDocuments);

function withDocuments(language: LinkedLanguage): LinkedLanguage {
  const formats = DOCUMENT_FORMATS.filter(({ host }) => host === platformOf(language.id));
  if (!formats.length) return language;
  const { id, prelude, traits, rules } = language;
  const globalName: Rules['modules']['globalName'] = (name, space, file, inference) =>
    formatOfFacts(file)?.rules.globalName?.(name, space, file, inference) ??
    rules.modules.globalName(name, space, file, inference);
  const byPrefix = formats.map((format) => ({ prefix: `${format.id}:`, format }));
  const special: Rules['types']['special'] = (operator, operands, inference) => {
    if (operator.startsWith(READ_BY_FORMAT)) return UNKNOWN;
    const own = byPrefix.find(({ prefix }) => operator.startsWith(prefix));
    const type = own
      ? own.format.rules.special?.(operator.slice(own.prefix.length), operands, inference)
      : rules.types.special?.(operator, operands, inference);
    return type ?? UNKNOWN;
  };
  const namedUses: Rules['namedUses'] = (inference) => {
    const format = formatOfFacts(inference.file);
    if (format) return format.rules.namedUses?.(inference) ?? [];
    return [
      ...(rules.namedUses?.(inference) ?? []),
      ...formats.flatMap((each) => each.rules.hostUses?.(inference) ?? []),
    ];
  };
  const [modules, types] = [
    { ...rules.modules, globalName },
    { ...rules.types, special },
  ];
  return { id, prelude, traits, rules: { ...rules, modules, types, namedUses } };
}

/** The rows that formats give for the file that is being linked: a document, or a source file of their host. */
export function documentRowsOf(inference: Inference): Row[] {
  const format = formatOfFacts(inference.file);
  if (format) return format.rules.rows?.(inference) ?? [];
  const platform = platformOf(inference.file.language);
  return DOCUMENT_FORMATS.flatMap(({ host, rules }) => [
    ...((host === platform && rules.hostRows?.(inference)) || []),
    ...(rules.programRows?.(inference) ?? []),
  ]);
}
