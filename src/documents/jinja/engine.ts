import type { Reference } from '../../facts/facts';
import type { TemplateEngine } from '../format';
import { BUILT_IN } from './builtins';

/** The one built-in tag that keeps what it shows. */
const CACHE = /\{%-?\s*cache\b/g;

const anyOf = (...kinds: string[]): string => `(?:${kinds.flatMap((kind) => [...BUILT_IN[kind]!]).join('|')})`;
const BUILT_IN_NAME = anyOf('tag', 'filter', 'test');

/** The built-in filters that apply another filter or test, where that is not a built-in one. */
const APPLIES_BY_NAME = new RegExp(
  String.raw`\|\s*(?:(?:map|select|reject)\(|(?:select|reject)attr\([^,()]*,)(?!\s*(?:attribute\b|\)|['"](?:${BUILT_IN_NAME}|[=!<>]+)['"]))`,
  'g',
);

const REGISTERS = String.raw`\.(?:filter|tag|\w+_tag|\w*template_(?:filter|test))`;
const INTERCEPTIONS = [
  // A filter, test or tag of the workspace takes the place of a built-in one, whose uses are no calls in the facts.
  String.raw`@\w+${REGISTERS}\b.*\s+(?:@.*\s+)*def ${BUILT_IN_NAME}\(`,
  String.raw`${REGISTERS}\((?:[^()\n]*,\s*)?(?:name\s*=\s*)?['"]${BUILT_IN_NAME}['"]`,
  String.raw`\.(?:filters|tests)(?:\[['"]${BUILT_IN_NAME}['"]\]\s*=|\.update\()`,
  // A signal gets the context of each template, and Jinja's `finalize` each value that is shown.
  String.raw`\b(?:template_rendered|before_render_template)\b|\bfinalize\s*=`,
];

/** The built-in tags and filters are no calls in the facts, but for those that make the URL of a route. */
function makesUrl({ expression }: Reference): boolean {
  const callee = expression.kind === 'call' ? expression.callee : undefined;
  const isOfFramework = callee?.kind === 'member' && (callee.object.kind === 'module' || callee.name === 'url_for');
  return isOfFramework && (callee.name === 'reverse' || callee.name === 'url_for');
}

export const engine: TemplateEngine = {
  callsIn: ({ references }, text) => [
    ...references.filter((each) => each.role === 'call' && !makesUrl(each)).map(({ at }) => at),
    ...[CACHE, APPLIES_BY_NAME].flatMap((each) => Array.from(text.matchAll(each), ({ index }) => index)),
  ],
  extendedBy: ['django.template.*', 'jinja2.*'],
  interceptedBy: new RegExp(INTERCEPTIONS.join('|')),
  // A script in a folder of templates is indexed as a script, so its tags are not read.
  rivals: /\.(mako|mak|pt|jinja2?|j2)$|(^|\/)templates\/.*\.m?js$/,
};
