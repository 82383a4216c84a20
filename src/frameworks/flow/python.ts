import type { FlowRules } from '../../common/flow-rules';

/** A model's manager, whether the model is traced to its base or only known by how it is written. */
const MANAGERS = ['django.{db.models,contrib.auth}.*objects', '?.objects'];
const QUERIES =
  '{,a}{get,filter,exclude,create,update,get_or_create,update_or_create,bulk_create,bulk_update,create_user,create_superuser}';
const SESSION = 'sqlmodel{,.ext.asyncio.session}.{,Async}Session()';
/** These only hold what they are given, so middleware and handlers of errors can still read it. */
const RESPONSES = [
  '{fastapi,starlette}{,.responses}.{,JSON,ORJSON,HTML,PlainText,Redirect}Response',
  '{fastapi,starlette}{,.exceptions}.HTTPException',
];
const REPORTS = 'sentry_sdk.{capture_*,add_breadcrumb,set_{tag,tags,extra,context,user}}';

const django: Partial<FlowRules> = {
  settingsObjects: ['django.conf.settings'],
  sinks: {
    'io:database': [
      ...MANAGERS.map((manager) => `${manager}.${QUERIES}`),
      'django.core.cache.cache.{set,set_many,add}',
      'django.views.decorators.cache.cache_page*',
    ],
    'io:network': [
      'django.core.mail.{send_mail,send_mass_mail,mail_admins,mail_managers}',
      'django.shortcuts.redirect',
    ],
  },
  savers: ['django.{db.models,contrib.auth}.*().{,a}save'],
  renderers: [
    'django.shortcuts.render',
    'django.template.response.{,Simple}TemplateResponse',
    'rest_framework.response.Response',
  ],
  selfContained: [
    'django.utils.{text,html,safestring,encoding,translation,timezone,crypto,http}',
    'django.db.models.{Q,F,Value}',
  ],
};

const fastapi: Partial<FlowRules> = {
  injected: ['Depends', 'Security', 'Response', 'BackgroundTasks'],
  selfContained: RESPONSES,
  renderers: [
    ...RESPONSES,
    '{fastapi,starlette}.templating.Jinja2Templates().TemplateResponse',
    'flask.render_template',
  ],
};

/** `SQLModel` itself is not described, since a session writes the changes of its objects without being given them. */
const sqlmodel: Partial<FlowRules> = {
  sources: { 'io:database': [`${SESSION}.{exec,execute,get,scalar,scalars}`] },
  sinks: { 'io:database': [`${SESSION}.*`, 'sqlmodel.create_engine'] },
  selfContained: ['sqlmodel.{Field,Relationship,select,insert,update,delete,col,func,and_,or_,not_,text}'],
};

const settings: Partial<FlowRules> = {
  validators: ['pydantic.{field,model}_validator()'],
  settingsClasses: ['pydantic{,_settings,.v1}.BaseSettings'],
  selfContained: ['pydantic{,_settings,.v1}.BaseSettings', 'pydantic.computed_field'],
  environmentGetters: [
    '{environ,environs}.Env().{int,bool,float,list,url,json,path}',
    'environs.Env(){,.str}',
    'starlette.config.Config()',
  ],
};

const cryptography: Partial<FlowRules> = {
  selfContained: [
    '{jwt,jose.jwt}.{encode,decode}',
    'bcrypt',
    'argon2',
    'passlib',
    'pwdlib',
    'itsdangerous',
    'cryptography',
  ],
  verifiers: ['{jwt,jose.jwt}.decode'],
};

/** A template that is made from a text has Jinja's own filters, and none of the workspace. */
const jinja: Partial<FlowRules> = { selfContained: ['jinja2.Template'] };

const clients: Partial<FlowRules> = {
  sinks: {
    'io:network': [REPORTS, 'emails.*', 'imaplib.IMAP4*', 'imap_tools.*MailBox*', 'httpx_oauth.*', 'stripe.*'],
    'io:log': [REPORTS, 'rollbar.report_*', 'bugsnag.notify', 'celery.utils.log.get_task_logger().*'],
  },
};

export const PYTHON = [django, fastapi, sqlmodel, settings, cryptography, jinja, clients];
