import type { FlowRules } from '../../common/flow-rules';

const GIN = 'github.com/gin-gonic/gin.Context()';
const ECHO = 'github.com/labstack/echo{,/v4,/v5}.Context()';
const JWT = 'github.com/golang-jwt/jwt{,/v4,/v5}';
const REPORTS = 'github.com/getsentry/sentry-go.Capture*';

const servers: Partial<FlowRules> = {
  injected: ['ResponseWriter', 'context'],
  sinks: {
    'io:network': [
      `${GIN}.{{,Indented,Pure,Secure,Ascii,AbortWithStatus}JSON,XML,YAML,String,Data,Redirect,Header,SetCookie}`,
      `${ECHO}.{JSON,JSONPretty,XML,String,HTML,Blob,Stream,Redirect,SetCookie,Response().*}`,
      'google.golang.org/grpc.{SetHeader,SendHeader,SetTrailer}',
    ],
    'io:file': [`${GIN}.{File,FileAttachment,SaveUploadedFile}`, `${ECHO}.{File,Attachment,Inline}`],
  },
  renderers: [`${GIN}.HTML`, `${ECHO}.Render`],
  selfContained: [
    `{${GIN},${ECHO}}.{Param,Query*,DefaultQuery,PostForm,FormValue,GetHeader,Cookie,Bind*,ShouldBind*}`,
    'google.golang.org/grpc/{codes,status,metadata}',
    'connectrpc.com/connect.{NewRequest,NewResponse,NewError,Request,Response,Code*}',
  ],
};

const cryptography: Partial<FlowRules> = {
  selfContained: [JWT, 'golang.org/x/crypto/{bcrypt,argon2,scrypt,pbkdf2}'],
  verifiers: [`${JWT}.Parse{,WithClaims}`],
};

const utilities: Partial<FlowRules> = {
  selfContained: [
    'github.com/{pkg/errors,google/uuid}',
    'golang.org/x/{sync,text}',
    'google.golang.org/protobuf/{proto,encoding,types}',
    'gopkg.in/yaml',
  ],
};

const clients: Partial<FlowRules> = {
  sinks: { 'io:network': [REPORTS], 'io:log': [REPORTS] },
  // Their errors are fixed texts, or the server's reply.
  consumers: ['net/smtp.*.Auth'],
};

export const GO = [servers, cryptography, utilities, clients];
