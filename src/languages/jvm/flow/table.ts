import type { FlowTable } from '../../../facts/flow/language';
import { classesOf } from '../../../facts/flow/patterns';

const SYSTEM = '{,java.lang.}System';
const FILES = 'java.nio.file.Files';
const SOCKETS = classesOf('java.net', 'Socket ServerSocket DatagramSocket URLConnection HttpURLConnection');
const REQUEST = '{javax,jakarta}.servlet.{ServletRequest,http.HttpServletRequest}()';
const RESPONSE = '{javax,jakarta}.servlet.{ServletResponse,http.HttpServletResponse}()';
const SQL = 'java.sql.{Connection,Statement,PreparedStatement,CallableStatement,DriverManager}';
const WRITERS = classesOf(
  'java.io',
  'PrintWriter PrintStream BufferedWriter OutputStreamWriter BufferedOutputStream DataOutputStream ObjectOutputStream',
);
const FILE_METHODS = '{delete*,mkdir*,createNewFile,createTempFile,renameTo,list*,exists,isFile,isDirectory}';
const OPENERS = 'java.net.*.open{Stream,Connection}';
const LOGGERS = `{org.slf4j,org.apache.logging.log4j,org.apache.log4j,java.util.logging}.{Logger(),*.getLogger()}
  org.apache.commons.logging.{Log(),LogFactory.getLog()} ?.log ?.*logger`;

export const table: FlowTable = {
  environment: { objects: '', getters: `${SYSTEM}.getenv` },
  sources: {
    'io:file': `${FILES}.{read*,lines,newBufferedReader,newInputStream}() java.io.{FileReader,FileInputStream,RandomAccessFile}()`,
    'io:network': `java.net.http.HttpClient*.{send,sendAsync}() java.net.*.{openStream,getInputStream}()
      ${REQUEST}.{getParameter*,getHeader*,getCookies,getQueryString,getInputStream,getReader,getPathInfo,getRequestUR*}()`,
    'io:database': `${SQL}*.{executeQuery,getResultSet}()`,
    'io:process': `program.main {,java.lang.}ProcessBuilder*.start() {,java.lang.}Runtime*.exec()`,
    'io:log': `${SYSTEM}.in ${SYSTEM}.console()`,
  },
  sinks: {
    'io:env': '{,java.lang.}ProcessBuilder*.environment().*',
    'io:file': `${FILES}.* java.io.{FileReader,FileWriter,FileInputStream,FileOutputStream,RandomAccessFile}{,().*}
      java.io.File{,()}.${FILE_METHODS}`,
    'io:network': `java.net.http.HttpClient* ${OPENERS} ${SOCKETS.replace(/\S+/g, '$&{,().*}')} ${RESPONSE}.*`,
    'io:database': `${SQL}{.*,().*}`,
    'io:process': '{,java.lang.}ProcessBuilder{,().*} {,java.lang.}Runtime*.exec',
    'io:log': `${SYSTEM}.{out,err}.* ?.*.printStackTrace
      ${LOGGERS.replace(/\S+/g, '$&.{log,trace,debug,info,warn,warning,error,severe,fatal,fine*,at*().*}')}`,
  },
  possibleSinks: { 'io:file': 'java.io.{PrintWriter,PrintStream} java.util.Scanner' },
  objectSinks: `${OPENERS} java.io.File().${FILE_METHODS}`,
  // A class is listed by its name, since a name may also be taken for one of any package that is imported whole.
  selfContained: `super this program ${SYSTEM}.{getenv,in,currentTimeMillis,nanoTime,arraycopy,lineSeparator,exit} ${WRITERS}
    ${classesOf(
      '{,java.lang}',
      `Object String StringBuilder StringBuffer CharSequence Integer Long Short Byte Double Float Boolean Character Number Math
      Enum Record Iterable Runnable Thread ThreadLocal Throwable Error AssertionError Exception RuntimeException
      Illegal*Exception UnsupportedOperationException NullPointerException NumberFormatException IndexOutOfBoundsException`,
    )}
    ${classesOf(
      'java.util',
      `List ArrayList LinkedList Set HashSet LinkedHashSet TreeSet EnumSet Map HashMap LinkedHashMap TreeMap EnumMap Queue Deque
      ArrayDeque PriorityQueue Stack Collection Collections Arrays Iterator Optional Objects Comparator StringJoiner Scanner UUID
      Base64 HexFormat Date Locale Random NoSuchElementException stream.{*Stream,Collectors,StreamSupport}
      regex.{Pattern,Matcher} function.*{Function,Consumer,Supplier,Predicate,Operator}
      concurrent.{Concurrent*,CopyOnWrite*,*BlockingQueue,*Future,Executor*,Callable,TimeUnit,CountDownLatch,atomic.Atomic*}`,
    )}
    ${classesOf('java.io', 'File String{Reader,Writer} ByteArray{In,Out}putStream Buffered{Reader,InputStream} InputStreamReader {,Unchecked}IOException')}
    ${classesOf('java.net', 'URI URL URLEncoder URLDecoder http.HttpRequest')}
    java.nio.file.{Path,Paths} java.nio.{ByteBuffer,charset.*Charset*} java.math.Big{Decimal,Integer}
    java.time.{Local*,Zone*,Offset*,Instant,Duration,Period,Clock,format.DateTimeFormatter,temporal.Chrono*}
    java.text.{Message,Number,Decimal,Date,SimpleDate}Format java.text.ParseException java.security.MessageDigest`,
  relays: 'java.util.logging.*',
  clientHooks: [
    {
      clients: 'org.springframework.web.*',
      hooks: 'org.springframework.*.{getInterceptors().add,setInterceptors,requestInterceptor,filter}',
      methods: 'intercept',
    },
  ],
  shared: `${SYSTEM}.getProperties()`,
  runners: '',
  wrappers: 'java.util.Objects.requireNonNull',
  streams: WRITERS,
  streamTypes: 'java.io.{Writer,OutputStream}',
  views: `${WRITERS} java.nio.ByteBuffer.wrap java.util.Arrays.asList java.util.Collections.{unmodifiable*,synchronized*}
    *.{subList,subMap,keySet,values,entrySet,iterator,listIterator}`,
  patchers: '',
  classMembers: '',
  finalizers: 'close finalize',
  conversions: 'toString',
  hazards: {
    advised: /@(?:\w+\.)*Aspect\b/,
    uncaught: /\bset(Default)?UncaughtExceptionHandler\(/,
    redirected: /\bSystem\.set(Out|Err)\(/,
    introspected: /\bjava\.lang\.(reflect|invoke)\b/,
  },
  buffers: '{,java.lang.}StringBu*() java.io.{StringWriter,ByteArrayOutputStream}()',
  methods: {
    tests: `equals equalsIgnoreCase isEmpty isBlank isPresent contains containsKey containsValue startsWith endsWith matches
      compareTo indexOf hasNext clear close flush getClass`,
    computes: `toString length size hashCode trim strip toLowerCase toUpperCase substring replace replaceFirst split concat
      formatted charAt toCharArray getBytes getMessage repeat intern name`,
    rearranges: 'keySet entrySet collect reduce flatMap getKey getValue',
    adds: 'append add addFirst addLast offer push put putIfAbsent set',
    extends: 'addAll putAll',
    takes: 'next poll pop peek remove take getFirst getLast orElse orElseThrow',
    takesByKey: 'get getOrDefault',
    keeps: `stream parallelStream iterator values filter sorted sort distinct limit skip toList toArray subList clone forEach
      ifPresent findFirst findAny anyMatch allMatch noneMatch removeIf`,
    maps: 'map',
    fills: 'read readFully getChars drainTo',
  },
  functions: {
    tests: 'java.util.Objects.{equals,isNull,nonNull}',
    computes: `{,java.lang.}{String,Integer,Long,Double,Boolean,Math}{,.valueOf,.format,.join,.parse*,.toString,.min,.max,.abs}
      java.util.{Objects,Arrays}.toString`,
    keeps: `java.util.{{Array,Linked}List,{Hash,LinkedHash,Tree}{Set,Map},ArrayDeque} java.util.{List,Set,Map}.copyOf java.util.Arrays.{stream,copyOf*}
      java.util.Collections.{unmodifiable*,sort,reverse}`,
    collects: 'java.util.{List,Set,Optional,stream.Stream}.{of,ofNullable} java.util.Collections.singleton{,List}',
    adds: '*{Map,StringBuilder,StringBuffer}().replace',
    fillsFirst: 'java.util.Collections.{addAll,fill} java.util.Arrays.fill',
    fills: `${SYSTEM}.arraycopy`,
  },
  traits: {
    takesData: 'remove orElse orElseThrow toArray subList limit skip',
    givesYesOrNo: 'anyMatch allMatch noneMatch removeIf',
    givesReceiver: 'append',
    namesClass: 'ToStringCreator ToStringBuilder toStringHelper',
    setsByKey: 'put putIfAbsent',
    readsText: 'read*',
    mayBeRequest: 'replace',
    picks: 'getValue requireNonNullElse firstNonNull defaultIfNull getOnlyElement',
    configures: 'set{String,Object,Bytes,Parameter,Header,RequestProperty} add{Header,RequestProperty} command',
  },
  writeMethod: 'write',
  failing: {
    NumberFormatException: '{,java.lang.}{Integer,Long,Double}.{parse*,valueOf}',
    IOException: `${FILES}.* java.io.File*`,
  },
  errorBases: { NumberFormatException: 'IllegalArgumentException' },
  structs: {},
  invokers: 'apply applyAsInt applyAsLong applyAsDouble accept test get run call compare',
  lambdasImplement: true,
  declaresOverrides: true,
  entityAnnotations: 'Entity MappedSuperclass Embeddable',
  modelEntries: 'ModelAttribute SessionAttribute RequestAttribute',
  hasInnerClasses: true,
  importsByLinker: true,
};
