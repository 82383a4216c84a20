import type { FlowTable } from '../../../facts/flow/language';

const OPENED = 'os.{Open,OpenFile,Create,CreateTemp,File}()';
const CONNECTIONS = '{net,crypto/tls}.{Conn,Dial*,*Conn,Listen*}()';
const WRITERS = `bufio.NewWriter* encoding/*.{NewEncoder,NewWriter} compress/*.NewWriter* io.MultiWriter
  text/tabwriter.NewWriter mime/multipart.NewWriter`;
const SQL =
  '{database/sql,github.com/jmoiron/sqlx,github.com/jackc/pgx*,gorm.io/gorm,go.mongodb.org/*,github.com/{redis,go-redis}/*}';
const COMMAND = 'github.com/spf13/cobra.Command';
const GROUP = 'golang.org/x/sync/errgroup.{Group,WithContext}()';
const LOGGERS =
  'log log/slog log/syslog go.uber.org/zap github.com/sirupsen/logrus github.com/rs/zerolog* k8s.io/klog* github.com/golang/glog';

export const table: FlowTable = {
  environment: { objects: 'os.Environ() os.ExpandEnv()', getters: 'os.Getenv os.LookupEnv syscall.Getenv' },
  sources: {
    'io:file': `{os,io/ioutil,io/fs}.{ReadFile,ReadDir}() os.{Open,OpenFile}()`,
    'io:network': `net/http.{Get,Head,Post,PostForm}() net/http.{Client(),DefaultClient}.{Do,Get,Head,Post,PostForm}()
      net/http.Request().{Body,URL,Header,Form,PostForm,MultipartForm,Host,RemoteAddr,RequestURI}
      net/http.Request().{FormValue,PostFormValue,FormFile,PathValue,Cookie,Cookies,BasicAuth,Referer,UserAgent}()
      {net,crypto/tls}.{Dial,DialTimeout,Listen,ListenPacket}()`,
    'io:database': `${SQL}.*.{Query,QueryRow,Queryx,QueryRowx}{,Context}() ${SQL}.*.{Get,Select,Find,FindOne,First,Take,Last}()`,
    'io:process': `os.Args flag.{Arg,Args,String,Int,Duration,StringVar,IntVar}() os/exec.*.{Output,CombinedOutput,StdoutPipe}()`,
    'io:log': 'os.Stdin fmt.{Scan,Scanf,Scanln}()',
  },
  sinks: {
    'io:env': 'os.Setenv syscall.Setenv',
    'io:file': `{os,io/ioutil}.{WriteFile,ReadFile,ReadDir,Open,OpenFile,Create,CreateTemp,Mkdir*,Remove*,Rename,Stat,Lstat,Chmod,Symlink}
      ${OPENED}.{Write*,Encode,Print*,ReadFrom} path/filepath.{Walk,WalkDir,Glob,EvalSymlinks} io/fs.{ReadFile,ReadDir,Stat}
      {text,html}/template.*Parse{Files,Glob} crypto/tls.LoadX509KeyPair`,
    'io:network': `net/http.{Get,Head,Post,PostForm,Error,Redirect,SetCookie,ServeContent,ServeFile,ListenAndServe*}
      net/http.{Client(),DefaultClient,ResponseWriter(),Server()}.* {net,crypto/tls}.{Dial*,Listen*,Lookup*} ${CONNECTIONS}.*
      net/smtp.*`,
    'io:database': `${SQL}.*`,
    'io:process': 'os/exec.* os.StartProcess syscall.Exec',
    'io:log': `print println fmt.{Print,Printf,Println} os.{Stdout,Stderr}.* ${LOGGERS.replace(/\S+/g, '$&.*')}`,
  },
  possibleSinks: { 'io:log': 'os.NewFile syscall.Write flag.{String,StringVar}', 'io:file': 'syscall.Write' },
  selfContained: `any bool byte cap clear close complex delete error float32 float64 int int8 int16 int32 int64 len max min rune
    string uint uint8 uint16 uint32 uint64 uintptr bufio bytes cmp compress container context crypto encoding errors flag fmt
    hash html io iter maps math mime net/mail net/netip net/url path regexp runtime slices sort strconv strings sync testing
    text time unicode os.{Args,Environ,Getenv,LookupEnv,Exit,ExpandEnv,Getwd,Is*,Stdin,File*,Mode*,O_*} net.{ParseIP,JoinHostPort,SplitHostPort,IP}
    net/http.{Request,NewRequest*,Header,Cookie,Status*,Method*,Client,Server,HandlerFunc,DetectContentType}`,
  relays: 'log.* log/slog.*',
  clientHooks: [{ clients: 'net/http.{Client(),DefaultClient}.*', methods: 'RoundTrip' }],
  shared: 'os.Args',
  runners: 'time.AfterFunc sync.Once().Do sync.WaitGroup().Go',
  wrappers: '',
  streams: WRITERS,
  streamTypes:
    'io.*Write{r,Closer,Seeker} bufio.Writer encoding/*.{Encoder,Writer} compress/*.Writer text/tabwriter.Writer',
  views: `${WRITERS} bytes.NewBuffer io.TeeReader`,
  carriers: 'context.{Context,WithValue,WithCancel,WithTimeout,WithDeadline,WithoutCancel}()',
  callbackErrors: {
    keepers: `${COMMAND} ${GROUP}.Go`,
    givers: `${COMMAND}().Execute{,Context} ${GROUP}.Wait`,
  },
  patchers: '',
  classMembers: '',
  finalizers: '',
  conversions: 'String Error',
  hazards: {
    handled: /\brecover\(\)/,
    redirected: /\bos\.Std(out|err) *=[^=]|\b(log\.New|SetOutput|slog\.New\w+Handler)\(\s*(?!\s|os\.Std|io\.Discard)/,
    introspected: /\bunsafe\.Pointer\b|\/\/go:linkname\b|\breflect\.ValueOf\b(?=[^]*\.(Set\w*|Call)\()/,
  },
  buffers: 'bytes.{Buffer,NewBuffer*}() strings.Builder()',
  methods: {
    tests: 'Close Lock Unlock RLock RUnlock Wait Done MatchString Equal Before After IsZero Has Flush',
    computes: 'String Error Format Text Hex',
    takes: 'Front Back Pop',
    takesByKey: 'Get Load Value',
    adds: 'Add Set Store Put PushBack PushFront',
    fills: 'Read ReadAt Decode Scan StructScan',
  },
  functions: {
    tests: `close delete clear errors.Is {strings,bytes,slices}.{Contains*,Equal*,HasPrefix,HasSuffix,Index*,Compare,Count}
      reflect.DeepEqual crypto/subtle.* os.Is* fmt.Fprint* io.WriteString context.*.{Err,Deadline}`,
    computes: `len cap string byte rune bool {int,uint}{,8,16,32,64} float{32,64} fmt.{Sprint*,Errorf} errors.New strconv.* path.*
      path/filepath.{Join,Base,Dir,Ext,Clean,Abs,Rel} strings.{Join,Split*,Trim*,To*,Replace*,Fields,Repeat,Cut*}
      encoding/json.Marshal*`,
    keeps:
      'any min max slices.{Clone,Sort*,Reverse,Delete*,Compact*,Collect,Values,Concat} maps.{Clone,Values,Keys} sort.*',
    rearranges: 'net/smtp.{Plain,CRAMMD5}Auth',
    fillsFirst: 'maps.Copy',
    fills: `*.Unmarshal fmt.{Scan,Sscan,Fscan}* io.{ReadFull,ReadAtLeast} errors.As encoding/binary.Read flag.*Var
      encoding/hex.{En,De}code encoding/base*Encoding.{En,De}code github.com/{gin-gonic,labstack}/*.{,Should}Bind*
      ${SQL}.*.{Get,Select,Find,First,Take,Last,Scan,StructScan}`,
  },
  traits: { onlyFills: 'Scan StructScan', setsByKey: 'Store', readsText: 'Read*', mayBeRequest: 'Error String Text' },
  writeMethod: 'Write',
  failing: { panic: 'regexp.MustCompile' },
  structs: { areEmbedded: true, callsConvert: true },
  hasSeveralResults: true,
};
