import type { FlowTable } from '../../../facts/flow/language';

const FILES = '{std,tokio}.fs';
const SOCKETS = '{std,tokio}.net.{TcpStream,TcpListener,UdpSocket}';
const COMMAND = '{std,tokio}.process.Command';
const DATABASES = '{sqlx,diesel,rusqlite,postgres,tokio_postgres,redis,mongodb,sea_orm}';
const ON_DISK = '{read_dir,read_link,canonicalize,metadata,exists,is_file,is_dir}';
const PATHS = `std.path.*.${ON_DISK} ?.*.{read_dir,read_link,canonicalize}`;
const WRITERS = '{std,tokio}.io.{BufWriter,LineWriter}.{new,with_capacity}';

export const table: FlowTable = {
  environment: { objects: '', getters: 'std.env.{var,var_os,vars,vars_os} env! option_env! dotenv{,y}.var' },
  sources: {
    'io:file': `${FILES}.{read,read_to_string,read_dir,File.open}() ${FILES}.OpenOptions.*.open()`,
    'io:network': `{reqwest,ureq}*.{get,send,call,execute}() ${SOCKETS}.{connect,bind}()`,
    'io:database': `${DATABASES}.*.{fetch*,query*,load*,first,get_result*}()`,
    'io:process': `std.env.{args,args_os}() ${COMMAND}*.{output,spawn}()`,
    'io:log': '{std,tokio}.io.stdin()',
  },
  sinks: {
    'io:env': 'std.env.set_var',
    'io:file': `${FILES}.* ${PATHS}`,
    'io:network': `{reqwest,ureq,hyper}.* ${SOCKETS}{,()}.*`,
    'io:database': `${DATABASES}.*`,
    'io:process': `${COMMAND}{,()}.*`,
    'io:log': `{print,println,eprint,eprintln,dbg,trace,debug,info,warn,error,log,event}!
      {std,tokio}.io.{stdout,stderr,Stdout,Stderr,StdoutLock,StderrLock}().*`,
  },
  possibleSinks: {},
  objectSinks: PATHS,
  selfContained: `program drop String Vec Option Result Default Box Some None Self str bool char {i,u}{8,16,32,64,128,size} f32 f64
    {std,core,alloc}.{borrow,boxed,cell,char,cmp,collections,convert,default,error,ffi,fmt,hash,iter,mem,num,ops,option,path,rc,result,slice,str,string,sync,thread,time,vec}
    std.env.{var,var_os,vars,vars_os,args,args_os,current_dir} std.process.exit {std,tokio}.io.{stdin,BufReader,BufWriter,LineWriter,Cursor,Error*}
    {env,option_env,include_str,include_bytes,line,file,module_path,anyhow,bail,ensure,json}! anyhow serde_json regex tokio.{sync,time,spawn}`,
  shared: '',
  runners: '',
  wrappers: '',
  streams: WRITERS,
  streamTypes: '{std,tokio}.io.{BufWriter,LineWriter}',
  views: `${WRITERS} std.io.Cursor.new`,
  patchers: '',
  classMembers: '',
  finalizers: 'drop',
  conversions: 'fmt',
  hazards: {
    uncaught: /\b(set_hook|catch_unwind)\b/,
    introspected: /\btransmute\b|\bptr::(read|write|copy)/,
    converted: /\bimpl\b[^{]*\b(Add|Sub|Mul|Div|Shl|BitOr|Index|IndexMut|DerefMut)(Assign)?\b[^{]*\bfor\b/,
  },
  buffers: 'String{,.new,.with_capacity}() Vec{,.new,.with_capacity}()',
  methods: {
    tests: `is_empty is_some is_none is_ok is_err contains contains_key starts_with ends_with eq ne cmp partial_cmp exists is_file
      is_dir clear flush truncate`,
    computes: `to_string len trim trim_start trim_end to_lowercase to_uppercase replace split split_whitespace splitn lines chars bytes
      as_bytes into_bytes join concat repeat display to_string_lossy to_str strip_prefix strip_suffix count`,
    rearranges:
      'collect flatten flat_map filter_map and_then map_or map_or_else map_err fold zip enumerate keys transpose sum or_else',
    adds: 'push push_str push_back push_front insert insert_str write_str write_char send set',
    extends: 'extend extend_from_slice append',
    takes: 'remove swap_remove',
    keeps: `iter iter_mut into_iter values values_mut into_values drain get get_mut first last pop pop_front pop_back next peek nth
      find filter take skip rev chain peekable to_vec to_owned ok or sort sort_by sort_by_key retain for_each any all min max recv`,
    maps: 'map',
    fills: 'read read_to_string read_to_end read_exact read_line',
  },
  functions: {
    tests: 'drop',
    computes: 'String str String.{from,from_utf8*} serde_json.to_string* std.str.from_utf8',
    keeps: 'Vec.from std.mem.take',
    fills: 'std.mem.swap',
    fillsFirst: 'std.mem.replace',
  },
  traits: {
    takesData: 'get get_mut nth take skip chain or drain remove swap_remove',
    givesYesOrNo: 'any all',
    readsText: 'read*',
  },
  writeMethod: 'write',
  failing: {},
  structs: {},
  hasPairs: true,
  importsByLinker: true,
};
