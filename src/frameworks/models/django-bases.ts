// How Django comes by the classes of an application, and which of their methods it calls.
import type { Framework } from '../schema';
import { PYTHON_MANIFESTS } from './manifests';

/** The methods of `Model`, those that it makes for fields, and those that other parts of Django look for. */
const MODEL_HOOKS = [
  '_*',
  '{,a}{save,delete,refresh_from_db}',
  '{save_base,from_db,check,natural_key,serializable_value,prepare_database_save,adapt_*}',
  '{clean,clean_fields,full_clean,validate_{unique,constraints},{date,unique}_error_message}',
  'get_{absolute_url,deferred_fields,constraints,*_display,next_*,previous_*,*_order}',
  '{set_*_order,pk,id,resolve_expression,as_sql}',
];

const QUERY_HOOKS = [
  '_*',
  '{,a}{get,create,get_or_create,update_or_create,bulk_*,count,exists,contains,first,last,earliest,latest,in_bulk}',
  '{,a}{update,delete,iterator,aggregate,explain}',
  '{all,none,filter,exclude,complex_filter,annotate,alias,order_by,reverse,distinct,values,values_list,dates,datetimes}',
  '{union,intersection,difference,select_*,prefetch_related,extra,defer,only,using,raw,db,db_manager,query,ordered}',
  '{get_queryset,get_prefetch_*,get_by_natural_key,contribute_to_class,deconstruct,check,as_manager,from_queryset,resolve_expression}',
];

export const djangoBases: Framework = {
  name: 'django-bases',
  channel: 'http',
  packages: ['django', 'rest_framework'],
  manifests: [...PYTHON_MANIFESTS, 'manage.py'],
  syntax: 'plain',
  bases: [
    { paths: ['django.db.models{,.base}.Model'], findsSubclasses: true, hooks: MODEL_HOOKS },
    { paths: ['rest_framework.authtoken.models.*'], findsSubclasses: true },
    { paths: ['django.db.models{,.manager,.query}.{Manager,BaseManager,QuerySet}'], hooks: QUERY_HOOKS },
    { paths: ['{django.views,django.contrib.auth.views,rest_framework}.*{View,ViewSet}'], isView: true },
    {
      paths: [
        'django.{forms,views,http,template,utils,middleware,dispatch}.*',
        'django.core.{exceptions,validators,paginator,mail,files,serializers,cache,signing}.*',
        'django.db.models.*{Field,Key,Choices,Func,Aggregate,Expression,Constraint,Index,Iterable,Subquery,Descriptor}',
        'django.contrib.auth.{forms,views,mixins,backends,tokens,hashers}.*',
        'django.contrib.{admin,sitemaps,syndication,messages}.*{Admin,Inline,Filter,Sitemap,Feed,Mixin,Widget,ChangeList}',
        '{rest_framework,django_filters}.*',
        '{abc,collections,dataclasses,enum,html,json,logging,pydantic,threading,typing,typing_extensions}.*',
      ],
    },
  ],
  rules: [
    { annotation: 'django.contrib.admin{,.decorators}.{action,display}', explains: true },
    { annotation: 'django.contrib.admin{,.decorators}.register', runsForOutsideRoutes: true },
    { call: 'django.contrib.admin{,.sites}.site.register', runsForOutsideRoutes: true },
  ],
};
