// How Django comes by the classes of an application, and which of their methods it calls.
import type { Framework } from '../../schema';
import { DJANGO_MANIFESTS } from '../manifests';

/** The methods of `Model`, those that it makes for fields, and those that other parts of Django look for. */
const MODEL_HOOKS = [
  '__*',
  '_{assign,check,do,get,is,parse,perform,prepare,save,set,validate}_*',
  '{,a}{save,delete,refresh_from_db}',
  '{save_base,from_db,check,natural_key,serializable_value,prepare_database_save,adapt_*}',
  '{clean,clean_fields,full_clean,validate_{unique,constraints},{date,unique}_error_message}',
  'get_{absolute_url,deferred_fields,constraints,*_display,next_*,previous_*,*_order}',
  '{set_*_order,pk,id,resolve_expression,as_sql}',
];

/** Any model may be the user's. These are what authentication, the admin site and their templates ask of it. */
const USER_HOOKS = [
  'is_{active,anonymous,authenticated,staff,superuser}',
  '{,a}{has_{perm,perms,module_perms},check_password,get_{all,group,user}_permissions}',
  '{has_usable_password,set_{,unusable_}password,email_user,normalize_username}',
  'get_{username,email_field_name,{full,short}_name,session_auth_{,fallback_}hash}',
];

const QUERY_HOOKS = [
  '_*',
  '{,a}{get,create,get_or_create,update_or_create,bulk_*,count,exists,contains,first,last,earliest,latest,in_bulk}',
  '{,a}{update,delete,iterator,aggregate,explain}',
  '{all,none,filter,exclude,complex_filter,annotate,alias,order_by,reverse,distinct,values,values_list,dates,datetimes}',
  '{union,intersection,difference,select_*,prefetch_related,extra,defer,only,using,raw,db,db_manager,query,ordered}',
  '{get_queryset,get_prefetch_*,contribute_to_class,deconstruct,check,as_manager,from_queryset,resolve_expression}',
  '{,a}{get_by_natural_key,create_superuser,normalize_email}',
];

export const djangoBases: Framework = {
  name: 'django-bases',
  channel: 'http',
  packages: ['django', 'rest_framework'],
  manifests: DJANGO_MANIFESTS,
  syntax: 'plain',
  bases: [
    { paths: ['django.db.models{,.base}.Model'], findsSubclasses: true, hooks: [...MODEL_HOOKS, ...USER_HOOKS] },
    { paths: ['django.db.migrations{,.migration}.Migration'], findsSubclasses: true, holdsData: true },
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
        'django.contrib.{auth,contenttypes,flatpages,redirects,sites}.admin.*',
        '{rest_framework,django_filters}.*',
        '{,builtins.}{Exception,{Key,Lookup,OS,Runtime,Type,Value}Error}',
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
