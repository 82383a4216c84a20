import type { FlowTable } from '../language';
import { each } from '../patterns';
import { COMPARISON_METHODS } from './expressions';

const HTTP_CLIENTS = 'requests requests.Session() httpx httpx.*Client() aiohttp.ClientSession() urllib3*';
const DATABASES = `sqlite3.* psycopg* pymysql.* MySQLdb.* mysql.* asyncpg.* oracledb.* cx_Oracle.* pyodbc.* sqlalchemy.*
  pymongo.* redis.* django.db.connection*`;
const UNTRACED_DATABASES = '?.*cursor ?.cursor() ?.cur ?.conn ?.*connection ?.db ?.session';
const LOG_LEVELS = 'debug info warning warn error exception critical log';

export const table: FlowTable = {
  environment: {
    objects: 'os.environ os.environb',
    getters: 'os.getenv os.getenvb',
  },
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
      ${each('pathlib.* ?.*', 'write_text write_bytes')} pathlib.*.open*`,
    'io:network': `requests.* httpx.* aiohttp.* urllib3.* urllib.request.* http.client.* socket.socket().*
      socket.create_connection* smtplib.* ftplib.* websockets.* django.http.*Response* flask.jsonify flask.make_response
      flask.redirect ${each('?.*sock ?.*socket', 'send sendall sendto')} ?.wfile.write`,
    'io:database': `${DATABASES} ${each(UNTRACED_DATABASES, 'execute executemany executescript callproc')}
      ${each('?.objects', 'get filter exclude create update raw get_or_create update_or_create bulk_create')}`,
    'io:process': `subprocess.* os.system os.popen os.exec* os.spawn* os.posix_spawn* asyncio.create_subprocess_* pty.spawn`,
    'io:log': `print pprint.pprint pprint.pp sys.stdout.* sys.stderr.* sys.exit warnings.warn* traceback.print_* syslog.syslog
      click.echo click.secho rich.print loguru.* structlog.*
      ${each('logging logging.* ?.log ?.*logger ?.getLogger()', LOG_LEVELS)} ${each('?.stdout ?.stderr', 'write')}`,
  },
  outputMethods: `write writelines send sendall execute executemany post put request ${LOG_LEVELS}`,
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
    fillsFirst: `heapq.heappush bisect.insort* object.__setattr__ operator.setitem dict.update dict.__setitem__
      list.append list.extend set.add *.__init__`,
  },
  hooks: {
    readsAny: '__getattribute__',
    readsMissing: '__getattr__',
    writes: '__setattr__',
    gets: '__get__',
    sets: '__set__',
    accessors: 'property()',
  },
  quoting: '__getitem__ __delitem__ __getattribute__ pop remove index int float',
  closers: '__exit__ __aexit__',
  tupleBase: 'NamedTuple',
  comparisons: [...COMPARISON_METHODS.values()].flat().join(' '),
  callMethod: '__call__',
  afterConstruction: '__post_init__',
};
