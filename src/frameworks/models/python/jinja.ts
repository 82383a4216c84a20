import type { Framework, Rule } from '../../schema';
import { PYTHON_MANIFESTS } from '../manifests';

const APP = 'flask.{Flask,Blueprint}()';
const ENVIRONMENT = '{jinja2{,.environment,.sandbox}.*Environment(),flask.Flask().jinja_env}';
const STARLETTE = '{fastapi,starlette}.templating.Jinja2Templates()';

const helpers = (['filter', 'test', 'global'] as const).flatMap((word): Rule[] => {
  const kind = word === 'global' ? 'variable' : word;
  return [
    { annotation: `${APP}.{,app_}template_${word}`, defines: { kind, name: 'arg0|name=', handler: 'self' } },
    { call: `{${APP},?}.add_{,app_}template_${word}`, defines: { kind, name: 'arg1|name=', handler: 'arg0|f=' } },
  ];
});

/** Jinja itself, and as Flask and Starlette offer it. */
export const jinja: Framework = {
  name: 'jinja',
  channel: 'template',
  packages: ['jinja2', 'flask', 'fastapi', 'starlette'],
  manifests: PYTHON_MANIFESTS,
  syntax: 'plain',
  templates: { tables: { filters: 'filter', tests: 'test', globals: 'variable' } },
  rules: [
    {
      call: 'flask{,.templating}.{render,stream}_template',
      renders: { name: 'arg0|template_name_or_list=', takesKeywords: true },
    },
    { call: `${ENVIRONMENT}.{get,select,get_or_select}_template`, renders: { name: 'arg0|name=' } },
    { call: `${STARLETTE}.get_template`, renders: { name: 'arg0|name=' } },
    // The request comes first, or is in the context after the name. A record is no name, so `arg1` is tried first.
    { call: `${STARLETTE}.TemplateResponse`, renders: { name: 'name=|arg1|arg0', context: 'context=|arg1...' } },
    {
      call: `{flask{,.templating}.{render,stream}_template_string,${ENVIRONMENT}.from_string}`,
      rendersText: true,
    },
    ...helpers,
    { annotation: 'jinja2{,.utils}.pass_{context,eval_context,environment}', explains: true },
    { annotation: `${APP}.{,app_}context_processor`, addsVariables: 'self' },
  ],
};
