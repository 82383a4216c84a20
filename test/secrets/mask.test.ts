import assert from 'node:assert/strict';
import fc from 'fast-check';
import { maskExcerpt, maskMessage, maskSource, maskVersions } from '../../src/secrets/mask';
import { leaksIn, madeUp, plant } from './planted';

describe('masking', () => {
  const { files, credentials } = plant('one');
  for (const [path, text] of Object.entries(files)) {
    it(`hides the credentials in ${path}, and keeps its lines`, () => {
      const masked = maskSource(path, text);
      assert.deepEqual(leaksIn(masked, credentials), []);
      assert.equal(masked.split('\n').length, text.split('\n').length);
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
    ['a.go', `sign("${madeUp('long', 40)}")`, `sign("[masked]")`],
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
      'class AbstractSingletonProxyFactoryBeanWithBase64Support2 {}',
      `// The password: it is asked for. Use --password to log in. See commit ${'0a1b2c3d'.repeat(5)}.`,
      `if (text.startsWith('-----BEGIN PRIVATE ${'KEY'}-----')) readTheRestOfTheFile();`,
    ],
    'a.py': [
      'password = request.POST.get("new_pass") or data["pw"]',
      'password = forms.CharField(label="Your word", strip=False)',
      'fields = ("username", "password1", "password2")  # Or pass --parallel=1.',
      'connect(host=host, password=password)  # password=None asks for it',
      'dsn = f"postgres://{user}:{password}@{host}/db password={password}"',
    ],
    'a.yml': [
      'password: ${{ secrets.DB }}',
      'id-token: write',
      'secretName: db',
      'api_key: ${API_KEY}',
      'max_tokens: 9',
    ],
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
