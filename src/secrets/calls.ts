// What the names of well-known functions and methods say about their arguments.

/** Calls that give back their argument in another type, or in place of a missing value. */
export const WRAPPER =
  /^(?:from|new|of|Some|Ok|String|string|str|bytes?|Secret\w*|Secure\w*|Field|useState|[Gg]etBytes|encode|b64decode|atob|FromBase64String|unwrap_or\w*|or(?:Else\w*)?|Or|valueOf|equals\w*|Equals)$/;

/** Calls that take a name and then its value, or the value to fall back on. */
export const TAKES_PAIR =
  /env|^(?:set|put|add|append|insert|header|with|fill|type|String(?:Var)?P?$|config|define|param$|get(?:Property|OrDefault|attr|$))/i;

/** Go's pflag, which takes a flag's one-letter form between its name and its default. */
export const TAKES_SHORTHAND = /^String(?:Var)?P$/;

/** Methods of browser tests that type into a field, which is their receiver or their first argument. */
export const TYPES_TEXT = /^(?:fill|type|press_?sequentially|send_?keys|set_?value|typeText)(?:Async)?$/i;

/** Methods that give their receiver a default. */
export const GIVES_DEFAULT = /^(?:default_?[vV]alue|orElse|unwrap_or)$/;

/** Assertions that say what their receiver holds. */
export const EXPECTS = /^(?:toBe|toEqual|toHaveValue|isEqualTo)$/;

/** A call such as `getSecret("db")` is given a name, not a credential. */
export const READS =
  /^(?:get|read|load|fetch|find|has|is|lookup|require|ask|prompt|request|delete|remove|describe|create|generate|new|resolve)$/;

/** Calls that take a credential by position, each with that position. */
const POSITIONS: [callee: RegExp, position: number][] = [
  [
    /^(?:getConnection|PlainAuth|create_(?:super)?user|mysqli?_connect|(?:MySQLdb|pymysql)\.connect|PDO|mysqli|Sequelize|DriverManagerDataSource)$/,
    2,
  ],
  [/^(?:\w+WithEmailAndPassword|FTP(?:_TLS)?)$/, 2],
  [/^(?:\w*(?:Credentials?|BasicAuth|DigestAuth|PasswordAuthentication\w*)|UserPassword|basic(?:_auth)?|auth)$/, 1],
  [
    /^(?:log[iI]n|Log[iI]n|sign[iI]n\w*|[aA]uthenticate(?:Async)?|simple_bind_s|createHmac|NewStaticCredentials\w*)$/,
    1,
  ],
  [/^(?:jwt|jsonwebtoken)\.(?:sign|verify|encode|decode)$|^\w*Credentials\.new$|[uU]serManager\.CreateAsync$/, 1],
  [/^(?:SecretKeySpec|SymmetricSecurityKey|Fernet|HMAC(?:SHA)?\d+|hmacShaKeyFor|SignedString|hmac\.new|Stripe)$/, 0],
  [/^(?:cookieParser|NewCookieStore|bearer_auth|setBearerAuth)$/, 0],
  [/^(?:ks|\w*(?:[kK]ey|[tT]rust)[sS]tore)\.load$|^twilio$/, 1],
  [/^bcrypt\.(?:hash|compare|GenerateFromPassword)|^(?:generate|get)_password_hash$/, 0],
  [/^(?:pwd_context|\w*[pP]asswordEncoder)\.(?:hash|verify|encode|matches)$/, 0],
];

/** Which of a call's arguments are credentials, counted from 0. `qualified` is `receiver.name`. */
export function credentialPositions(name: string, qualified: string): number[] {
  return POSITIONS.filter(([callee]) => callee.test(name) || callee.test(qualified)).map(([, position]) => position);
}
