// A repository with made-up credentials where real ones are found. Each is made at run time, so that no scanner takes
// this file for a leak. In the texts, `§p` is a password of small letters alone, which only its name can give away,
// `§k` is a key of 20 letters and digits, and `§36` is that many of them.
import { createHash } from 'node:crypto';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const ALPHANUMERIC = `${LETTERS}${LETTERS.toUpperCase()}0123456789`;

export function madeUp(seed: string, length: number, alphabet = ALPHANUMERIC): string {
  const bytes = createHash('shake256', { outputLength: length }).update(seed).digest();
  const text = Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('');
  return alphabet === ALPHANUMERIC ? `${text.slice(0, 3)}7${text.slice(4)}` : text;
}

const pem = (word: string) => `-----${word} RSA PRIVATE ${'KEY'}-----`;

/** `charge` is what the questions are about, so many credentials stand on the lines that call or name it. */
const TEXTS: Record<string, string> = {
  'src/pay.ts': `
export const DB_PASS = '§p';
export const STRIPE_KEY = '§k';
export const JWT_SECRET_PROD = '§p';
export class Gateway {
  private readonly clientSecret: string = '§p';
  url = 'amqp://a-service-with-a-rather-long-name-for-its-user:§p§p@queue.internal/';
}
/** Try it with \`charge(1, { password: '§p' })\` or \`curl -u admin:§p\`. */
export function charge(amount: unknown, apiKey = '§p', dsn = 'postgres://app:§p@§p@db/shop') {
  const signingKey =
    '§p' +
    '§p';
  // const password = '§p';
  const secret = process.env.APP_SECRET ?? '§p';
  return [amount, apiKey, dsn, signingKey, secret, DB_PASS, STRIPE_KEY, JWT_SECRET_PROD, new Gateway().url];
}
`,
  'src/shop.ts': `
import jwt from 'jsonwebtoken';
import remote from 'https://deploy:§p@modules.example.com/charge.js';
import { charge } from './pay';
export const ACCOUNTS = { '${'sk'}_live_§24': () => charge(1) };
export function checkout(order: any, password: string) {
  charge({ user: 'mailer', pass: '§p' });
  charge(jwt.sign(order, '§p'));
  charge({ name: 'DB_PASSWORD', value: '§p' });
  charge(['--password', '§p']);
  charge({ Authorization: 'Bearer §k' });
  charge(\`https://api.example.com/v1?page=1&api_key=§p\`);
  charge(remote, '${'gh'}p_§36');
  charge('{"client_secret": "§p"}');
  if (password === '§p') order.charge('Server=db;Password=§p §p;Encrypt=true');
  order['${'xox'}b-1234567890-§24'] = password;
  return charge(order, process.env['API_KEY'] || '§p');
}
`,
  'src/keys.ts': `
export const secrets = { stripe: '§k' };
export function getPassword(): string { return '§p'; }
export const options = { auth: 'admin:§p', header: btoa('admin:§p') };
`,
  'src/login.tsx': `
import { charge } from './pay';
export const Login = () => <form password="§p" apiKey={'§p'} onSubmit={charge}>Don't wait</form>;
`,
  'test/pay.test.js': `
const { charge } = require('../src/pay');
it('connects to mysql://root:§p@localhost', () => charge(1));
it('refuses password=§p', () => charge(2));
`,
  'app/db.py': `
import os, psycopg2, requests
SECRET_KEY: str = "§p"
JWT_SECRET = "§p{a}%s(§p"
FLASK_SECRET = "my secret §p"
user, password = "app", "§p"
parser.add_argument("--password", help="For the database", default="§p")
PRIVATE = """${pem('BEGIN')}
§64
§64
§8==
${pem('END')}"""
EMAIL_HOST_PASSWORD = (
    "§p"
)
DATABASES = {"default": {"USER": "app", "PASSWORD": "§p"}}

def connect(user="app", password="§p"):
    """Connects, as in connect(password='§p')."""
    requests.get("https://example.com", auth=("admin", "§p"))
    token = os.environ.get("API_TOKEN", "§p")
    key = env("SIGNING_KEY", default="§p")
    os.system("mysql -u root -p§p shop")
    run("CREATE USER app WITH PASSWORD '§p'")
    run("ALTER USER app IDENTIFIED BY '§p'")
    return psycopg2.connect("host=db user=app password=§p dbname=shop")
`,
  'svc/main.go': `
package main

const dbPass = "§p"

var apiSecret string = \`§p\`

func Open() {
	jwtKey := []byte("§p")
	sql.Open("mysql", "app:§p@tcp(db:3306)/shop")
	req.SetBasicAuth("admin", "§p")
	req.Header.Set("X-Api-Key", "§p")
	flag.StringVar(&value, "db-pass", "§p", "For the database")
	use(jwtKey, Config{Password: "§p"})
}
`,
  'java/Store.java': `
class Store {
  private static final String DB_PASSWORD = "§p";
  @Value("\${mail.password:§p}") String mail;
  void open(String url, String user, String password) {
    char quote = '"'; source.setPassword("§p");
    DriverManager.getConnection(url, user, "§p");
    DriverManager.getConnection("jdbc:postgresql://db/shop?user=app&password=§p");
    DriverManager.getConnection("jdbc:oracle:thin:scott/§p@db:1521:shop");
    properties.put("password", "§p");
    User.builder().password("§p").build();
    String[] passwords = {"§p"};
    keyStore.load(in, "§p".toCharArray());
    char[] storePass = "§p".toCharArray();
    if ("§p".equals(password)) return;
  }
}
`,
  'net/Store.cs': `
class Store {
  const string Connection = @"Server=db;User Id=sa;Pwd=§p;";
  public string ApiKey { get; set; } = "§p";
  void Open(string password = "§p") {
    var login = new NetworkCredential("admin", "§p");
    var key = new SymmetricSecurityKey(Encoding.UTF8.GetBytes("§p"));
    var blob = "DefaultEndpointsProtocol=https;AccountName=shop;AccountKey=§k==;";
    var secret = Configuration["Jwt:Secret"] ?? "§p";
  }
}
`,
  'rs/src/lib.rs': `
const API_KEY: &'static str = "§p";
pub fn open<'a>(name: &'a str) {
    let password = String::from("§p");
    let from_env = std::env::var("DB_PASS").unwrap_or("§p".to_string());
    let options = Options { secret: Some(r#"§p"#.into()) };
    client.basic_auth("admin", Some("§p"));
}
`,
  '.env.local': `# Was §p\nPAYMENTS=charge:§p\nexport PLAIN="§p\n§p"\n`,
  '.npmrc': '//npm.example.com/:_authToken=§p\n',
  '.netrc': 'machine charge login app password §p\n',
  '.pgpass': 'db:5432:charge:app:§p\n',
  'deploy/id_ed25519': '§p\n',
  'deploy/prod.tfvars': 'region = "§p"\nhosts = [\n  "§p",\n]\nnote = <<EOT\n§p=1\nEOT\n',
  'deploy/admin.conf': 'current-context: main\nusers:\n- user:\n    client-key-data: §p\n',
  'deploy/db.yaml': `
kind: Secret
metadata:
  name: db
stringData:
  charge: §p
  file: |
    §p: §p
---
kind: Deployment
env:
  - name: DB_PASSWORD
    value: §p
  - value: "§p"
    name: STRIPE_KEY
args:
  - --password=§p
  - --api-key
  - §p
`,
  'chart/templates/db.yaml': '{{- if .Values.db }}\nkind: Secret\ndata:\n  url: §p\n{{- end }}\n',
  'config/app.yml': `
shared: &shared §p
database:
  password:
    §p
  replica: { handler: pay.charge, pass: §p }
  secret: *shared
  private_key: >-
    §p
    §p
passwords:
  alice: §p
token: §p # It was password=§p
`,
  'config/appsettings.json':
    '{\n  "Smtp": { "Password":\n    "§p" },\n  "Db": "Host=db;Password=§p",\n  "apiKeys": { "charge": "§p" }\n}\n',
  'config/app.toml': '[database]\npassword = """\n§p"""\nmail = { handler = "pay.charge", api_key = \'§p\' }\n',
  'config/web.config': `<configuration>
  <add value='§p' key="SmtpPassword" handler="pay.charge"/>
  <server><password>
    §p
  </password></server>
  <property name="password"><value><![CDATA[§p]]></value></property>
  <Resource username="app" password="§p"/>
</configuration>
`,
  'config/app.properties': 'spring.datasource.password = §p \\\n  §p\nmail.api-key: §p\n',
  'config/redis.conf': 'port 6379\nrequirepass §p\n',
  'config/Info.plist': '<dict><key>ApiKey</key><string>§p</string></dict>\n',
  'build.gradle': 'signing {\n  storePassword "§p"\n}\n',
  'deploy/roles.sql': "create role app login password '§p';\n",
  'config/app.ini': '[db]\npassword = §p §p\n',
  'deploy/run.sh': `psql "\${PGPASS:-§p}" pay.charge\ntool --password §p\nexport GITHUB_TOKEN=§p\nsshpass -p §p ssh host\necho §p | docker login --password-stdin\n`,
  Dockerfile: 'FROM node\nENV DB_PASSWORD §p\nARG NPM_TOKEN=§p\n',
  'deploy/main.tf':
    'resource "db" "main" {\n  master_password = "§p"\n}\nvariable "db_password" {\n  default = "§p"\n}\n',
  'docs/setup.md': "Don't call charge before `export API_KEY=§p`.\n\n```py\nsmtp.login('app', '§p')\n```\n",
};

/** Another `version` gives the same files with other credentials. */
export function plant(version: string): { files: Record<string, string>; credentials: string[] } {
  const credentials: string[] = [];
  const fill = (_: string, kind: string) => {
    const seed = `${version} ${credentials.length}`;
    credentials.push(kind === 'p' ? madeUp(seed, 10, LETTERS) : madeUp(seed, kind === 'k' ? 20 : Number(kind)));
    return credentials.at(-1)!;
  };
  const entries = Object.entries(TEXTS).map(([path, text]) => [path, text.trimStart().replace(/§(p|k|\d+)/g, fill)]);
  return { files: Object.fromEntries(entries), credentials };
}

/** The lines that hold a credential, or the start of one that was clipped. */
export function leaksIn(text: string, credentials: readonly string[]): string[] {
  return credentials.flatMap((credential) => {
    const at = text.indexOf(credential.slice(0, 7));
    return at < 0 ? [] : [text.slice(Math.max(0, at - 60), at + 20)];
  });
}
