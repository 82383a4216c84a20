import type { FlowRules } from '../../common/flow-rules';

const REPORTS = '@sentry/*.{capture*,addBreadcrumb,set{Tag,Tags,Extra,Extras,Context,User}}';
/** These only hold what they are given, so middleware and handlers of errors can still read it. */
const RESPONSES = ['next/server.NextResponse{,.json,.redirect}', '@nestjs/common.*Exception'];
const RESPONSE_METHODS = '{send,json,jsonp,write,end,redirect,cookie,set,header,setHeader}';

const servers: Partial<FlowRules> = {
  injected: ['res', 'response', 'reply', 'next', 'done', 'Res', 'Next', 'Response'],
  sinks: { 'io:network': [`express.Response(){,.status()}.${RESPONSE_METHODS}`] },
  renderers: RESPONSES,
  selfContained: RESPONSES,
};

const nestjs: Partial<FlowRules> = {
  selfContained: ['@nestjs/common.{SetMetadata,Controller}'],
  environmentGetters: ['@nestjs/config.ConfigService().{get,getOrThrow}'],
  sinks: {
    'io:log': ['@nestjs/common.{,Console}Logger{,()}.{log,error,warn,debug,verbose,fatal}'],
    'io:network': ['@nestjs/axios.HttpService().*'],
  },
};

const settings: Partial<FlowRules> = { copiers: ['envalid.cleanEnv'], selfContained: ['envalid'] };

const cryptography: Partial<FlowRules> = {
  selfContained: ['jsonwebtoken', '@nestjs/jwt.JwtService', 'bcrypt{,js}', 'argon2'],
  verifiers: ['jsonwebtoken.verify', '@nestjs/jwt.JwtService().verify{,Async}'],
};

const utilities: Partial<FlowRules> = {
  selfContained: [
    'date-fns',
    '@date-fns/*',
    'dayjs',
    'luxon',
    'big.js',
    'decimal.js',
    'uuid',
    'ms',
    'http-status-codes',
  ],
};

const clients: Partial<FlowRules> = {
  sinks: {
    'io:network': [
      REPORTS,
      'stripe{,.Stripe}{,().*}',
      'nodemailer.createTransport*',
      '@angular/common/http.HttpClient().*',
    ],
    'io:database': ['{local,session}Storage.setItem'],
    'io:log': [REPORTS, '@bugsnag/*.notify'],
  },
  consumers: ['{local,session}Storage.setItem'],
};

export const NODE = [servers, nestjs, settings, cryptography, utilities, clients];
