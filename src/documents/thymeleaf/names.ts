// How templates are named, and what the extractor and the resolver share.
import { fileNameOf } from '../../common/strings';
import type { Expression } from '../../facts/facts';

export const TEMPLATE_FOLDER = /(?:^|\/)src\/\w+\/(?:resources\/templates|webapp\/WEB-INF\/(?:templates|views))\//;

/** A template's name is its path below the template folder. */
export function templateNameOf(path: string): string {
  const match = TEMPLATE_FOLDER.exec(path)!;
  return path.slice(match.index + match[0].length);
}

/** The name of the template that a view such as `/orders/list :: rows` is in. */
export function templateOfView(view: string): string {
  return `${view.replace(/\s*::.*|^\/+/gs, '').replace(/\.html$/, '')}.html`;
}

/** Keys under which a template finds the files that may give it its variables. */
export const Provided = {
  anyTemplate: 'thymeleaf template',
  /** The file is a template whose name ends as this one does. */
  template: (name: string): string => `thymeleaf template ${fileNameOf(name)}`,
  /** The file may render or include a template whose name ends as this one does. */
  user: (name: string): string => `thymeleaf user of ${fileNameOf(name)}`,
  /** The file may render a view whose name is written in another. */
  anyUser: 'thymeleaf user',
  /** The file has a class that adds to the model of every controller. */
  advice: 'thymeleaf advice',
};

export const HANDLER_ANNOTATION = /^(?:(?:Request|Get|Post|Put|Patch|Delete)Mapping|ExceptionHandler)$/;

/** The values among which a function's result, or a conditional expression, chooses. */
export function choicesOf(value: Expression | undefined): Expression[] {
  if (!value || value.kind === 'nothing') return [];
  if (value.kind === 'union') return value.options.flatMap(choicesOf);
  if (value.kind === 'special' && value.operator === 'either') return value.operands.flatMap(choicesOf);
  const [only, ...others] = value.kind === 'string' && !value.text ? (value.spans ?? []) : [];
  return only?.hole.kind === 'union' && !only.text && !others.length ? choicesOf(only.hole) : [value];
}
