import { wordsOf } from '../../../common/words';
import type { FlowTable } from '../../../facts/flow/language';
import { LOOSE_MACRO } from './captures';
import { LOWERED_FUNCTIONS, LOWERED_METHODS } from './standard';

/** A name of the standard library, with its namespace or without. */
const std = (names: string): string => `{,std.}${/\s/.test(names) ? `{${wordsOf(names).join()}}` : names}`;

const FILES = std('fopen freopen fdopen tmpfile open openat creat mkstemp ifstream ofstream fstream');
const SOCKETS = '{socket,accept,accept4}';
const CONTAINERS = `vector deque list forward_list array span stack queue priority_queue set multiset unordered_set map multimap
  unordered_map pair tuple optional variant any unique_ptr shared_ptr weak_ptr atomic function reference_wrapper initializer_list`;
const TEXTS = 'string wstring string_view';
const STRING_STREAMS = 'stringstream ostringstream istringstream';
const ERRORS = 'runtime_error logic_error invalid_argument out_of_range domain_error range_error system_error';
const TESTS = `malloc calloc free alloca strcmp strncmp strcasecmp strncasecmp memcmp isalpha isdigit isalnum isspace isupper islower
  isprint isxdigit fnmatch regexec isatty assert exit abort _exit fclose pclose close fflush feof ferror fseek va_end pthread_mutex_* pthread_cond_* bzero
  lock_guard unique_lock scoped_lock mutex make_unique make_shared`;
const COMPUTES = `strlen strnlen strdup strndup strspn strcspn strtonum strerror atoi atol atoll atof
  tolower toupper abs labs fabs sqrt pow floor ceil round htons htonl ntohs ntohl fgetc getc fileno to_string stoi stol stoul
  stoll stod format ${TEXTS} ${ERRORS}`;

export const table: FlowTable = {
  environment: { objects: 'environ', getters: `${std('getenv')} secure_getenv` },
  sources: {
    'io:file': `${std('fopen freopen open openat ifstream fstream readlink')}()`,
    'io:network': `{recv,recvfrom,recvmsg,accept,accept4,socket}()`,
    'io:database': '{sqlite3_column_{text,blob,int,int64,double},PQgetvalue,mysql_fetch_row}()',
    'io:process': 'program.main optarg popen()',
    'io:log': `stdin cin wcin STDIN_FILENO ${std('scanf getchar')}()`,
  },
  sinks: {
    'io:env': `setenv ${std('putenv')}`,
    'io:file': `${FILES} ${FILES}().{write,put,open} ${std('remove rename')} {unlink,realpath,readlink,mkdir,rmdir,stat,lstat,access,chmod,chdir,opendir,symlink}
      std.filesystem.{remove*,rename,copy*,create_*,exists}`,
    'io:network': `{send,sendto,sendmsg,connect,getaddrinfo,gethostbyname,SSL_write,curl_easy_setopt} ${SOCKETS}().write`,
    'io:database': 'sqlite3_{exec,prepare*,bind_*} PQ{exec*,prepare,sendQuery*} mysql_{query,real_query,stmt_prepare}',
    'io:process': `${std('system')} popen popen().write exec{l,lp,le,v,vp,ve,vpe} posix_spawn{,p} CreateProcess{,A,W}`,
    'io:log': `${std('printf vprintf wprintf puts putchar perror print println')} {,v}syslog {,v}{err,warn}{,x} {stdout,stderr,cout,wcout,cerr,wcerr,clog,STDOUT_FILENO,STDERR_FILENO}.*`,
  },
  possibleSinks: {},
  selfContained: `${std(`${LOWERED_FUNCTIONS} ${TESTS} ${COMPUTES} ${CONTAINERS} ${STRING_STREAMS}`)} ${std('getenv exception')}
    ${std('qsort sort stable_sort reverse for_each transform accumulate count count_if any_of all_of none_of bind invoke thread async')}
    pthread_create program optarg stdin cin wcin STDIN_FILENO environ`,
  shared: 'program.main',
  runners: `pthread_create ${std('thread async bind invoke')}`,
  wrappers: '',
  streams: 'fdopen fileno',
  streamTypes: `FILE ${std('ostream iostream wostream')}`,
  views: '',
  patchers: '',
  classMembers: '',
  finalizers: '~*',
  hazards: {
    redirected: /\b(dup2|freopen)\s*\(|\bc(out|err|log)\.rdbuf\(\s*[^\s)]/,
    // Memory that is read as another type, jumps out of a function, pointers to members, assembly, the text that `strtok`
    // keeps, and functions that clean up a variable.
    introspected:
      /\b(union\b[\w\s]*\{|container_of|offsetof|reinterpret_cast|longjmp|dlsym|strtok ?\(|(__attribute__ ?\(\( ?|gnu::)(__)?cleanup|(__)?asm(__)?\b)|(->|\.)\*\w|\((const )?(struct \w+|(?!u?int|s?size|[uw]_?char)\w+_t|[A-Z]\w+) ?\*\) ?[&a-z_]\w*\b(?! ?\()/,
    captured: LOOSE_MACRO,
    converted: /\boperator +(?!bool|new|delete)\w/,
  },
  buffers: `${std(STRING_STREAMS)}()`,
  methods: {
    tests: `${LOWERED_METHODS} empty clear count contains compare starts_with ends_with has_value pop pop_back pop_front reserve
      unlock close flush good eof fail is_open join detach`,
    computes: 'size length substr what',
  },
  functions: { tests: std(`${LOWERED_FUNCTIONS} ${TESTS} ${CONTAINERS}`), computes: std(COMPUTES) },
  failing: {},
  errorBases: Object.fromEntries(wordsOf(ERRORS).map((name) => [name, 'exception'])),
  writeMethod: 'write',
  callMethod: 'operator()',
  structs: {},
};
