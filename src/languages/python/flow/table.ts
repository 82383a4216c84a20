import type { FlowTable } from '../../../facts/flow/language';
import { each } from '../../../facts/flow/patterns';
import { COMPARISON_METHODS } from './protocols';

const HTTP_CLIENTS = 'requests requests.Session() httpx httpx.*Client() aiohttp.ClientSession() urllib3*';
const DATABASES = `sqlite3.* psycopg* pymysql.* MySQLdb.* mysql.* asyncpg.* oracledb.* cx_Oracle.* pyodbc.* sqlalchemy.*
  pymongo.* redis.* django.db.connection*`;
const UNTRACED_DATABASES = '?.*cursor ?.cursor() ?.cur ?.conn ?.*connection ?.db ?.session';
const BUILT_IN_ERRORS = `Exception BaseException ExceptionGroup StopIteration StopAsyncIteration ${`Arithmetic Assertion
  Attribute Connection EOF FileExists FileNotFound Import Index IO Key Lookup Name NotImplemented OS Overflow Permission
  Runtime Syntax Timeout Type Unicode Value ZeroDivision`.replace(/\w+/g, '$&Error')}`;
/** A path that `/` made cannot be traced, so the methods that only paths have also go by their names. */
const PATH_METHODS = `${each('pathlib.* ?.*', 'read_text read_bytes write_text write_bytes mkdir rmdir iterdir symlink_to')}
  ${each('pathlib.*', 'touch unlink rename chmod')}`;
const UNTRACED_PATH_METHODS = each('?.*', 'open touch unlink rename chmod');
const LOG_LEVELS = 'debug info warning warn error exception critical log';
/** A shell, a command that lists the environment, and a program whose code is an argument. */
const PRINTS_ENVIRONMENT = [
  /\bshell\s*=(?!\s*False)|\bcreate_subprocess_shell\b/,
  /\b(?:printenv|envsubst)\b|["'](?:[\w/]*\/)?(?:env|(?:ba|da|z|k|fi|pw)?sh|cmd|powershell)(?:\.exe)?["' ]/,
  /\bsys\.executable\b|,\s*["']-[ce]["']\s*,|\[\s*["'](?:python[\d.]*|node|perl|ruby|php|awk|jq)["']/,
];

export const table: FlowTable = {
  environment: {
    objects: 'os.environ os.environb',
    getters: 'os.getenv os.getenvb decouple.config environ.Env() environ.Env().str',
  },
  childEnvironment: { keyword: 'env', printedBy: new RegExp(PRINTS_ENVIRONMENT.map(({ source }) => source).join('|')) },
  sources: {
    'io:file': `open() io.open() codecs.open() gzip.open() os.read() os.fdopen() os.listdir() aiofiles.open()
      ${each('pathlib.* ?.*', 'read_text() read_bytes()')} pathlib.*.open()`,
    'io:network': `${each(HTTP_CLIENTS, 'get() post() put() patch() delete() head() request()')} urllib.request.urlopen()
      socket.socket() socket.create_connection() http.client.HTTP*Connection() asyncio.open_connection() flask.request
      ${each('?.request', 'GET POST FILES COOKIES META body headers data args form json query_params')}`,
    'io:database': `${each(`${DATABASES} ${UNTRACED_DATABASES}`, 'execute() fetch*()')} sqlalchemy.*.query()
      pymongo.*.find*() redis.*.get() ${each('?.objects', 'get() filter() all() raw()')}`,
    'io:process': `sys.argv argparse.*.parse_args() argparse.*.parse_known_args() os.popen()
      ${each('subprocess', 'run() Popen() check_output() getoutput()')} asyncio.create_subprocess_*()`,
    'io:log': 'sys.stdin input() getpass.getpass() fileinput.input()',
  },
  sinks: {
    'io:env': 'os.putenv',
    'io:file': `open open().* io.open* codecs.open* gzip.open* aiofiles.* tempfile.* shutil.* json.dump pickle.dump
      csv.*riter().write* ${each('os', 'open write fdopen* remove unlink rename replace mkdir makedirs rmdir chmod')}
      ${PATH_METHODS} pathlib.*.open*`,
    'io:network': `requests.* httpx.* aiohttp.* urllib3.* urllib.request.* http.client.* socket.socket().*
      socket.create_connection* smtplib.* ftplib.* websockets.* django.http.*Response* flask.jsonify flask.make_response
      flask.redirect ${each('?.*sock ?.*socket', 'send sendall sendto')} ?.wfile.write`,
    'io:database': `${DATABASES} ${each(UNTRACED_DATABASES, 'execute executemany executescript callproc')}
      ${each('?.objects', 'get filter exclude create update raw get_or_create update_or_create bulk_create')}`,
    'io:process': `subprocess.* os.system os.popen os.exec* os.spawn* os.posix_spawn* asyncio.create_subprocess_* pty.spawn`,
    'io:log': `print pprint.pprint pprint.pp sys.stdout.* sys.stderr.* sys.exit exit SystemExit input argparse.*.error argparse.*.exit warnings.warn* traceback.print_* syslog.syslog
      click.echo click.secho rich.print loguru.* structlog.*
      ${each('logging logging.* ?.log ?.*logger ?.getLogger()', LOG_LEVELS)} ${each('?.stdout ?.stderr', 'write')}`,
  },
  possibleSinks: { 'io:log': 'os.write logging.getLogger', 'io:file': UNTRACED_PATH_METHODS },
  objectSinks: `${PATH_METHODS} pathlib.*.open ${UNTRACED_PATH_METHODS}`,
  selfContained: `abs aiter all anext any ascii bin bool bytearray bytes callable chr classmethod complex dict dir divmod
    enumerate filter float format frozenset hasattr hash hex id int isinstance issubclass iter len list map max memoryview min
    next object oct ord pow property range repr reversed round set slice sorted staticmethod str sum tuple type zip input
    ${BUILT_IN_ERRORS} __name__ __file__ abc argparse array ast base64 binascii bisect calendar cmath collections
    concurrent.futures contextlib contextvars copy csv dataclasses datetime decimal difflib email enum fnmatch fractions
    graphlib hashlib heapq hmac html inspect io.StringIO io.BytesIO ipaddress itertools json keyword math mimetypes numbers
    operator os.path os.environ* os.getenv* os.fspath os.getcwd pickle.dumps pickle.loads pprint.pformat queue random re
    secrets shlex statistics string struct sys.argv sys.stdin sys.exc_info textwrap threading time tomllib traceback types
    typing typing_extensions unicodedata urllib.parse uuid weakref zlib zoneinfo gzip.compress gzip.decompress
    codecs.encode codecs.decode pathlib.Pure* pathlib.Path logging.getLogger
    ${each('asyncio', 'run gather sleep wait* create_task ensure_future to_thread shield as_completed *Queue Lock Event')}
    ${each('functools', 'partial* wraps update_wrapper reduce cache lru_cache cached_property total_ordering cmp_to_key')}
    ${each('pydantic', 'BaseModel Field Secret* *_validator')} attr attrs pytest unittest`,
  relays: 'logging.* warnings.*',
  runners: `functools.partial functools.reduce threading.Thread threading.Timer asyncio.to_thread operator.call
    concurrent.futures.*.submit concurrent.futures.*.map itertools.starmap`,
  wrappers: 'functools.partial copy.copy copy.deepcopy contextlib.closing weakref.proxy',
  caches: 'functools.cache functools.lru_cache* functools.cached_property',
  clientHooks: [
    { clients: 'httpx.*', hooks: 'httpx.{,Async}Client httpx.{Auth,{,Async}{Base,HTTP}Transport}' },
    { clients: 'requests.*', hooks: 'requests.*.hooks*.append requests.adapters.HTTPAdapter requests.auth.AuthBase' },
    { clients: 'sqlalchemy.* sqlmodel.*', hooks: 'sqlalchemy.event.{listen,listens_for()}' },
  ],
  saveMethod: 'save',
  shared: 'sys.modules[] sys.modules.get() importlib.import_module() __import__() sys.argv sys.path',
  views: `memoryview weakref.ref weakref.proxy collections.ChainMap csv.writer csv.DictWriter io.TextIOWrapper
    operator.getitem`,
  patchers: 'patch object setattr',
  classMembers: '__class__',
  finalizers: '__del__',
  metaclassHooks: '__call__ __new__ __init__ __prepare__ __setattr__ __getattribute__',
  hazards: {
    uncaught: /\b(excepthook|unraisablehook|set_exception_handler)\b/,
    redirected: /\bredirect_std(out|err)\(/,
    handled: /\b(exc_info|exception\(|format_exc|print_exc)/,
    introspected:
      /\.(f_locals|f_globals|__closure__|__(kw)?defaults__|__annotations__|_[A-Z]\w*__\w*[^\W_]\b|__(dict|class)__ *=[^=])|\bgc\.get_/,
  },
  buffers: 'io.StringIO() io.BytesIO() bytearray()',
  methods: {
    tests: 'startswith endswith isdigit isalpha isalnum isspace isupper islower isidentifier issubset issuperset',
    computes: `format format_map join split rsplit splitlines partition rpartition strip lstrip rstrip lower upper title
      capitalize casefold replace encode decode removeprefix removesuffix zfill ljust rjust center translate find rfind index
      count group groups groupdict match search fullmatch sub findall isoformat strftime hexdigest`,
    rearranges: 'keys items',
    adds: 'append appendleft add insert setdefault',
    extends: 'extend update',
    takes: 'popleft',
    takesByKey: 'get pop',
    keeps: 'copy values union difference intersection sort reverse remove discard',
  },
  functions: {
    tests: `isinstance issubclass hasattr callable bool any all type id os.path.exists os.path.isdir os.path.isfile
      functools.wraps`,
    computes: 'str repr int float len bytes format hash json.dumps os.path.*',
    takes: 'next min max',
    keeps: 'list tuple set frozenset sorted reversed iter filter copy.copy copy.deepcopy typing.cast itertools.chain',
    maps: 'map',
    fillsFirst: `heapq.heappush bisect.insort* object.__setattr__ operator.setitem operator.iadd operator.iconcat operator.ior heapq.heappushpop heapq.heapreplace
      dict.update dict.__setitem__
      list.append list.extend set.add *.__init__`,
  },
  traits: {
    takesData: 'pop union difference intersection remove discard',
    keepsOrder: 'cast',
    givesInput: 'sort reverse cast',
    setsByKey: 'setdefault',
    readsText: 'read*',
    mayBeRequest: 'index search find count replace translate',
    picks: 'choice heappop',
    configures: 'add_header putheader set_cookie',
    createsModel: '{,a}{create,get_or_create,update_or_create}',
  },
  globalObjects: 'builtins',
  writeMethod: 'write',
  hooks: {
    readsAny: '__getattribute__',
    readsMissing: '__getattr__',
    readsClassItem: '__class_getitem__',
    writes: '__setattr__',
    gets: '__get__',
    sets: '__set__',
    accessors: 'property()',
  },
  quoting: '__getitem__ __delitem__ __getattribute__ pop remove index int float next',
  failing: {
    KeyError: '__getitem__ __delitem__ pop remove',
    AttributeError: '__getattribute__',
    SystemExit: 'argparse.*.parse_args',
    ValidationError: 'pydantic.BaseModel',
    ValueError: 'index int float datetime.*.strptime datetime.*.fromisoformat ipaddress.ip_* enum.*Enum',
    FileNotFoundError: `open ${each('os', 'remove unlink rename mkdir makedirs rmdir listdir stat')} pathlib.*.read_* pathlib.*.open
      zoneinfo.ZoneInfo`,
    HTTPError: '{requests,httpx,aiohttp}.*.raise_for_status',
    CalledProcessError: each('subprocess', 'run check_call check_output'),
  },
  errorBases: {
    KeyError: 'LookupError',
    ValidationError: 'ValueError',
    IndexError: 'LookupError',
    FileNotFoundError: 'OSError IOError',
    PermissionError: 'OSError IOError',
    NotImplementedError: 'RuntimeError',
    CalledProcessError: 'SubprocessError',
  },
  closers: '__exit__ __aexit__',
  tupleBase: 'NamedTuple',
  comparisons: [...COMPARISON_METHODS.values()].flat().join(' '),
  hasNoPointers: true,
  callMethod: '__call__',
  afterConstruction: '__post_init__',
};
