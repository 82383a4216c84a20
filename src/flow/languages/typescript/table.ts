import type { FlowTable } from '../language';
import { each } from '../patterns';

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
      EventSource navigator.sendBeacon http.* https.* http2.* net.connect* net.createConnection* net.Socket* tls.* dgram.*
      socket.io* ${each('?.res ?.response ?.reply ?.status()', 'send json write end redirect render cookie setHeader writeHead')}
      ${each('?.*socket ?.ws', 'send write emit')}`,
    'io:database': `${DATABASES} ${each(UNTRACED_DATABASES, 'query execute exec run prepare raw')}`,
    'io:process': 'child_process.* execa* cross-spawn* shelljs.* node-pty.* process.send Deno.Command* Bun.spawn*',
    'io:log': `console.* process.stdout.* process.stderr.* process.emitWarning winston.* pino* bunyan.* log4js.* loglevel.*
      debug() ${each('?.log ?.*logger ?.getLogger()', 'log trace debug info warn error fatal')}`,
  },
  outputMethods: 'write end send emit query execute exec run log info warn error debug trace post put request',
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
      Promise.all`,
    promises: 'Promise',
    rejects: 'Promise.reject',
    fillsFirst: `Object.assign Object.defineProperty Object.defineProperties Reflect.set Array.prototype.push
      Array.prototype.unshift ${each('lodash', 'merge* set assign* extend* defaults*')}`,
  },
  proxies: { makers: 'Proxy Proxy.revocable', traps: 'get apply construct ownKeys getOwnPropertyDescriptor set' },
  hasPatches: true,
};
