import type { FlowTable } from '../../../facts/flow/language';
import { classesOf } from '../../../facts/flow/patterns';

const ENVIRONMENT = '{,System.}Environment';
const CONSOLE = '{,System.}Console';
const FILES = '{,System.IO.}{File,Directory}';
const HTTP = '{,System.Net.Http.}{HttpClient(),IHttpClientFactory().CreateClient()}';
const COMMANDS = '{System.Data,Microsoft.Data,Npgsql,MySql*}.*{Sql,Sqlite,sql,Db,Odbc}{Command,Connection}{,()}';
const PROCESS = '{,System.Diagnostics.}{Process,ProcessStartInfo}';
const WRITERS = classesOf('{,System.IO}', 'StreamWriter BinaryWriter BufferedStream');
const LOGGERS =
  '{,Microsoft.Extensions.Logging.}ILogger() Serilog.{Log,ILogger()} NLog.*Logger() log4net.ILog() ?.log ?.*logger';

export const table: FlowTable = {
  environment: { objects: '', getters: `${ENVIRONMENT}.GetEnvironmentVariable{,s}` },
  sources: {
    'io:file': `${FILES}.{Read*,Open*}() {,System.IO.}FileStream()`,
    'io:network': `${HTTP}.{Get,Post,Put,Patch,Delete,Send}*() System.Net.Sockets.*.{GetStream,Receive*}()
      {,Microsoft.AspNetCore.*.}{HttpRequest(),*Context().Request,Controller*().Request}.{Query,Form,Headers,Cookies,Body,Path,RouteValues,QueryString}`,
    'io:database': `${COMMANDS}.{Execute*,Query*}()`,
    'io:process': `program.Main args ${ENVIRONMENT}.{GetCommandLineArgs(),CommandLine} ${PROCESS}*.StandardOutput`,
    'io:log': `${CONSOLE}.{In,ReadLine(),Read(),ReadKey()}`,
  },
  sinks: {
    'io:env': `${ENVIRONMENT}.SetEnvironmentVariable`,
    'io:file': `${FILES}.* {,System.IO.}FileStream{,().*}`,
    'io:network': `${HTTP}.* System.Net.{Sockets.{Socket,TcpClient,UdpClient,NetworkStream},Mail.SmtpClient,WebClient}{,().*}
      {,Microsoft.AspNetCore.*.}{HttpResponse(),HttpContext().Response,Controller*().Response}.*`,
    'io:database': `${COMMANDS}{,.*}`,
    'io:process': `${PROCESS}{,.*,().*}`,
    'io:log': `${CONSOLE}.{Write*,Out.*,Error.*,OpenStandard{Output,Error}().*} {,System.Diagnostics.}{Debug,Trace}.{Write*,Trace*,Print,Fail}
      ${LOGGERS.replace(/\S+/g, '$&.{Log*,Verbose,Trace,Debug,Info*,Warn*,Error,Fatal,BeginScope}')}`,
  },
  possibleSinks: { 'io:file': '{,System.IO.}{StreamWriter,StreamReader}' },
  // A class is listed by its name, since a name may also be taken for one of any namespace that is in use.
  selfContained: `base this program string int long short byte uint ulong double float decimal bool char object ${WRITERS}
    ${ENVIRONMENT}.{GetEnvironmentVariable*,NewLine,Exit} ${CONSOLE}.{In,Read*}
    ${classesOf(
      '{,System}',
      `Object String Int32 Int64 Double Decimal Boolean Char Math Convert Array Enum Guid DateTime DateTimeOffset DateOnly TimeSpan
      Uri UriBuilder Random Lazy Tuple Span ReadOnlySpan Memory Action Func Predicate EventHandler EventArgs BitConverter
      StringComparison StringComparer Exception Argument*Exception InvalidOperationException Not{Supported,Implemented}Exception
      FormatException`,
    )}
    ${classesOf(
      '{,System.Collections.Generic}',
      `{,I,IReadOnly}{List,Dictionary,Collection} {Hash,Sorted,I}Set SortedDictionary LinkedList Queue Stack KeyValuePair IEnumerable
      IAsyncEnumerable KeyNotFoundException`,
    )}
    System.Collections.{Concurrent.Concurrent,Immutable.Immutable}* {,System.Linq.}Enumerable {,System.Threading.Tasks.}{Task,ValueTask}
    {,System.Threading.}{CancellationToken*,Interlocked,Thread.Sleep,SemaphoreSlim} {,System.Text.}{StringBuilder,Encoding}
    {,System.Text.Json.}JsonSerializer {,System.Text.RegularExpressions.}Regex {,System.Globalization.}CultureInfo
    ${classesOf('{,System.IO}', 'Path MemoryStream StringWriter StringReader StreamReader IOException')}
    ${classesOf('{,System.Net.Http}', 'HttpRequestMessage HttpMethod StringContent FormUrlEncodedContent')}`,
  clientHooks: [{ clients: `${HTTP}.*`, hooks: '{,System.Net.Http.}{Delegating,HttpClient,HttpMessage}Handler' }],
  shared: '',
  runners: '',
  wrappers: '',
  streams: WRITERS,
  streamTypes: '{,System.IO.}{TextWriter,Stream}',
  views: `${WRITERS} *.{AsSpan,AsMemory,Slice}`,
  patchers: '',
  classMembers: '',
  finalizers: 'Dispose DisposeAsync',
  conversions: 'ToString',
  hazards: {
    uncaught: /\b(UnhandledException|UnobservedTaskException|FirstChanceException)\b/,
    redirected: /\bConsole\.Set(Out|Error)\(/,
    introspected: /\.Get(Field|Propert(y|ie)|Method)s?\(|\bdynamic \w/,
    converted: /\bstatic\b[^;{}(]*\boperator\b/,
  },
  buffers: '{,System.Text.}StringBuilder() {,System.IO.}{MemoryStream,StringWriter}()',
  methods: {
    tests: `Equals Contains ContainsKey StartsWith EndsWith CompareTo IndexOf Clear Close Flush Dispose MoveNext TryGetValue TryParse
      TryDequeue TryPop GetType`,
    computes: `ToString GetHashCode Trim TrimStart TrimEnd ToLower ToUpper ToLowerInvariant ToUpperInvariant Substring Replace Split
      PadLeft PadRight ToCharArray`,
    rearranges: 'SelectMany GroupBy ToDictionary ToLookup Aggregate Zip Sum Min Max',
    adds: 'Add TryAdd Insert Enqueue Push AddFirst AddLast',
    extends: 'AddRange UnionWith',
    takes: 'First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt Find Dequeue Pop Peek',
    takesByKey: 'GetValueOrDefault',
    keeps: `Where OrderBy OrderByDescending ThenBy Distinct Skip Take Reverse Sort ToList ToArray ToHashSet AsEnumerable AsReadOnly
      Cast OfType Concat Union Except ForEach Any All Count Remove RemoveAt RemoveAll ConfigureAwait GetAwaiter GetResult`,
    maps: 'Select',
    fills: 'CopyTo TryCopyTo Read ReadExactly',
  },
  functions: {
    tests:
      '{string,String,System.String}.{IsNullOr*,Equals,Compare} {,System.}ArgumentNullException.ThrowIf* *.TryParse',
    computes: `{string,String,System.String}{,.Format,.Join,.Concat} {int,long,double,decimal,bool}.Parse {,System.}{Math,Convert}.*
      {,System.IO.}Path.*`,
    keeps:
      '{,System.Collections.Generic.}{List,HashSet,Dictionary,Queue,Stack} {,System.Threading.Tasks.}Task.{FromResult,WhenAll}',
    chains: '{,System.Threading.Tasks.}Task.Run',
    adds: '*StringBuilder*.Replace',
    fills: '{,System.}Array.{Copy,Fill} {,System.Threading.}Interlocked.*Exchange',
  },
  traits: {
    takesData: 'Concat Union Except Remove RemoveAt Skip Take ElementAt ConfigureAwait',
    givesYesOrNo: 'Any All',
    readsText: 'Read*',
    mayBeRequest: 'Replace',
    configures: 'AddWithValue TryAddWithoutValidation',
  },
  writeMethod: 'Write',
  failing: { FormatException: '{int,long,double,decimal}.Parse', IOException: `${FILES}.*` },
  structs: {},
  invokers: 'Invoke',
  importsByLinker: true,
};
