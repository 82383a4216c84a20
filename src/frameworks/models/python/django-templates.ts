import type { Framework } from '../../schema';
import { DJANGO_MANIFESTS } from '../manifests';

const LIBRARY = 'django.template{,.library}.Library';
const LOADER = 'django.template.loader';
const GENERIC = 'django.views.generic{,.base,.detail,.list,.edit,.dates}';
const ONE = { view: 'view', object: 'one', '{model}': 'one' } as const;
const MANY = { view: 'view', object_list: 'many', '{model}_list': 'many' } as const;

export const djangoTemplates: Framework = {
  name: 'django-templates',
  channel: 'template',
  packages: ['django'],
  manifests: DJANGO_MANIFESTS,
  syntax: 'plain',
  templates: {
    libraryFolder: 'templatetags',
    members: {
      name: 'template_name',
      model: 'model',
      variable: 'context_object_name',
      suffix: 'template_name_suffix',
      context: 'get_context_data',
      finder: 'get_template_names',
    },
    views: [
      { base: `${GENERIC}.{,Date}DetailView`, suffix: '_detail.html', variables: ONE },
      { base: `${GENERIC}.{Create,Update}View`, suffix: '_form.html', variables: ONE },
      { base: `${GENERIC}.DeleteView`, suffix: '_confirm_delete.html', variables: ONE },
      { base: `${GENERIC}.ListView`, suffix: '_list.html', variables: MANY },
      { base: `${GENERIC}.ArchiveIndexView`, suffix: '_archive.html', variables: { ...MANY, latest: 'many' } },
      { base: `${GENERIC}.YearArchiveView`, suffix: '_archive_year.html', variables: MANY },
      { base: `${GENERIC}.MonthArchiveView`, suffix: '_archive_month.html', variables: MANY },
      { base: `${GENERIC}.WeekArchiveView`, suffix: '_archive_week.html', variables: MANY },
      { base: `${GENERIC}.{Day,Today}ArchiveView`, suffix: '_archive_day.html', variables: MANY },
      {
        base: `{${GENERIC}.{TemplateView,FormView,TemplateResponseMixin},django.contrib.auth.views.*View}`,
        variables: { view: 'view' },
      },
    ],
  },
  rules: [
    { call: 'django.shortcuts.render', renders: { name: 'arg1|template_name=', context: 'arg2|context=' } },
    { call: `${LOADER}.render_to_string`, renders: { name: 'arg0|template_name=', context: 'arg1|context=' } },
    { call: `${LOADER}.{get,select}_template`, renders: { name: 'arg0|template_name=|template_name_list=' } },
    {
      call: 'django.template.response.TemplateResponse',
      renders: { name: 'arg1|template=', context: 'arg2|context=' },
    },
    {
      call: 'django.template.response.SimpleTemplateResponse',
      renders: { name: 'arg0|template=', context: 'arg1|context=' },
    },
    { call: `${GENERIC}.TemplateView.as_view`, renders: { name: 'template_name=', context: 'extra_context=' } },
    { call: '{django.template{,.base}.Template,django.template.*.from_string}', rendersText: true },

    { call: LIBRARY, defines: { kind: 'library' } },
    { annotation: `${LIBRARY}().tag`, defines: { kind: 'tag', name: 'arg0|name=', handler: 'self' } },
    { annotation: `${LIBRARY}().filter`, defines: { kind: 'filter', name: 'arg0|name=', handler: 'self' } },
    { annotation: `${LIBRARY}().simple_{,block_}tag`, defines: { kind: 'tag', name: 'name=', handler: 'self' } },
    {
      annotation: `${LIBRARY}().inclusion_tag`,
      defines: { kind: 'tag', name: 'name=', handler: 'self' },
      renders: { name: 'arg0|filename=', context: 'self' },
    },
    { call: `${LIBRARY}().tag`, defines: { kind: 'tag', name: 'arg0|name=', handler: 'compile_function=|arg0...' } },
    { call: `${LIBRARY}().filter`, defines: { kind: 'filter', name: 'arg0|name=', handler: 'filter_func=|arg0...' } },
    { call: `${LIBRARY}().simple_{,block_}tag`, defines: { kind: 'tag', name: 'name=', handler: 'arg0|func=' } },
    { annotation: 'django.template.defaultfilters.stringfilter', explains: true },
    { variable: 'TEMPLATES', addsVariables: 'value' },
  ],
};
