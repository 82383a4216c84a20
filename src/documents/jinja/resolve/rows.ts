// The rows that templates give to the channel `template`, and those of the strings that may name a template.
import { projectFolderOf } from '../../../frameworks/activation';
import { HOLE } from '../../../frameworks/keys';
import { djangoTemplates } from '../../../frameworks/models/django-templates';
import type { RowSite } from '../../../frameworks/selectors';
import { namesIn } from '../../../frameworks/templates/render';
import { hasKnownPart, templateRow, type Demand, type HelperKind } from '../../../frameworks/templates/rows';
import type { Row } from '../../../graph/rows';
import type { Inference } from '../../../linker/inference/inference';
import { Literals } from '../../../linker/literals';
import { BUILT_IN } from '../builtins';
import { looksLikeTemplate, Operator, templateNamesOf } from '../names';
import { includesIn, referencesWith, textOf } from './includes';

/** A template with such a path is not Django's. */
const JINJA_PATH = /(?:^|[/.])(?:jinja2?|j2)(?:$|[/_])/;

/** What stands before the string in `folder / "a.html"`, `open("a.html")` and `os.path.join(folder, "a.html")`. */
const IN_FILE_PATH = /(?:[\w)\]] ?\/ ?|\b(?:open|Path|joinpath)\(|\bpath\.join\([^()]*, ?)$/;
const LOOK_BACK = 120;

const projectOf = ({ file, project }: Inference): string => projectFolderOf(file.path, djangoTemplates, project);

export function rowsOfTemplate(inference: Inference): Row[] {
  const { file } = inference;
  const project = projectOf(inference);
  const literals = new Literals(inference);
  const offer = { kind: 'template', names: templateNamesOf(file.path), project } as const;
  const rows = [templateRow(file, 'serves', { from: file.symbols[0]!, at: 0 }, offer, file.path)];
  const request = (site: RowSite, demand: Omit<Demand, 'project'>): unknown =>
    rows.push(templateRow(file, 'requests', site, { ...demand, project }));

  for (const { site, names, isOptional } of includesIn(file)) {
    const texts = names.flatMap((name) => literals.textsOf(name));
    const isRequired = !isOptional && !texts.some((text) => text.includes(undefined));
    request(site, { kind: 'template', names: namesIn(texts), isRequired });
  }

  const uses = referencesWith(Operator.uses, file).map(([site, [kind, name]]) => ({
    site,
    kind: textOf(kind) as HelperKind,
    name: textOf(name),
  }));
  const loaded = [...new Set(uses.flatMap(({ kind, name }) => (kind === 'library' ? name : [])))];
  const libraries = JINJA_PATH.test(file.path) ? undefined : loaded;
  const seen = new Set<string>();
  const isFirst = (key: string): boolean => seen.size < seen.add(key).size;
  for (const { site, kind, name } of uses) {
    // Code seldom replaces what is built in, so one row for all uses of such a name is enough.
    if (!BUILT_IN[kind]!.has(name)) request(site, { kind, names: [name], libraries, isRequired: true });
    else if (isFirst(`${kind} ${name}`)) request(site, { kind, names: [name], libraries, isBuiltIn: true });
  }
  for (const [site, [variable]] of referencesWith(Operator.variable, file))
    if (variable?.kind === 'name' && isFirst(variable.name))
      request(site, { kind: 'variable', names: [variable.name] });
  return [...rows, ...rowsOfStrings(inference)];
}

/**
 * A name reaches the code that renders it in many ways: through a field, a parameter, a setting or a library's option.
 * So the code that holds a string with a template's name depends on that template, unless it makes a file's path of it.
 */
export function rowsOfStrings(inference: Inference): Row[] {
  const { file } = inference;
  const strings = file.mentions.filter(({ text }) => looksLikeTemplate(text));
  const project = strings.length ? projectOf(inference) : '';
  return strings.flatMap((string) => {
    const name = string.text.replace(/\*+|\{\w*\}/g, HOLE);
    if (!hasKnownPart(name)) return [];
    const before = inference.project.text(file.path)?.slice(Math.max(0, string.at - LOOK_BACK), string.at) ?? '';
    // With a folder in it, a template's name is no chance.
    const isFilePath = (!name.includes('/') && IN_FILE_PATH.test(before)) || undefined;
    return templateRow(file, 'requests', string, {
      kind: 'template',
      names: [name],
      project,
      isGuess: true,
      isFilePath,
    });
  });
}
