// How Laravel and Symfony come by the classes of an application, and which of their methods they call.
import type { Framework } from '../../schema';
import { LARAVEL, SYMFONY } from './common';
import { EVENTS, JOBS } from './laravel-services';
import { CONTROLLER } from './symfony';

/** The methods of `Model` and of the framework's traits for it, and those that Eloquent finds by their names. */
const MODEL_HOOKS = [
  '{__*,scope*,{get,set}*Attribute*,boot*,initialize*,routeNotificationFor*,receivesBroadcastNotificationsOn}',
  'get{Actual,All,Appends,Array,Auth,Cast,Changes,Class,Connection,CreatedAt,Date,Delete,Dirty,EmailFor,Enum,Event}*',
  'get{Fillable,Foreign,Global,Guarded,Hidden,Incrementing,Json,Key,Morph,Mutat,Observable,Original,OtherKey,PerPage}*',
  'get{Previous,Qualified,Queueable,Raw,Recursi,Relat,Remember,RouteKey,Storable,Table,Touched,UpdatedAt,Visible}*',
  'set{All,Appends,Connection,CreatedAt,DateFormat,Event,Hidden,Incrementing,Key,Observable,PerPage,Pivot,Recursive}*',
  'set{Relat,Remember,Table,Touched,Unique,UpdatedAt,Visible}*',
  'has{Any,Appended,Attribute,Cast,Changes,Get,Global,Many,Named,One,Relation,Set,Timestamp,Verified}*',
  '{is,is{Automatically,Class,Clean,Custom,Date,Decimal,Dirty,Encrypted,Enum,Fillable,Force,Guard,Ignoring,Immutable}*}',
  'is{Json,Mass,Not,Prunable,Relation,Scope,Soft,Standard,Unguarded,ValidUnique}*',
  '{add,all,append,as,attempt,attributes,auto,belongs,broadcast,cache,call,can,cast,child,clear,compare,creat,current}*',
  '{decrement,delet,destroy,deviate,discard,dispatches,encrypt,ensure,escape,except,factory,fill,filter,finish,fire}*',
  '{flush,force,fresh,from,guard,guess,handle,increment,insert,invoke,joining,json,load,make,mark,merge,morph,mutate}*',
  '{new,normalize,notif,observe,offset,on,original,parse,perform,prevent,propagate,prun,push,qualify,query,read,refresh}*',
  '{register,reguard,relation,remove,replicat,resolve,restor,retrieved,run,sav,send,serialize,should,soft,sync,through}*',
  '{throw,to,transform,trashed,unguard,unique,unread,unset,updat,uses,was,when,with,preferredLocale}*',
];

/** What a queue asks a job or a queued listener, beside `handle`. */
const JOB_HOOKS = [
  '{__{invoke,sleep,wakeup,serialize,unserialize},failed,middleware,backoff,retryUntil,tries,timeout,tags,displayName,unique*,via*,with*,should*,delay,deduplicationId,messageGroup}',
];

const EXCEPTIONS = '{,Runtime,Logic,InvalidArgument,Domain}Exception';

export const laravelBases: Framework = {
  ...LARAVEL,
  name: 'laravel-bases',
  channel: 'http',
  bases: [
    {
      paths: [
        'Illuminate.Database.Eloquent.{Model,Relations.{,Morph}Pivot,Concerns.*,SoftDeletes,{,Mass}Prunable,Factories.HasFactory}',
        'Illuminate.{Foundation.Auth.{User,Access.Authorizable},Notifications.Notifiable}',
        'Illuminate.{,Contracts.}Auth.{Authenticatable,MustVerifyEmail,{,Passwords.}CanResetPassword}',
      ],
      hooks: MODEL_HOOKS,
      // A relation and an accessor are found by the name of a property.
      hookResults: 'Illuminate.Database.Eloquent.*',
    },
    {
      paths: [
        'Illuminate.Routing.{Controller,Controllers.HasMiddleware}',
        'Illuminate.Foundation.{Auth.Access.AuthorizesRequests,Validation.ValidatesRequests,Bus.DispatchesJobs}',
      ],
      isMadeForRules: true,
      hooks: [
        '{__call,getMiddleware,authorize{,ForUser,Resource},validate{,With,WithBag},dispatch{,Sync},resource{AbilityMap,MethodsWithoutModels}}',
      ],
    },
    {
      paths: [
        JOBS,
        'Illuminate.{Bus.{Queueable,Batchable},Queue.{InteractsWithQueue,SerializesModels},Contracts.Queue.Should*}',
      ],
      isMadeForRules: true,
      hooks: JOB_HOOKS,
    },
    {
      paths: [
        EVENTS,
        EXCEPTIONS,
        'Illuminate.{Foundation.Http.FormRequest,Http.*,Database.Eloquent.{Builder,Collection},Support.{Collection,Facades.*}}',
        'Illuminate.{,Contracts.}{Mail,Notifications,Validation,Broadcasting,Support}.*{Mailable,Notification,Message,Rule,Sockets,Broadcast,Arrayable,Jsonable,Responsable,Htmlable}',
        'Illuminate.{Contracts.Database.Eloquent.Casts*,Database.Eloquent.Scope,View.Component}',
      ],
    },
  ],
  rules: [],
};

export const symfonyBases: Framework = {
  ...SYMFONY,
  name: 'symfony-bases',
  channel: 'http',
  bases: [
    {
      paths: [CONTROLLER],
      isMadeForRules: true,
      hooks: [
        '{{set,get}{Container,Parameter,SubscribedServices},render{,View,Block,BlockView},redirect{,ToRoute}}',
        '{generateUrl,isGranted}',
      ],
    },
    {
      paths: ['Doctrine.{ORM.EntityRepository,Bundle.DoctrineBundle.Repository.ServiceEntityRepository}'],
      isMadeForRules: true,
      // The resolver of a controller's entities, and the provider of users, call these.
      hooks: ['{__call,find,findAll,findBy,findOneBy,count,matching,create*,get{ClassName,Entity*,ClassMetadata}}'],
    },
    {
      paths: ['Twig.Extension.{AbstractExtension,GlobalsInterface}'],
      findsSubclasses: true,
      hooks: [
        '{__*,get{Filters,Functions,Tests,Globals,TokenParsers,NodeVisitors,Operators,ExpressionParsers,LastModified}}',
      ],
    },
    { paths: ['Twig.Extension.RuntimeExtensionInterface'], isMadeForRules: true, hooks: [] },
    {
      paths: [
        EXCEPTIONS,
        'Symfony.{Contracts,Component}.EventDispatcher.Event',
        'Symfony.Component.{Form.AbstractType,Form.DataTransformerInterface,HttpKernel.Exception.*}',
      ],
    },
  ],
  rules: [],
};
