import type { FlowTable } from '../../../facts/flow/language';
import { each } from '../../../facts/flow/patterns';

const LOG_LEVELS = 'debug info warn error fatal unknown add log <<';
const WRITES = 'puts print printf putc write write_nonblock syswrite <<';
const HTTP_CLIENTS = 'Net.HTTP Net.HTTP() Faraday Faraday() HTTParty HTTP HTTP.*() RestClient Excon';
const DATABASES = 'PG.* Mysql2.* SQLite3.* Sequel.* Redis* Mongo.*';
const ERRORS = `Exception ${'Argument Index IO Key Name NoMethod NotImplemented Range Runtime Standard Type'.replace(/\w+/g, '$&Error')}`;

export const table: FlowTable = {
  environment: { objects: 'ENV', getters: '' },
  sources: {
    'io:file': `${each('File IO', 'read() readlines() binread() foreach() open()')} File() ${each('YAML JSON', 'load_file()')}
      YAML.safe_load_file() ${each('CSV', 'read() foreach()')} ${each('Dir', 'glob() entries() children()')} Pathname*.read()`,
    'io:network': `${each(HTTP_CLIENTS, 'get() get_response() post() post_form() put() patch() delete() request()')} URI.open()
      TCPSocket() TCPServer()`,
    'io:database': each(DATABASES, 'exec() exec_params() execute() query() get() find()'),
    'io:process': `ARGV \`() IO.popen() ${each('Open3', 'capture2() capture2e() capture3() popen2() popen3()')}`,
    'io:log': 'STDIN ARGF gets() readline() readlines()',
  },
  sinks: {
    'io:env': 'ENV.store ENV.update',
    'io:file': `open File File().* File.open* ${each('File IO', 'write binwrite read readlines foreach')}
      ${each('File', 'delete unlink rename chmod symlink')} FileUtils.* Dir.mkdir Tempfile* CSV.open* Pathname*.write`,
    'io:network': `Net.* Faraday* HTTParty.* HTTP.* RestClient.* Excon* URI.open TCPSocket* UDPSocket* Socket*`,
    'io:database': DATABASES,
    'io:process': 'system exec spawn ` IO.popen* Open3.* Process.spawn Process.exec PTY.spawn Kernel.system',
    'io:log': `puts print printf putc p pp warn abort ${each('STDOUT STDERR Kernel', WRITES)} Kernel.warn Syslog.*
      ${each('Logger() ?.logger ?.logger() ?.*logger', LOG_LEVELS)}`,
  },
  possibleSinks: {},
  selfContained: `Array Hash Set String Symbol Integer Float Rational Complex BigDecimal Range Regexp Struct Data Object Proc
    Comparable Enumerable Enumerator Forwardable Singleton OpenStruct StringIO StringScanner ${ERRORS}
    format sprintf lambda proc loop rand sleep block_given? freeze require require_relative private protected public include
    extend prepend attr_reader attr_writer attr_accessor module_function private_constant ENV ARGV STDIN
    Base64 CGI.escape* CGI.unescape* CSV.parse* CSV.generate* Date DateTime Digest ERB.Util JSON.parse JSON.generate
    JSON.pretty_generate Math Marshal.dump Mutex Monitor OpenSSL Queue Random SecureRandom Shellwords Time Timeout URI()
    ${each('URI', 'parse join encode_* decode_*')} YAML.safe_load YAML.parse Zlib Thread() Benchmark
    ${each('File', 'join basename dirname extname expand_path exist? file? directory?')} Pathname() RSpec Minitest`,
  runners: 'Thread Enumerator',
  wrappers: '',
  shared: 'Thread.current() Thread.main() Fiber ObjectSpace.* ARGV',
  views: 'SimpleDelegator WeakRef StringIO',
  conversions: 'to_s to_str inspect to_json',
  patchers: '',
  classMembers: '',
  finalizers: '',
  hazards: {
    uncaught: /\bat_exit\b/,
    handled: /\$!|\$ERROR_INFO|\.cause\b/,
    matched: /\$[~&1-9'`]|\bRegexp\.last_match\b/,
    redirected: /\$std(out|err) *=[^=]|\bSTD(OUT|ERR)\.reopen\b/,
    introspected: /\b(ObjectSpace|TracePoint)\b/,
  },
  matchers: 'match scan sub sub! gsub gsub! start_with? partition slice',
  buffers: 'StringIO()',
  methods: {
    tests: `nil? empty? blank? present? include? key? has_key? member? start_with? end_with? match? is_a? kind_of? instance_of?
      respond_to? zero? positive? negative? even? odd? eql? equal? frozen? between? cover? class times upto`,
    computes: `to_s to_str to_sym to_i to_f to_json to_yaml inspect message full_message join split lines chars bytes strip lstrip
      rstrip chomp chop squish upcase downcase capitalize swapcase titleize parameterize truncate tr ljust rjust center encode
      force_encoding scrub unpack unpack1 pack length size bytesize match captures delete_prefix delete_suffix strftime iso8601
      hexdigest html_safe round floor ceil abs`,
    rearranges:
      'keys invert zip flatten transpose each_slice each_cons group_by partition tally to_h dig values_at slice',
    adds: '<< push append unshift prepend insert add store',
    extends: 'concat merge! update replace',
    takes: 'first last pop shift sample at find detect min max min_by max_by delete_at',
    takesByKey: 'fetch delete',
    keeps: `each each_with_index each_value each_pair each_key reverse_each select select! filter filter! find_all reject reject!
      keep_if delete_if compact compact! uniq uniq! sort sort! sort_by sort_by! reverse reverse! rotate shuffle take drop
      take_while drop_while values to_a to_set dup clone freeze itself presence merge except any? all? none? one? count`,
    maps: 'map collect filter_map transform_values',
  },
  functions: {
    tests: each('File', 'exist? file? directory?'),
    computes: `format sprintf String Integer Float JSON.generate JSON.pretty_generate Base64.* CGI.* ${each('File', 'join basename dirname extname expand_path')}`,
  },
  traits: {
    takesData: 'first last pop shift sample at delete_at take drop rotate merge except',
    joinsElements: 'merge',
    keepsOrder: 'dup clone freeze itself to_a',
    givesInput: 'each each_with_index each_value each_pair freeze itself presence to_a *!',
    givesYesOrNo: 'any? all? none? one? count',
    setsByKey: 'store',
    readsText: 'read* gets',
  },
  writeMethod: 'write',
  invokers: 'call',
  callMethod: 'call',
  comparisons: '== != === < <= > >= <=> !~',
  quoting: 'fetch Integer Float',
  failing: {
    KeyError: 'fetch',
    ArgumentError: 'Integer Float Date.parse Time.parse',
    ParserError: 'JSON.parse',
    InvalidURIError: 'URI URI.parse',
    ENOENT: each('File', 'read readlines open delete'),
  },
  errorBases: { KeyError: 'IndexError', ENOENT: 'SystemCallError', ParserError: 'JSONError' },
  importsByLinker: true,
};
