// The rows that templates give to the channel `template`, and those of the strings that may name a template.
import { fileNameOf } from '../../../common/strings';
import { HOLE } from '../../../frameworks/keys';
import { djangoTemplates } from '../../../frameworks/models/python/django-templates';
import { hasKnownPart } from '../../../frameworks/templates/rows';
import type { Row } from '../../../graph/rows';
import type { Inference } from '../../../linker/inference/inference';
import { referencesWith } from '../../references';
import type { TemplateDialect } from '../../templating/dialect';
import { namingKey } from '../../templating/names';
import { helperUsesIn, TemplateRows } from '../../templating/rows';
import { BUILT_IN } from '../builtins';
import { looksLikeTemplate, modelKey, Operator, operatorOf, templateNamesOf } from '../names';

export const DIALECT: TemplateDialect = {
  framework: djangoTemplates,
  builtIn: BUILT_IN,
  namesOf: templateNamesOf,
  sourceKeysOf(path) {
    // `order_item_detail.html` may be named after the model `order` or `order_item`.
    const words = fileNameOf(path).split('_');
    return [namingKey(path), ...words.slice(1).map((_, index) => modelKey(words.slice(0, index + 1).join('_')))];
  },
};

/** A template with such a path is not Django's. */
const JINJA_PATH = /(?:^|[/.])(?:jinja2?|j2)(?:$|[/_])/;

/** What stands before the string in `folder / "a.html"`, `open("a.html")` and `os.path.join(folder, "a.html")`. */
const IN_FILE_PATH = /(?:[\w)\]] ?\/ ?|\b(?:open|Path|joinpath)\(|\bpath\.join\([^()]*, ?)$/;
const LOOK_BACK = 120;

export function rowsOfTemplate(inference: Inference): Row[] {
  const { file } = inference;
  const rows = new TemplateRows(DIALECT, inference);
  const loaded = [...new Set(helperUsesIn(file).flatMap(({ kind, name }) => (kind === 'library' ? name : [])))];
  rows.addTemplate(JINJA_PATH.test(file.path) ? undefined : loaded);
  for (const [site, [variable]] of referencesWith(operatorOf(Operator.variable), file))
    if (variable?.kind === 'name') rows.addVariable(site, variable.name);
  return [...rows.all, ...rowsOfStrings(inference)];
}

/**
 * A name reaches the code that renders it in many ways: through a field, a parameter, a setting or a library's option.
 * So the code that holds a string with a template's name depends on that template, unless it makes a file's path of it.
 */
export function rowsOfStrings(inference: Inference): Row[] {
  const { file } = inference;
  const rows = new TemplateRows(DIALECT, inference);
  for (const string of file.mentions.filter(({ text }) => looksLikeTemplate(text))) {
    const name = string.text.replace(/\*+|\{\w*\}/g, HOLE);
    if (!hasKnownPart(name)) continue;
    const before = inference.project.text(file.path)?.slice(Math.max(0, string.at - LOOK_BACK), string.at) ?? '';
    // With a folder in it, a template's name is no chance.
    const isFilePath = (!name.includes('/') && IN_FILE_PATH.test(before)) || undefined;
    rows.request(string, { kind: 'template', names: [name], isGuess: true, isFilePath });
  }
  return rows.all;
}
