import type { Reference } from '../../facts/facts';
import type { TemplateEngine } from '../format';

/** The one built-in tag that keeps what it shows. */
const CACHE = /\{%-?\s*cache\b/g;

/** The built-in tags and filters are no calls in the facts, but for those that make the URL of a route. */
function makesUrl({ expression }: Reference): boolean {
  const callee = expression.kind === 'call' ? expression.callee : undefined;
  const isOfFramework = callee?.kind === 'member' && (callee.object.kind === 'module' || callee.name === 'url_for');
  return isOfFramework && (callee.name === 'reverse' || callee.name === 'url_for');
}

export const engine: TemplateEngine = {
  callsIn: ({ references }, text) => [
    ...references.filter((each) => each.role === 'call' && !makesUrl(each)).map(({ at }) => at),
    ...Array.from(text.matchAll(CACHE), ({ index }) => index),
  ],
  extendedBy: ['django.template.*', 'jinja2.*'],
  rivals: /\.(mako|mak|pt|jinja2?|j2)$/,
};
