// Links a template of Twig. Names of templates, filters and functions become rows, and attributes are bound by the types of
// the template's variables (../../templating/context.ts).
import { textOf } from '../../../facts/expressions';
import { Flag, type Expression } from '../../../facts/facts';
import { HOLE } from '../../../frameworks/keys';
import { twig } from '../../../frameworks/models/php/symfony';
import type { Row } from '../../../graph/rows';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { firstOf, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { mapOptions, optionsOf, union, UNKNOWN, type Type } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import type { DocumentRules } from '../../format';
import { referencesWith } from '../../references';
import { typeOfVariable } from '../../templating/context';
import type { TemplateDialect } from '../../templating/dialect';
import { includesIn } from '../../templating/includes';
import { namingKey } from '../../templating/names';
import { TemplateRows } from '../../templating/rows';
import { BUILT_IN } from '../builtins';
import { FORMAT_ID, looksLikeTemplate, Operator, templateNamesOf } from '../names';

const DIALECT: TemplateDialect = {
  framework: twig,
  builtIn: BUILT_IN,
  isApartFromLibraries: true,
  namesOf: templateNamesOf,
  sourceKeysOf: (path) => [namingKey(path)],
};

export const rules: DocumentRules = {
  // A bare name is a filter, a function or a test, and only the join can say which code has registered it.
  globalName: () => UNRESOLVED,

  // Code that we do not see may render the template with other values, so each type is one possibility.
  special(operator, [first, second], inference) {
    const { values, calls } = inference;
    if (`${FORMAT_ID}:${operator}` === Operator.variable && first?.kind === 'name')
      return typeOfVariable(first.scope.file, first.name, DIALECT, inference);
    if (!first || !second) return UNKNOWN;
    const read = attributesOf(first, textOf(second), inference).map((each) => values.ofResolution(each));
    const called = (type: Type): Type => (type.kind === 'function' ? calls.resultWithoutArguments(type) : type);
    return union([...read.map((type) => mapOptions(type, called)), UNKNOWN]);
  },

  namedUses: (inference) => [...attributeUses(inference), ...usesByText(inference)],

  rows(inference) {
    const rows = new TemplateRows(DIALECT, inference);
    rows.addTemplate();
    return [...rows.all, ...rowsOfStrings(inference)];
  },
  hostRows: rowsOfStrings,
};

/** What `object.name` may mean, in the order in which Twig tries them. */
function spellingsOf(name: string): string[] {
  const upper = name.charAt(0).toUpperCase() + name.slice(1);
  return [name, `get${upper}`, `is${upper}`, `has${upper}`];
}

/** One resolution for each class that the object may have. */
function attributesOf(object: Expression, name: string, { values, members }: Inference): Resolution[] {
  const sought = [[name, Flag.Value] as const, ...spellingsOf(name).map((each) => [each, Flag.Method] as const)];
  return optionsOf(values.of(object)).map((type) =>
    firstOf(sought, ([spelling, space]) => {
      const resolution = members.lookUp(type, spelling, space);
      const isHidden = declarationsOf(resolution.matches).some(({ flags }) => flags & (Flag.Private | Flag.Protected));
      return isHidden ? UNRESOLVED : resolution;
    }),
  );
}

/** Each is `likely`, and stays a possible use of its namesakes as well. */
function attributeUses(inference: Inference): NamedUse[] {
  return referencesWith(Operator.attribute, inference.file).flatMap(([{ from, at }, [object, key]]): NamedUse[] => {
    const name = textOf(key);
    const declarations = attributesOf(object!, name, inference).flatMap(({ matches }) => declarationsOf(matches));
    const use = { kind: 'references', from, at, name, holder: '' } as const;
    const possible: NamedUse = { ...use, declarations: [], outcome: 'unresolved', spellings: spellingsOf(name) };
    return declarations.length ? [{ ...use, declarations, outcome: 'likely' }, possible] : [possible];
  });
}

function usesByText(inference: Inference): NamedUse[] {
  return referencesWith(Operator.named, inference.file).map(([{ from, at }, [text]]) => {
    const name = textOf(text);
    const declarations = declarationsOf(inference.rules.modules.namedByText?.(name, inference)?.matches ?? []);
    return {
      kind: 'references',
      from,
      at,
      name,
      holder: '',
      declarations,
      outcome: declarations.length ? 'exact' : 'unknown',
    };
  });
}

/**
 * The code that holds a string with a template's name depends on that template. Settings say which folder a namespace such as
 * `@mail` stands for, so such a name may mean any template whose path ends in the rest.
 */
export function rowsOfStrings(inference: Inference): Row[] {
  const { file } = inference;
  const rows = new TemplateRows(DIALECT, inference);
  const included = includesIn(file).flatMap(({ names }) => names.filter((name) => name.kind === 'string'));
  for (const string of [...file.mentions, ...included.filter(({ text }) => text.startsWith('@'))]) {
    if (!looksLikeTemplate(string.text)) continue;
    const name = string.text.replace(/^@!?\w+\//, '');
    rows.request(string, {
      kind: 'template',
      names: name === string.text ? [name] : [name, `${HOLE}/${name}`],
      isGuess: true,
    });
  }
  return rows.all;
}
