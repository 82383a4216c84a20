// Links a view of Blade. Its code is bound as any PHP is, with the types that its variables are given
// (../../templating/context.ts). The names of views and directives become rows.
import { textOf } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { modelsIn } from '../../../frameworks/activation';
import { laravelViews } from '../../../frameworks/models/php/laravel-services';
import { projectFolderOf } from '../../../frameworks/projects';
import type { Row } from '../../../graph/rows';
import type { Inference } from '../../../linker/inference/inference';
import { UNKNOWN } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import { joinPath } from '../../../linker/tracking/project';
import { membersOf } from '../../../frameworks/classes';
import type { DocumentRules } from '../../format';
import { referencesWith } from '../../references';
import { typeOfVariable } from '../../templating/context';
import type { TemplateDialect } from '../../templating/dialect';
import { includesIn } from '../../templating/includes';
import { namingKey } from '../../templating/names';
import { TemplateRows } from '../../templating/rows';
import { COMPONENT, looksLikeView, viewNamesOf } from '../names';

const DIALECT: TemplateDialect = {
  framework: laravelViews,
  builtIn: {},
  namesOf: viewNamesOf,
  sourceKeysOf: (path) => viewNamesOf(path).map(namingKey),
};

/** The calls whose dotted strings are the names of routes, translations and settings, which views often share, or render none. */
const TAKES_OTHER_NAME =
  /^(?:(?:to_|signed|from)?route(?:Is)?|name|as|__|trans(?:_choice)?|config|setting|middleware|composer|creator|(?:api)?resource)$/i;
/** What Laravel calls on a component's class. */
const COMPONENT_MEMBERS = ['__construct', 'render', 'shouldRender', 'data'];

export const rules: DocumentRules = {
  special: (_, [variable], inference) =>
    variable?.kind === 'name' ? typeOfVariable(variable.scope.file, variable.name, DIALECT, inference) : UNKNOWN,

  namedUses: componentUses,

  rows(inference) {
    const rows = new TemplateRows(DIALECT, inference);
    rows.addTemplate();
    return [...rows.all, ...rowsOfStrings(inference)];
  },
  hostRows: rowsOfStrings,
};

/** `<x-forms.text-input>` may be the class `View\Components\Forms\TextInput`, or `TextInput` in a folder of that name. */
function componentUses(inference: Inference): NamedUse[] {
  const { file, project, names } = inference;
  return referencesWith(COMPONENT, file).flatMap(([{ from, at }, [tag]]): NamedUse[] => {
    const name = textOf(tag);
    const parts = name
      .split('.')
      .map((part) => part.replace(/(?:^|[-_])(\w)/g, (_, first: string) => first.toUpperCase()));
    const stem = joinPath(projectFolderOf(file.path, laravelViews, project), `app/View/Components/${parts.join('/')}`);
    const holder = project.facts(`${stem}.php`) ?? project.facts(`${stem}/${parts.at(-1)}.php`);
    const [shape] = holder ? names.declared(holder.scope, parts.at(-1)!) : [];
    if (!shape) return [];
    const members = membersOf(shape, inference).filter((each) => COMPONENT_MEMBERS.includes(each.name));
    return [{ kind: 'references', from, at, name, holder: '', declarations: [shape, ...members], outcome: 'exact' }];
  });
}

/**
 * A name reaches the code that renders it in many ways, so the code that holds a string with a view's name depends on that
 * view. A provider says which folder a namespace stands for, so `shop::cart` may mean any view `cart`.
 */
function rowsOfStrings(inference: Inference): Row[] {
  const { file, project } = inference;
  if (!modelsIn(file, project).some(({ framework }) => framework === laravelViews)) return [];
  const included = includesIn(file).flatMap(({ names }) => names.filter(isPlainString));
  const rendered = file.references.flatMap(({ expression: call }) =>
    call.kind === 'call' ? call.args.filter(isPlainString) : [],
  );
  const namespaced = [...included, ...rendered].filter(({ text }) => text.includes('::'));
  const strings = [...new Set([...file.mentions, ...namespaced])].filter(({ text }) => looksLikeView(text));
  if (!strings.length) return [];
  const others = new Set<Expression | undefined>(
    file.references.map(({ expression: call }) =>
      call.kind === 'call' && 'name' in call.callee && TAKES_OTHER_NAME.test(call.callee.name)
        ? call.args[0]
        : undefined,
    ),
  );
  const rows = new TemplateRows(DIALECT, inference);
  for (const string of strings.filter((each) => !others.has(each)))
    rows.request(string, {
      kind: 'template',
      names: [string.text.replace(/^.*::/, '').replaceAll('/', '.')],
      isGuess: true,
    });
  return rows.all;
}
