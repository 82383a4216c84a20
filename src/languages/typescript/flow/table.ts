import type { FlowTable } from '../../../facts/flow/language';
import { each } from '../../../facts/flow/patterns';
import { COMPUTED_KEY } from './syntax';

const FS = 'fs fs.promises fs-extra graceful-fs';
const HTTP_CLIENTS = 'axios axios.create() got ky superagent';
const HTTP_VERBS = 'get() post() put() patch() delete() head() request()';
const DATABASES = `pg.* mysql.* mysql2* sqlite* better-sqlite3* mssql.* mongodb.* mongoose.* redis.* ioredis* knex*
  sequelize* typeorm.* @prisma/client.* drizzle-orm*`;
const UNTRACED_DATABASES = '?.*db ?.*database ?.*pool ?.*connection ?.conn ?.knex ?.sequelize';
const REQUESTS = '?.req ?.request';

export const table: FlowTable = {
  environment: {
    objects: 'process.env import.meta.env Bun.env Deno.env',
    getters: 'Deno.env.get',
  },
  sources: {
    'io:file': `${each(FS, 'read*() createReadStream() open*()')} Deno.readTextFile*() Deno.readFile*() Bun.file()`,
    'io:network': `fetch() node-fetch() axios() got() ky() undici.fetch() undici.request() XMLHttpRequest() WebSocket()
      ws() ws.WebSocket() EventSource() ${each(HTTP_CLIENTS, HTTP_VERBS)} socket.io-client.io()
      ${each('http https http2 net tls', 'get() request() connect() createConnection() createServer() Socket()')}
      dgram.createSocket() ${each(REQUESTS, 'body query params headers cookies url originalUrl')}`,
    'io:database': `${each(`${DATABASES} ${UNTRACED_DATABASES}`, 'query() execute() prepare()')}
      ${each('mongodb* mongoose* sequelize* typeorm* @prisma/client*', 'find*() aggregate()')}
      ${each('redis* ioredis* sqlite*', 'get() all()')} knex()`,
    'io:process': `process.argv Deno.args execa() execa.execa*()
      ${each('child_process', 'exec*() spawn*() fork()')} cross-spawn()`,
    'io:log': 'process.stdin readline.createInterface() prompt()',
  },
  sinks: {
    'io:env': 'Deno.env.set',
    'io:file': `${each(FS, '*')} Deno.write* Bun.write`,
    'io:network': `fetch node-fetch axios* got got.* ky ky.* superagent* undici.* XMLHttpRequest* WebSocket* ws ws.* ws()*
      EventSource Response Response.* navigator.sendBeacon http.* https.* http2.* net.connect* net.createConnection* net.Socket* tls.* dgram.*
      socket.io* ${each('?.res ?.response ?.reply ?.status()', 'send json write end redirect render cookie setHeader writeHead')}
      ${each('?.*socket ?.ws', 'send write emit')}`,
    'io:database': `${DATABASES} ${each(UNTRACED_DATABASES, 'query execute exec run prepare raw')}`,
    'io:process': 'child_process.* execa* cross-spawn* shelljs.* node-pty.* process.send Deno.Command* Bun.spawn*',
    'io:log': `console.* process.stdout.* process.stderr.* process.emitWarning winston.* pino* bunyan.* log4js.* loglevel.*
      debug() consola consola.* ${each('@actions/core', 'debug info notice warning error setFailed')}
      ${each('?.log ?.*logger ?.getLogger()', 'log trace debug info warn error fatal')}`,
  },
  possibleSinks: { 'io:log': 'fs.write fs.writeSync util.deprecate util.debuglog() util.log' },
  selfContained: `Array ArrayBuffer BigInt Boolean Buffer DataView Date Error AggregateError RangeError SyntaxError TypeError
    Intl JSON Map Math Number Object Promise Proxy Reflect RegExp Set String Symbol WeakMap WeakRef WeakSet Uint*Array
    Int*Array Float*Array AbortController Blob FormData Headers Request TextDecoder TextEncoder URL URLSearchParams atob btoa
    decodeURI* encodeURI* isFinite isNaN parseFloat parseInt queueMicrotask setImmediate setInterval setTimeout clearTimeout
    clearInterval structuredClone super undefined process.env process.argv process.cwd process.nextTick process.exit
    import.meta.env Bun.env Deno.env assert async_hooks buffer crypto events path querystring stream string_decoder timers url
    util zlib lodash lodash-es zod describe it test expect beforeEach afterEach chai vitest @jest/globals
    ${each('react', 'useState useReducer useRef useMemo useCallback useEffect useLayoutEffect')}
    ${each('inversify', 'injectable inject named optional postConstruct preDestroy')}
    ${each('@nestjs/common', 'Injectable Inject')}`,
  relays: 'stream.*',
  clientHooks: [
    { clients: 'axios*', hooks: 'axios*.interceptors.*.use' },
    { clients: '{got,ky}{,.*}', hooks: '{got,ky}.{extend,create}' },
    { clients: '@angular/common/http.*', hooks: '@angular/common/http.withInterceptors', methods: 'intercept' },
    { clients: '@prisma/client.*', hooks: '@prisma/client.*.{$on,$use,$extends}' },
    { clients: 'knex*', hooks: 'knex*.on' },
    { clients: 'mongoose.*', hooks: 'mongoose.Schema().{pre,post}' },
    { clients: 'sequelize*', hooks: 'sequelize{,.Sequelize} sequelize*.{addHook,{before,after}{Create,Update,Save}}' },
  ],
  shared: 'process.argv',
  views: `WeakRef Buffer.from DataView Uint*Array Int*Array Float*Array Reflect.get Object.getOwnPropertyDescriptor*
    Object.getPrototypeOf lodash.get`,
  conversions: 'toString valueOf [Symbol.toPrimitive]',
  runners: 'setTimeout setInterval setImmediate process.nextTick Reflect.apply Reflect.construct',
  wrappers: `util.promisify util.callbackify Object.freeze Promise.resolve ${each('lodash', 'debounce throttle once memoize')}`,
  patchers:
    'defineProperty defineProperties __defineSetter__ assign spyOn stub replace replaceProperty method stubGlobal',
  classMembers: 'constructor prototype __proto__',
  finalizers: '[Symbol.dispose] [Symbol.asyncDispose]',
  hazards: {
    uncaught:
      /['"](uncaughtException\w*|unhandled[Rr]ejection)['"]|\b(window|self|globalThis)\.(onerror|addEventListener\(['"]error)/,
    matched: /\bRegExp(\.(\$|input|last[MP]|(left|right)Context)|\[)/,
    introspected:
      /\bError\.prepareStackTrace *=[^=]|\barguments\.callee\.caller\b|\b(\w+)\.arguments\b((?<=function \1\b[^]*)|(?=[^]*function \1\b))/,
    proxied: /\bnew Proxy\b|\bProxy\.revocable\b/,
  },
  matchers: 'test exec match matchAll replace replaceAll search split',
  quoting: `${COMPUTED_KEY} setItem`,
  failing: {
    Error: `JSON.parse URL url.URL BigInt RegExp assert assert.* child_process.exec*Sync ${each(FS, '*Sync')}`,
  },
  buffers: 'Buffer.alloc*() Uint*Array() Int*Array() stream.PassThrough() stream.Transform()',
  methods: {
    tests: 'has delete clear includes startsWith endsWith test indexOf lastIndexOf hasOwnProperty localeCompare',
    computes: `toString toFixed toJSON toISOString join split trim trimStart trimEnd toLowerCase toUpperCase substring substr
      toLocaleLowerCase toLocaleUpperCase replace replaceAll padStart padEnd repeat charAt charCodeAt codePointAt match
      matchAll normalize`,
    rearranges: 'keys entries reduce reduceRight flat flatMap',
    adds: 'push unshift add set fill splice',
    takes: 'pop shift at find findLast',
    takesByKey: 'get',
    keeps: 'slice concat filter sort toSorted reverse toReversed values forEach some every findIndex',
    maps: 'map',
    chains: 'then catch finally',
    calls: 'call',
    applies: 'apply',
    binds: 'bind',
  },
  functions: {
    tests: 'Array.isArray Boolean isNaN Number.isNaN Number.isInteger Object.is Object.hasOwn',
    computes: 'String Number JSON.stringify parseInt parseFloat encodeURIComponent decodeURIComponent path.*',
    keeps: `Array.from Set Object.values Object.freeze Object.seal Object.create structuredClone Promise.resolve
      Promise.all fetch().json`,
    promises: 'Promise',
    rejects: 'Promise.reject',
    fillsFirst: `Object.assign Object.defineProperty Object.defineProperties Reflect.set Reflect.defineProperty Array.prototype.push
      Array.prototype.unshift ${each('lodash', 'merge* set assign* extend* defaults*')}`,
  },
  traits: {
    takesData: 'slice concat at pop',
    joinsElements: 'concat',
    keepsOrder: 'resolve all freeze',
    givesInput: 'sort reverse resolve seal freeze',
    mayMap: 'from',
    slices: 'slice',
    setsByKey: 'set',
    catches: 'catch',
    finishes: 'finally',
    copiesMembers: 'assign',
    definesMember: 'defineProperty',
    definesMembers: 'defineProperties',
    readsText: 'read*',
    mayBeRequest: 'delete replace match join',
    picks: 'find findLast first head last nth sample minBy maxBy defaultTo',
    configures: '{,$}set {set,append}Header setRequestHeader header cookie where andWhere orWhere',
  },
  globalObjects: 'globalThis window global',
  writeMethod: 'write',
  responseBodies: 'data',
  setterMember: 'set',
  proxies: { makers: 'Proxy Proxy.revocable', traps: 'get apply construct ownKeys getOwnPropertyDescriptor set' },
  hasNoPointers: true,
  hasPatches: true,
};
