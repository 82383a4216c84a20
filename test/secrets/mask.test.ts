import assert from 'node:assert/strict';
import fc from 'fast-check';
import { maskError } from '../../src/secrets/answers';
import { maskExcerpt, maskMessage, maskSource, maskVersions } from '../../src/secrets/mask';
import { leaksIn, madeUp, plant } from './planted';

describe('masking', () => {
  it("keeps the root's path in an error, however random it looks, and masks the rest", () => {
    const root = '/tmp/job-a7Kq2Z/x9PfL3/Qw8eR1tY/b4Nm6V';
    const address = ['https://me', 'hunter22@example.test'].join(':');
    const shown = (folder: string) => (maskError(new Error(`${root} has ${address}`), folder) as Error).message;
    assert.equal(shown(root), `${root} has https://me:[masked]@example.test`);
    assert.equal(shown('/'), '[masked] has https://me:[masked]@example.test');
  });

  const { files, credentials } = plant('one');
  for (const [path, text] of Object.entries(files)) {
    it(`hides the credentials in ${path}, and keeps its lines`, () => {
      const masked = maskSource(path, text);
      assert.deepEqual(leaksIn(masked, credentials), []);
      assert.equal(masked.split('\n').length, text.split('\n').length);
    });
  }

  // Each is alone in its file, so that no other line gives its value away. `§` is a plain word, which only a name can
  // give away, `¤` is a password with digits in it, and `№` is a number.
  const forms: Record<string, string[]> = {
    'a.ts': [
      `const login = { password: № };`,
      `const secrets = { nested: { a: 1 }, stripe: '§' };`,
      `const secrets = { mail: read('mail') ?? '¤' };`,
      `class Secrets { static readonly stripe = '§'; }`,
      `const apiKeys = ['first', '¤'];`,
      `const passwords = new Map([['ann', '¤']]);`,
      `const values = { [DB_PASSWORD]: '§' };`,
      `const [password, setPassword] = useState('§');`,
      `const headers = { Authorization: 'Token ¤' };`,
      `await page.getByLabel('Confirm password').first().fill('§');`,
      `await page.fill('input[name="password"]', '§');`,
      `cy.get('#user').type('ann')\n  .get('[name=password]').type('§{enter}');`,
      `await userEvent.type(screen.getByLabelText(/password/i), '§');`,
      `await this.passwordInput.fill('§');`,
      `expect(user.password).toBe('¤');`,
      `await signInWithEmailAndPassword(auth, email, '§');`,
      `app.use(cookieParser('§'), basicAuth({ users: { ann: '¤' } }));`,
      `const field = <Input type="password" onChange={(e) => set(e)} defaultValue="§" />;`,
      `const token = '¤';`,
    ],
    'a.py': [
      'password = №',
      'db_password: str = Field("§", env="DB_PASSWORD")',
      'parser.add_argument("-p", "--password", help="For the database", default="§")',
      'value = getattr(settings, "DB_PASSWORD", "§") or values.get("password", "§")',
      'connect("UID=sa;PWD={§;§}}§};")',
      'connect("scott/§@db:1521/orcl")',
      'driver.find_element(By.ID, "password").send_keys("§")',
      'hashed = pwd_context.hash("§")',
    ],
    'a.go': [
      'type C struct {\n\tPassword string `env:"DB" envDefault:"§"`\n}',
      'type C struct {\n\tDB *string `env:"DB_PASS,default=§"`\n}',
      'type C struct { Secret string `default:"§"` }',
      'var secrets = map[string]string{"db": "§"}',
      'flags.StringP("password", "p", "§", "for the database")',
      'flag := &cli.StringFlag{Name: "password", Usage: "for the database", Value: "§"}',
      'sql.Open("mysql", "root:§@/shop")',
    ],
    'a.rs': [
      '#[arg(long, default_value = "§")]\n#[doc(hidden)]\npub(crate) password: String,',
      '#[arg(env = "DB_PASS", default_value_t = String::from("§"))]\ndb: String,',
      'Arg::new("password").short(\'p\').default_value("§")',
      'Credentials::new("ann".to_owned(), "§".to_owned())',
      'fn default_password() -> String { "§".to_string() }',
    ],
    'A.java': [
      'long password = №L;',
      'properties.put(SslConfigs.SSL_KEYSTORE_PASSWORD_CONFIG, "§");',
      'String value = Optional.ofNullable(System.getenv("DB_PASSWORD")).orElse("§");',
    ],
    'fetch.php': [`curl_setopt($c, CURLOPT_USERPWD, 'ann:§');`, `$options = [CURLOPT_PROXYUSERPWD => 'ann:§'];`],
    'fetch.c': ['curl_easy_setopt(c, CURLOPT_USERPWD, "ann:§");', 'curl_easy_setopt(c, CURLOPT_PASSWORD, "§");'],
    'A.kt': [
      'private val password: String? = "§"',
      'val token: String? = "¤"',
      'const val API_KEY = """§"""',
      'connect(password = "§")',
    ],
    'A.cs': [
      '[DefaultValue("§")] public string? Password { get; set; }',
      'await userManager.CreateAsync(ann, "§");',
      'Open(@"User Id=sa;Password=""§"";");',
    ],
    'a.yml': [
      'test: ["CMD", "mysqladmin", "ping", "-p§"]',
      'test: ["CMD", "redis-cli", "-a", "§"]',
      'NEO4J_AUTH: neo4j/§',
      'value: {{ .Values.password | default "§" }}',
    ],
    'a.xml': ['<property name="hibernate.connection.password">§</property>'],
    'a.sh': ['sqlcmd -U sa -P §', 'htpasswd -bc users ann §', `echo 'root:§' | chpasswd`],
    'a.ps1': ['ConvertTo-SecureString "§" -AsPlainText -Force'],
    'a.sql': [
      `insert into a (password) values ('§')\ninsert into b (password) values ('§')`,
      `INSERT INTO users (name, born, password) VALUES ('O''Neil', date(1, 2), '§'),\n  ('b', NULL, md5('§'));`,
    ],
    'a.csv': ['User name,Password\nann,§'],
    'a.md': ['**Password:** `¤`', '| Password | `¤` |'],
    'locales/de.json': ['{ "apiKey": "¤" }'],
  };
  const values: Record<string, string> = { '§': 'swordfish', '¤': 'Flowers2024', '№': '48151623' };
  for (const [path, form] of Object.entries(forms).flatMap(([path, all]) => all.map((each) => [path, each]))) {
    it(`hides the credential in ${JSON.stringify(form)}`, () => {
      const masked = maskSource(
        path,
        form.replace(/[§¤№]/g, (mark) => values[mark]),
      );
      assert.deepEqual(leaksIn(masked, Object.values(values)), []);
    });
  }

  const shown: [path: string, text: string, masked: string][] = [
    ['a.ts', `const password = 'correct horse';`, `const password = '[masked]';`],
    ['a.ts', `let password: string | null = "hunter2"`, `let password: string | null = "[masked]"`],
    ['a.ts', `headers['x-auth-token'] = "t0ken-value"`, `headers['x-auth-token'] = "[masked]"`],
    ['a.ts', `open('redis://:p@ss/w@rd@cache:6379/0')`, `open('redis://:[masked]@cache:6379/0')`],
    ['a.py', `password: Optional[str] = rb"""hunter2"""`, `password: Optional[str] = rb"""[masked]"""`],
    ['a.py', `password = "${'long '.repeat(400)}"`, `password = "[masked]"`],
    ['a.py', `password = os.getenv("DB", "plain")`, `password = os.getenv("DB", "[masked]")`],
    ['a.rb', `set :password, 'hunter2'`, `set :password, '[masked]'`],
    ['a.rb', `request.basic_auth 'ann',\n  'hunter2'`, `request.basic_auth 'ann',\n  '[masked]'`],
    ['a.rb', `login user\nputs 'a', 'hunter2'`, `login user\nputs 'a', 'hunter2'`],
    ['a.rb', `let(:password) { 'hunter2' }`, `let(:password) { '[masked]' }`],
    ['a.rb', 'password = %q(hunter2)', 'password = %q([masked])'],
    ['a.rake', 'password = <<~TEXT.strip\nhunter2\nTEXT', 'password = <<~TEXT.strip\n[masked]\nTEXT'],
    ['a.go', `sign("${madeUp('long', 40)}")`, `sign("[masked]")`],
    ['a.ts', `const token = 'Wint3rly'`, `const token = '[masked]'`],
    ['a.cs', `Open("Server=db;Password=a b;Port=1")`, `Open("Server=db;Password=[masked];Port=1")`],
    ['a.yml', 'db:\n  port: 80\n  password: 123456 # old', 'db:\n  port: 80\n  password: [masked] # old'],
    ['a.yml', '{{ if .x }}\npassword: two words\nport: 80', '{{ if .x }}\npassword: [masked]\nport: 80'],
    ['a.xml', '<a user="b"><password>plain</password></a>', '<a user="b"><password>[masked]</password></a>'],
    ['.env', '# Old\nexport PORT=80\nEMPTY=\nA="b"', '[masked]\nexport PORT=[masked]\nEMPTY=\nA="[masked]"'],
    ['secrets.json', '{\n  "db": { "port": 80 }\n}', '{\n  "db": { "port": [masked] }\n}'],
    ['tls/server.key', 'a\nb\n', '[masked]\n[masked]\n'],
  ];
  for (const [path, text, masked] of shown) {
    it(`shows ${JSON.stringify(masked)} of ${path}`, () => assert.equal(maskSource(path, text), masked));
  }

  const ordinary: Record<string, string[]> = {
    'a.ts': [
      'function login(password: string, token = nextToken(), title = "Sign in") {}',
      `if (token === 'comma') return get('password', 'Password');`,
      'const secret = `${prefix}`, header = { Authorization: `Bearer ${token}` };',
      `const fields = ['password', 'email'], STORAGE_KEY = 'editor.fontSize', PASSWORD = 'password';`,
      `const url = 'http://localhost:8080/users/@me?token=' + token + '&page=1';`,
      `const text = { password: 'Enter your password', passwordFile: 'db.txt', key: 'heading1' };`,
      `const label = isSecret ? secret : 'public'; fetch(url, { credentials: 'include' });`,
      `import { a } from '../../packages/core/src/browser/Widget2/tree-view-container';`,
      `const secrets = { kind: 'vault', hint: 'Keep it safe' }, token = 1000, ERROR_INVALID_PASSWORD = 1326;`,
      '// @generated from field: string password = 2;',
      'enum Field { Password = 1001 }',
      `passwordPage.email.fill('ann'); cy.get('#password').type(typed).get('#name').type('Ann');`,
      `expect(errors.password).toBe('Too short');`,
      'class AbstractSingletonProxyFactoryBeanWithBase64Support2 {}',
      `// The password: it is asked for. Use --password to log in. See commit ${'0a1b2c3d'.repeat(5)}.`,
      `if (text.startsWith('-----BEGIN PRIVATE ${'KEY'}-----')) readTheRestOfTheFile();`,
    ],
    'a.py': [
      'password = request.POST.get("new_pass") or data["pw"]',
      'password = forms.CharField(label="Your word", strip=False)',
      'fields = ("username", "password1", "password2")  # Or pass --parallel=1.',
      'connect(host=host, password=password)  # password=None asks for it',
      'dsn = f"UID={user};PWD={value};" + "PWD={0};" + "PWD={db_password};" + "PWD={" + typed + "};"',
      'secrets = ["db_password", "api_key"]',
      'dsn = f"postgres://{user}:{password}@{host}/db password={password}"',
    ],
    'a.yml': [
      'password: ${{ secrets.DB }}',
      'id-token: write',
      'secretName: db',
      'api_key: ${API_KEY}',
      'max_tokens: 9',
    ],
    'a.go': ['Host string `default:"localhost"`', 'Tokens []*RefreshToken `protobuf:"bytes,1,rep,proto3"`'],
    'a.rs': [
      '#[arg(default_value = "localhost")]',
      'host: String,',
      '#[serde(default = "fallback")]',
      'password: String,',
    ],
    'a.proto': ['string client_secret = 2;'],
    'a.csv': ['id,has_password', '1,true'],
    'a.md': ['| password | string |', '**Password:** required'],
    'web/locales/de.json': ['{ "password": "Passwort", "new-password": "Neues Passwort" }'],
    'package.json': ['{ "dependencies": { "js-tokens": "^4.0.0", "generate-password": "1.7.1" } }'],
    'run.sh': ['tool --password "$DB_PASSWORD" --token=$(cat file) "${PGPASS:?unset}" "${API_KEY:-}"'],
  };
  for (const [path, lines] of Object.entries(ordinary)) {
    it(`leaves ordinary lines of ${path} alone`, () =>
      assert.deepEqual(maskSource(path, lines.join('\n')).split('\n'), lines));
  }

  it('hides a credential that the other side of a diff gives away', () => {
    const value = madeUp('moved', 12);
    assert.deepEqual(maskVersions('a.py', [`open("${value}")`, `password = "${value}"`]), [
      'open("[masked]")',
      'password = "[masked]"',
    ]);
  });

  it('hides the start of a credential that an excerpt cuts', () => {
    assert.equal(maskExcerpt('a.ts', `url = 'amqp://app:plainword@host'`, 0, 23), `url = 'amqp://app:[masked]`);
  });

  it('hides a number in a signature', () => {
    assert.equal(maskExcerpt('a.py', 'def open(password=48151623): pass', 0, 27), 'def open(password=[masked])');
  });

  it('keeps the number of lines of any text', () => {
    const pieces = [
      'password',
      '=',
      ':',
      ' ',
      '"',
      "'",
      '`',
      '\n',
      '\\',
      '<a>',
      '</a>',
      '|',
      '#',
      '/*',
      '(',
      'x1y2z3w4',
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((some) => some.join(''));
    const property = fc.property(fc.constantFrom(...Object.keys(files)), text, (path, each) => {
      assert.equal(maskSource(path, each).split('\n').length, each.split('\n').length);
    });
    fc.assert(property, { seed: 14, numRuns: 2000 });
  });

  it('reads deep nesting without a parser, and still hides the value', () => {
    const text = `${'['.repeat(50_000)}\n"password": "plainword"\n${']'.repeat(50_000)}`;
    for (const path of ['a.json', 'a.toml']) assert.doesNotMatch(maskSource(path, text), /plainword/);
  });
});

describe("masking, against secretlint's recommended rules", () => {
  const part = (length: number, alphabet?: string) => madeUp(`oracle ${length}`, length, alphabet);
  // Small letters and a digit, so that the rule for random text does not do the work.
  const plain = (length: number) => `${part(length - 1, 'abcdefgh')}1`;
  const samples = [
    ...['p', 'o', 'u', 's', 'r'].map((kind) => `gh${kind}_${plain(36)}`),
    `github_${'pat'}_${plain(82)}`,
    `npm_${plain(36)}`,
    ...['xoxb', 'xoxp', 'xapp', 'xoxa', 'xoxo', 'xoxr'].map((prefix) => `${prefix}-1234-${plain(24)}`),
    `https://hooks.slack.com/${'services'}/T${plain(8)}/B${plain(8)}/${plain(24)}`,
    `sk-${plain(20)}T3Blbk${'FJ'}${plain(20)}`,
    `lin_api_${plain(40)}`,
    `SG.${plain(22)}.${plain(43)}`,
    ...['shppa', 'shpca', 'shpat', 'shpss'].map((prefix) => `${prefix}_${plain(32)}`),
    `https://admin:${plain(12)}@example.com/`,
    `AWS_SECRET_ACCESS_KEY=${part(40)}`,
    `-----BEGIN RSA PRIVATE ${'KEY'}-----\nMII${part(61)}\n${part(64)}\n-----END RSA PRIVATE ${'KEY'}-----`,
  ];

  async function findings(filePath: string, content: string): Promise<string[]> {
    const { lintSource } = await import('@secretlint/core');
    const { creator } = await import('@secretlint/secretlint-rule-preset-recommend');
    const { messages } = await lintSource({
      source: { filePath, content, ext: filePath.replace(/.*\./, '.'), contentType: 'text' },
      options: { config: { rules: [{ id: 'recommended', rule: creator }] } },
    });
    return messages.map(({ range }) => content.slice(...range));
  }

  for (const sample of samples) {
    it(`leaves it nothing to find in ${sample.slice(0, 6)}…`, async () => {
      assert.notDeepEqual(await findings('a.txt', sample), []);
      const secret = /[\w]{12,}(?=\W*$|@|\n-)/.exec(sample)![0];
      for (const masked of [
        maskSource('a.txt', sample),
        maskSource('a.go', `use(\`${sample}\`)`),
        maskMessage(sample),
      ]) {
        assert.ok(!masked.includes(secret), masked);
        const left = (await findings('a.txt', masked)).filter((found) => !found.includes('[masked]'));
        assert.deepEqual(left, []);
      }
    });
  }
});
