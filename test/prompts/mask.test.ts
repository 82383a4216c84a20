import assert from 'node:assert/strict';
import { fenced, quoted } from '../../src/prompts/fence';
import { maskText } from '../../src/prompts/mask';

// Put together here so that no scanner takes this file for a leak.
const RANDOM = 'q8Zr2LmX0vTb7KwN4hYc9PdF1sGj6AeU3oIx5RnB';

describe('masking', () => {
  const secrets: [line: string, secret: string][] = [
    [`use("AKIA${'X'.repeat(16)}")`, 'XXXX'],
    [`use('ghp_${'a1'.repeat(18)}')`, 'a1a1'],
    [`// sk-${'b2'.repeat(12)}`, 'b2b2'],
    [`const password = 'correct horse';`, 'horse'],
    [`  "apiKey": "abcdefgh",`, 'abcdefgh'],
    [`SECRET_KEY: str = "not-so-safe"`, 'not-so-safe'],
    [`password: Optional[str] = "hunter2"`, 'hunter2'],
    [`password: string | null = "hunter2"`, 'hunter2'],
    [`const API_KEY: &'static str = "hunter2";`, 'hunter2'],
    [`var password string = "hunter2"`, 'hunter2'],
    [`secret = rb"""hunter2"""`, 'hunter2'],
    [`headers['x-auth-token'] = "t0ken-value"`, 't0ken-value'],
    [`key = os.environ.get("API_KEY", "fallback123")`, 'fallback123'],
    [`connect('postgres://app:hunter2@db/shop')`, 'hunter2'],
    [`{ Authorization: 'Bearer abcDEF123456789' }`, 'abcDEF'],
    [`sign("${RANDOM}")`, RANDOM.slice(0, 8)],
    [`password = "${'long '.repeat(400)}"`, 'long'],
  ];
  for (const [line, secret] of secrets) {
    it(`hides the secret in ${line.slice(0, 24)}`, () => {
      assert.ok(!maskText(line).includes(secret));
      assert.match(maskText(line), /\[masked\]/);
    });
  }

  it('leaves ordinary code alone', () => {
    const code = [
      'function login(password: string, token = nextToken()) {}',
      `if (token === 'comma') return get('password', 'Password');`,
      'const secret = `${prefix}`;',
      `import { a } from '../../packages/core/src/browser/Widget2/tree-view-container';`,
      'class AbstractSingletonProxyFactoryBeanWithBase64Support2 {}',
    ].join('\n');
    assert.equal(maskText(code), code);
  });

  it('hides a private key and keeps the number of lines', () => {
    const marker = (word: string) => `-----${word} RSA PRIVATE KEY-----`;
    const lines = [marker('BEGIN'), 'AAAAAAAAAAAAAAAAAAAAAAAA', 'QUJD==', marker('END'), 'somethingWithALongName()'];
    assert.deepEqual(maskText(lines.join('\n')).split('\n'), [lines[0], '[masked]', '[masked]', lines[3], lines[4]]);
  });

  it('hides values without quotes in configuration', () => {
    assert.equal(maskText('+DB_PASSWORD=hunter2\n+PORT=80', { isCode: false }), '+DB_PASSWORD=[masked]\n+PORT=80');
    assert.equal(maskText('"password": hunter2', { isCode: false }), '"password": [masked]');
  });
});

describe('fencing', () => {
  it('cannot be closed from inside', () => assert.equal(fenced('````\nx'), '`````\n````\nx\n`````'));
  it('keeps a name on one line and inside its quotes', () => assert.equal(quoted('a`\n# b'), '`` a` # b ``'));
});
