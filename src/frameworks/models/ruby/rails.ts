// Rails: its routes and controllers, the clients of its tests, its jobs, and what its base classes call. Active Record's
// queries are in ../../libraries/models/rails.ts, and the views in documents/erb.
import type { Framework, Rule } from '../../schema';

export const RAILS = {
  packages: ['rails', 'railties'],
  manifests: ['Gemfile', '.gemspec'],
  syntax: 'plain',
} satisfies Partial<Framework>;

const TEST = '{RSpec.Core.ExampleGroup,ActionDispatch.{IntegrationTest,SystemTestCase}}()';
const URL_HELPER = '{*_path,*_url}';
const BY_NAME = { kind: 'link', name: 'member' } as const;
const IS_OURS = { value: 'result', is: '(ours)' };

/** The methods that Action Controller calls on a controller, and those that common gems look for there. */
const CONTROLLER_HOOKS = [
  '{_*,initialize,process{,_action},dispatch,send_{action,data,file},action_{missing,name,methods},method_for_action}',
  '{render{,_to_string,_to_body},default_{render,url_options,form_builder},redirect_{to,back,back_or_to},head}',
  '{respond_{to,with},url_{for,options},params,request,response{,_body,_body=},session,reset_session,cookies,flash,headers}',
  '{formats,locale,logger,helpers,status,location,t,translate,l,localize,view_{assigns,context,paths},lookup_context}',
  '{handle_unverified_request,verified_request?,verify_same_origin_request,valid_request_origin?,*forgery*,*authenticity*}',
  '{*csrf*,content_security_policy*,combine_etags,view_cache_dependencies,*_fragment,combined_fragment_cache_key}',
  '{append_info_to_payload,controller_{name,path},show_detailed_exceptions?,rescue_with_handler,*_layout?,local_prefixes}',
  '{after_*_for,current_{user,ability},pundit_*,*_for_paper_trail,store*_location*,resource{,_name,_class,_params}}',
];

/** The same for a model. Mass assignment calls any writer, and each callback and validation is a method of its macro's name. */
const MODEL_HOOKS = [
  '{_*,*=,initialize*,init_*,[],before_*,after_*,around_*,valid*,invalid?,run_*,errors,normalizes}',
  '{save{,!},create*,update*,destroy{,!,_all},delete{,_all},touch,reload,increment{,!},decrement{,!},toggle{,!},lock!,becomes}',
  '{to_*,as_json,from_json,serializable_*,cache_{key,version}*,id,persisted?,new_record?,readonly?,changed*,changes*}',
  '{*attribute*,*_before_type_cast,*_changed?,model_name,table_name*,primary_key,inheritance_column,sti_*,polymorphic_*}',
  '{find{,_by,_sti_class},all,new,default_scope,columns*,connection*,ransackable_*,*friendly_id*,slug_candidates}',
];

export const rails: Framework = {
  ...RAILS,
  name: 'rails',
  channel: 'http',
  scopedRoutes: {
    drawnBy: '{Rails.application(),Rails.Application,Rails.Engine}.routes().{draw,append,prepend}',
    engine: 'Engine',
    files: 'config/routes/*.rb',
    actions: [
      { name: 'index', methods: ['GET'], on: 'collection' },
      { name: 'create', methods: ['POST'], on: 'collection' },
      { name: 'new', methods: ['GET'], on: 'new' },
      { name: 'edit', methods: ['GET'], on: 'member' },
      { name: 'show', methods: ['GET'], on: 'member' },
      { name: 'update', methods: ['PATCH', 'PUT'], on: 'member' },
      { name: 'destroy', methods: ['DELETE'], on: 'member' },
    ],
    classSuffix: 'Controller',
    controllers: 'app/controllers',
    actionRequests: {
      of: '{RSpec.Core.ExampleGroup,ActionController.TestCase}',
      methods: ['get', 'post', 'put', 'patch', 'delete', 'head', 'process'],
    },
    templates: 'app/views',
    nameSuffixes: ['_path', '_url'],
    callbacks: [
      ...['before', 'around', 'after'].flatMap((when) =>
        ['', 'prepend_', 'append_'].map((how) => `${how}${when}_action`),
      ),
      'rescue_from',
      'layout',
    ],
    skips: ['skip_before_action', 'skip_around_action', 'skip_after_action'],
  },
  bases: [
    { paths: ['ActionController.*', 'ActionView.Helpers*'], isView: true, isNeverFound: true, hooks: CONTROLLER_HOOKS },
    // Any test can get hold of a record without naming its class: from a fixture, a factory or an association.
    { paths: ['ActiveRecord.Base'], findsSubclasses: true, hooks: MODEL_HOOKS },
    // `validates :to, email: true` finds `EmailValidator`, and a serializer is found by the class of a record.
    { paths: ['ActiveModel.{Validator,EachValidator,Serializer}'], findsSubclasses: true },
    { paths: ['ActiveModel.*'], hooks: MODEL_HOOKS },
    { paths: ['ActiveRecord.Migration'], findsSubclasses: true, holdsData: true },
    {
      paths: ['ActionMailer.Base'],
      isNeverFound: true,
      hooks: ['{_*,initialize,process,mail,headers,attachments,default_*,*_action,*delivery*}'],
    },
    { paths: ['ActiveSupport.Concern'], hooks: [] },
  ],
  rules: [
    {
      call: URL_HELPER,
      when: { value: 'receiver', is: '{(self),*.url_helpers(),(named Routes)}' },
      unless: IS_OURS,
      requests: BY_NAME,
    },
    { call: URL_HELPER, unless: { value: 'receiver' }, requests: BY_NAME },
    {
      call: `${TEST}.{get,post,put,patch,delete,head}`,
      requests: { kind: 'inProcess', key: 'arg0', method: 'member' },
    },
    // A browser goes on to whatever the page's links and forms ask for.
    { call: `${TEST}.visit`, requests: { kind: 'inProcess', key: 'arg0', method: 'GET', followsByDefault: true } },
    {
      call: `${TEST}.{follow_redirect!,click_on,click_link,click_button}`,
      requests: { kind: 'guess', key: 'unknown' },
    },
    { call: 'ActionController.*().redirect_to', requests: { kind: 'redirect', key: 'arg0' } },
  ],
};

function jobRules(base: string, starts: string): Rule[] {
  const entry = { kind: 'job', label: 'job {key}' } as const;
  return [
    {
      subclass: base,
      when: { value: 'self.perform' },
      handles: { key: 'self', handler: 'self', members: ['perform'], entry },
    },
    { call: `${base}.${starts}`, sends: { key: 'receiver' } },
    { call: `${base}.set().${starts}`, sends: { key: 'receiver.receiver' } },
  ];
}

export const rubyJobs: Framework = {
  ...RAILS,
  name: 'active-job',
  channel: 'queue',
  packages: [...RAILS.packages, 'activejob', 'sidekiq'],
  bases: [
    {
      paths: ['ActiveJob.Base', 'Sidekiq.{Job,Worker}'],
      isNeverFound: true,
      hooks: ['{_*,initialize,perform_*,*serialize*,*enqueue*,*_perform,retry_*,queue_*,priority,rescue_from}'],
    },
  ],
  rules: [
    ...jobRules('ActiveJob.Base', 'perform_{later,now}'),
    ...jobRules('Sidekiq.{Job,Worker}', 'perform_{async,in,at,bulk,inline}'),
  ],
};
