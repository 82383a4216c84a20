import type { FlowTable } from '../../../facts/flow/language';

const OBJECT_DATABASES = '{PDO,PDOStatement,mysqli,mysqli_stmt,SQLite3,SQLite3Stmt,Redis,Doctrine.DBAL.Connection}';
const UNTRACED_DATABASES = '?.{pdo,db,dbh,conn,*connection,stmt,statement,wpdb}';
const HTTP_CLIENTS = `{GuzzleHttp.Client,GuzzleHttp.ClientInterface,Psr.Http.Client.ClientInterface,Symfony.Contracts.HttpClient.HttpClientInterface}()`;
const LOGGERS = '{Psr.Log.LoggerInterface(),Monolog.Logger(),?.log,?.*logger}';
/** What a script prints is the response on a server, and the standard output on the command line. */
const PRINTS = 'echo printf vprintf var_dump debug_zval_dump';
/** They print unless their second argument asks for the text. */
const MAY_PRINT = 'print_r var_export';
const STREAM_WRITERS = 'fwrite fputs fprintf vfprintf fputcsv';
const TEXT_FUNCTIONS = `str_{contains,starts_with,ends_with,replace,ireplace,pad,repeat,split,word_count,getcsv,rot13,shuffle}
  str{len,pos,ipos,rpos,ripos,str,istr,rchr,rev,tolower,toupper,tr,cmp,casecmp,ncmp,ncasecmp,natcmp,spn,cspn,val,totime,ip_tags,ipslashes}
  substr{,_count,_replace,_compare} {,l,r}trim {uc,lc}first ucwords wordwrap nl2br implode join explode {,v}sprintf number_format
  html{specialchars,entities,specialchars_decode,_entity_decode} addslashes addcslashes {,raw}url{en,de}code http_build_query parse_url
  base64_{en,de}code bin2hex hex2bin json_encode serialize md5 sha1 crc32 hash hash_hmac password_hash chr ord pack iconv
  mb_{str*,substr*,convert_case,convert_encoding} preg_{quote,replace,split} {int,float}val basename dirname pathinfo
  escapeshell{arg,cmd} abs round floor ceil intdiv date gmdate count`;
const TESTS = `is_{array,string,int,float,bool,null,numeric,object,callable,iterable,countable,scalar,a,subclass_of} in_array ctype_*
  array_{key_exists,is_list} {class,method,property,function}_exists defined gettype get_debug_type boolval hash_equals
  password_verify preg_match preg_match_all`;
const KEEPERS =
  'array_{filter,merge,replace,slice,unique,reverse,diff,diff_key,intersect,intersect_key} u{,a,k}sort {,a,k}{,r}sort';
const TAKERS = 'reset end current next prev array_{pop,shift,first,last,find}';
const ERRORS = `{,Runtime,Logic,InvalidArgument,Domain,Length,OutOfRange,OutOfBounds,Range,Overflow,Underflow,UnexpectedValue,BadMethodCall,BadFunctionCall,Json,Error}Exception
  {,Type,Value}Error Throwable`;

export const table: FlowTable = {
  environment: { objects: '_ENV _SERVER', getters: 'getenv' },
  sources: {
    'io:file': '{file_get_contents,file,fread,fgets,fgetcsv,stream_get_contents,parse_ini_file,scandir,glob}()',
    'io:network': `_GET _POST _REQUEST _COOKIE _FILES _SERVER {getallheaders,filter_input,filter_input_array,curl_exec,socket_read}()
      ${HTTP_CLIENTS}.{request,send,sendRequest,get,post,put,patch,delete}()
      Psr.Http.Message.ServerRequestInterface().{getQueryParams,getParsedBody,getBody,getCookieParams,getHeader*,getUri}()`,
    'io:database': `{${OBJECT_DATABASES}*,${UNTRACED_DATABASES}}.{query,fetch*,executeQuery,get_result*}()
      {mysqli_query,mysqli_fetch_*,pg_query*,pg_fetch_*}()`,
    'io:process': '{getopt,exec,shell_exec,system,popen,proc_open}() argv',
    'io:log': 'readline() STDIN',
  },
  sinks: {
    'io:env': 'putenv',
    'io:file': `${STREAM_WRITERS} file_put_contents file_get_contents file fopen readfile unlink rename copy mkdir rmdir touch chmod
      symlink move_uploaded_file scandir glob SplFileObject{,().*}`,
    'io:network': `${PRINTS} header setcookie setrawcookie mail curl_* fsockopen socket_* stream_socket_* ${HTTP_CLIENTS}.*`,
    'io:database': `${OBJECT_DATABASES}{,().*} mysqli_* pg_* ${UNTRACED_DATABASES}.{query,exec,execute*,prepare,bind*}`,
    'io:process':
      'exec shell_exec system passthru popen proc_open pcntl_exec Symfony.Component.Process.Process{,.*,().*}',
    'io:log': `${PRINTS} STDERR.write error_log syslog trigger_error user_error
      ${LOGGERS}.{log,debug,info,notice,warning,error,critical,alert,emergency}`,
  },
  // A stream may be a socket, or `php://stderr`.
  possibleSinks: {
    'io:network': `${MAY_PRINT} ${STREAM_WRITERS} file_get_contents file_put_contents fopen`,
    'io:log': `${MAY_PRINT} ${STREAM_WRITERS} file_put_contents`,
  },
  selfContained: `${TEXT_FUNCTIONS} ${TESTS} ${KEEPERS} ${TAKERS} ${ERRORS} ${MAY_PRINT} array_* key iterator_to_array range min max
    shuffle nat{,case}sort preg_* json_decode parse_str sscanf unpack filter_var get_object_vars get_class assert getenv
    time microtime {,mt_}rand random_* uniqid fclose PHP_* stdClass ArrayIterator ArrayObject
    Spl{Stack,Queue,ObjectStorage,DoublyLinkedList} Date{Time,TimeImmutable,TimeInterface,TimeZone,Interval}
    _GET _POST _REQUEST _COOKIE _FILES _SERVER _ENV argv`,
  relays: 'trigger_error user_error',
  shared: 'GLOBALS _SESSION _GET _POST _REQUEST _COOKIE _FILES',
  runners: '',
  wrappers: 'Closure.fromCallable',
  views: 'ArrayIterator ArrayObject',
  patchers: '',
  classMembers: '',
  finalizers: '__destruct',
  conversions: '__toString jsonSerialize __serialize',
  hazards: {
    uncaught: /\b(?:set_exception_handler|register_shutdown_function)\(/,
    redirected: /\bob_start\(/,
    introspected:
      /\b(?:debug_backtrace|getTrace)\(|\bnew \\?Reflection(?:Object|Property|Function)\b|->bindTo\(|\bClosure::bind\(/,
    global:
      /\bglobal\s+\$|\$GLOBALS\b|(?<![\w>$'"])(?:include|require)(?:_once)?\b[ (]*[$'"A-Z_d](?![^;]*autoload\.php)/,
  },
  buffers: '',
  methods: { computes: 'getMessage', adds: 'push enqueue attach', takes: 'dequeue' },
  functions: {
    tests: TESTS,
    computes: TEXT_FUNCTIONS,
    keeps: KEEPERS,
    takes: `${TAKERS} min max`,
    maps: 'array_map',
    rearranges:
      'array_{values,keys,flip,combine,column,chunk,fill,fill_keys,pad,push,unshift,splice} iterator_to_array get_object_vars',
  },
  traits: { takesData: 'array_{merge,replace,slice,diff,diff_key,intersect,intersect_key} min max' },
  hooks: {
    readsAny: '',
    readsMissing: '__get',
    readsClassItem: '',
    writes: '__set',
    gets: '',
    sets: '',
    accessors: '',
  },
  failing: { PDOException: 'PDO*' },
  errorBases: {
    InvalidArgumentException: 'LogicException',
    DomainException: 'LogicException',
    UnexpectedValueException: 'RuntimeException',
    OutOfBoundsException: 'RuntimeException',
    PDOException: 'RuntimeException',
  },
  callMethod: '__invoke',
  callsByName: true,
  importsByLinker: true,
};
