import type { FlowRules } from '../../common/flow-rules';
import { FACADES } from '../models/php/common';

const MODEL = 'Illuminate.{Database.Eloquent.{Model,Relations.Pivot},Foundation.Auth.User}';
const QUERY = `{${MODEL},${MODEL}().*(),Illuminate.Database.*{Builder,Connection,ConnectionInterface}(),${FACADES}DB}`;
const HTTP = `{${FACADES}Http,Illuminate.Http.Client.{Factory,PendingRequest}()}`;
const LARAVEL_REQUEST = `{request(),${FACADES}Request,Illuminate.{Http.Request,Foundation.Http.FormRequest}()}`;
const STORAGE = `${FACADES}{Storage{,.disk()},File}`;
const CONDITIONS = '{where*,orWhere*,having*,orderBy*,groupBy*,select*,join*,find*,first*,raw,statement,unprepared}';
/** These only hold what they are given, so middleware can still read it. */
const LARAVEL_RESPONSES = [
  'response',
  `{response(),${FACADES}Response}.{json,make}`,
  'Illuminate.Http.{,Json,Redirect}Response',
];

const laravel: Partial<FlowRules> = {
  environmentGetters: ['env', 'Illuminate.Support.Env.get{,OrFail}'],
  injected: ['*{Service,Repository,Repo,Manager,Factory,Interface}'],
  sources: {
    'io:network': [
      'request',
      `${LARAVEL_REQUEST}.{input,all,get,query,post,json,only,except,string,str,collect,validate,validated,safe,header,cookie,file,bearerToken,getContent,route,url,fullUrl,path,ip}`,
      `${HTTP}*.{get,post,put,patch,delete,send}`,
    ],
    'io:database': [
      `${QUERY}*.{get,all,first*,find*,sole,value,pluck,paginate,simplePaginate,cursor}`,
      `${FACADES}DB.{select,selectOne,scalar}`,
    ],
    'io:file': [`${STORAGE}.{get,json,readStream}`],
  },
  sinks: {
    'io:log': [
      `${FACADES}Log.*`,
      'logger{,().*}',
      'info',
      'Illuminate.Console.Command().{line,info,comment,warn,error,table}',
    ],
    'io:network': [`${HTTP}.*`, 'redirect{,().*}', `${FACADES}{Redirect.*,Cookie.queue,Mail.raw}`],
    'io:database': [
      `${QUERY}*.${CONDITIONS}`,
      `{${QUERY},${MODEL}()}*.{create,forceCreate,insert,update,updateOrCreate,upsert}`,
      `${FACADES}DB*.{insert*,update*,upsert,delete}`,
      `${FACADES}{Cache.{put,add,forever},Redis.*}`,
    ],
    'io:file': [`${STORAGE}.{put*,append,prepend,get,delete,copy,move}`],
    'io:process': [`${FACADES}Process*.{run,start,command}`],
  },
  savers: [`${MODEL}().{save,saveQuietly,saveOrFail,push}`],
  renderers: [...LARAVEL_RESPONSES, 'view{,().with}', `{response().view,${FACADES}View.make}`, 'abort{,_if,_unless}'],
  selfContained: [
    ...LARAVEL_RESPONSES,
    'Illuminate.Support.Arr',
    // Not `Str::of`, whose result can `dump` itself.
    'Illuminate.Support.Str.{after*,before*,between*,camel,contains*,endsWith,finish,is*,kebab,length,limit,lower,mask,replace*,slug,snake,start*,studly,substr*,title,trim,ucfirst,upper}',
    `${FACADES}{Hash,Crypt}`,
    'bcrypt',
    'e',
    'trans',
    '__',
    'route',
    'url',
  ],
};

const FOUNDATION = 'Symfony.Component.HttpFoundation';
const CONTROLLER = 'Symfony.Bundle.FrameworkBundle.Controller.AbstractController()';
const SYMFONY_RESPONSES = [`${FOUNDATION}.{,Json,Redirect}Response`, `${CONTROLLER}.{json,redirect,redirectToRoute}`];
const REPOSITORY = 'Doctrine.{ORM.EntityRepository,Bundle.DoctrineBundle.Repository.ServiceEntityRepository}()';
const MANAGER = 'Doctrine.{ORM.EntityManager{,Interface},Persistence.ObjectManager}()';

const symfony: Partial<FlowRules> = {
  injected: ['Autowire', 'Security', 'CurrentUser'],
  sources: {
    'io:network': [
      `${FOUNDATION}.{Request(),RequestStack().get{Current,Main}Request()}.{get,getContent,getPayload,toArray,getUri,{query,request,cookies,headers,files}.{get*,all}}`,
    ],
    'io:database': [`{${REPOSITORY},${MANAGER}}*.{find*,get*Result}`],
    'io:process': ['Symfony.Component.Console.Input.InputInterface().get{Argument,Option}{,s}'],
  },
  sinks: {
    'io:log': [
      'Symfony.Component.Console.{Output.OutputInterface,Style.SymfonyStyle}().{write*,text,info,note,comment,success,warning,error,table}',
    ],
    'io:network': ['Symfony.Component.Mailer.MailerInterface().send'],
    'io:database': [
      `{${REPOSITORY},${MANAGER},Doctrine.ORM.{QueryBuilder,Query}()}*.{find*,persist,createQuery,{,and,or}{w,W}here,setParameter{,s}}`,
    ],
    'io:file': ['Symfony.Component.Filesystem.Filesystem().*'],
  },
  renderers: [...SYMFONY_RESPONSES, `${CONTROLLER}.{render,renderBlock,stream}`],
  selfContained: [`${FOUNDATION}.{,Json,Redirect}Response`, 'Symfony.Component.{String,PasswordHasher}'],
};

export const PHP = [laravel, symfony];
