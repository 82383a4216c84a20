import assert from 'node:assert/strict';
import { TestProject } from '../../support/project';
import { checkFlows, PYTHON, TYPESCRIPT } from './support';

const MANIFESTS = {
  'package.json': JSON.stringify({ dependencies: { sdk: '1', other: '1' } }),
  'requirements.txt': 'sdk\nother\ndjango\npydantic-settings\n',
};

/** Each fixture gets the verdict for the question, which is a source and a sink. */
function checkEach(file: string, question: string, verdict: string, fixtures: Record<string, string>): void {
  const prelude = file.endsWith('.py') ? `import sdk, os\n${PYTHON}` : `import sdk from 'sdk';\n${TYPESCRIPT}`;
  for (const [kind, code] of Object.entries(fixtures)) {
    const files = { ...MANIFESTS, [file]: prelude + code.replace(/^ {4}/gm, '') };
    it(`is ${verdict} for ${kind} (${file})`, () => checkFlows(files, [`${verdict} ${question}`]));
  }
}

describe('data flow of a value that leaves our sight', () => {
  checkEach('app.py', 'secret io:network', 'UNKNOWN', {
    'a function of a package': `sdk.notify(secret())`,
    'a method with a familiar name': `sdk.Session().add(secret())`,
    'a lookup in a client that is passed in': `
    def look(client): client.get(secret())
    look(sdk.Client())`,
    'a client that is known only by its type': `def keep(session: sdk.Session): session.add(secret())`,
    'a setting of a package': `sdk.api_key = secret()`,
    'a standard module that no table describes': `
    import xmlrpc.client
    xmlrpc.client.ServerProxy('u').login(secret())`,
    'a function of a package that is mapped': `list(map(sdk.notify, [secret()]))`,
    'a function of a package that is wrapped': `
    import functools
    functools.partial(sdk.notify, 1)(secret())`,
    'an object with an outside base': `
    class Row(sdk.Model): pass
    Row(text=secret()).save()`,
    'an attribute that an outside base may read': `
    class Page(sdk.View):
        context = secret()`,
    'an outside descriptor': `
    class Page:
        title = sdk.Bound()
    Page().title = secret()`,
    'the result of a decorated function': `
    @sdk.route('/')
    def page(): return secret()
    page()`,
    'an argument of a decorated function': `
    @sdk.traced
    def work(value): pass
    work(secret())`,
    'the result of a function that is handed over': `
    def page(): return secret()
    sdk.mount({'/': page})`,
    'the result of a method of an outside subclass': `
    class Page(sdk.View):
        def get(self): return secret()
    Page().get()`,
    'a method of an instance that is handed over': `
    class Keys:
        def get(self): return secret()
    Keys().get()
    sdk.serve(Keys())`,
    'a method of a decorated class': `
    @sdk.service
    class Keys:
        def get(self): return secret()
    Keys().get()`,
    'a function that an annotation hands over': `
    from typing import Annotated
    def page(key: Annotated[str, sdk.Depends(secret)]): pass`,
    'the result of a function that nothing calls': `def handler(event): return {'body': secret()}`,
    'an argument of a function that nothing calls': `def handler(response): response.body = secret()`,
  });
  checkEach('app.ts', 'secret io:network', 'UNKNOWN', {
    'a function of a package': `sdk.notify({ text: secret() });`,
    'a global that no table describes': `parent.postMessage(secret(), '*');`,
    'a client in a collection': `const all = new Map([['a', sdk.client()]]); all.get('a').post(secret());`,
    'a callback that a package supplies': `sdk.on('ask', (reply) => reply(secret()));`,
    'an object that a package supplies': `sdk.use((context) => { context.body = secret(); });`,
    'the result of a callback': `sdk.get('/', async () => ({ key: secret() }));`,
    'a decorated method': `class Pages { @sdk.Get() page() { return secret(); } } new Pages().page();`,
    'a member of an outside base': `class Store extends sdk.Client {} new Store().notes.create(secret());`,
    'the constructor of an outside base': `class Job extends sdk.Job { constructor() { super(secret()); } }`,
  });

  checkEach('app.py', 'secret io:log', 'NO_FLOW', {
    'a value that stays in the standard library': `
    import base64, hashlib, json, re
    def check(text):
        digest = hashlib.sha256(json.dumps({'key': secret()}).encode()).hexdigest()
        return re.sub('a', 'b', base64.b64encode(digest).decode()) == text
    sdk.notify(check('x'))`,
    'a value in our own objects': `
    from dataclasses import dataclass
    @dataclass
    class Login:
        key: str
        name: str
    logins = []
    logins.append(Login(secret(), 'x'))
    print(logins[0].name)`,
    'a client that a table describes': `
    import requests
    requests.post('u', headers={'key': secret()})`,
    'an error that is caught': `
    class Failure(LookupError): pass
    def check(): raise Failure(secret())
    try: check()
    except LookupError: pass
    try: int(secret())
    except ValueError: pass`,
  });
  checkEach('app.ts', 'secret io:log', 'NO_FLOW', {
    'a value that stays in the standard library': `
    import { createHash } from 'node:crypto';
    const seen = new Set<string>();
    function note(all: Set<string>, text: string) { all.add(createHash('sha1').update(text).digest('hex')); }
    note(seen, Buffer.from(secret()).toString('base64'));
    sdk.notify(seen.has('x'));`,
    'an error that is caught': `
    class Failure extends Error { constructor(text) { super(text); } }
    async function check() { throw new Failure(secret()); }
    check().catch(() => {});`,
  });

  it('says what to check, nearest first', async () => {
    const code = `import sdk\n${PYTHON}def far(value): sdk.store(value)\nfar(secret())\nsdk.notify(secret())\n`;
    const { engine } = new TestProject({ ...MANIFESTS, 'app.py': code });
    const { gaps } = await engine.ask('flow', { source: 'secret', sink: 'io:network' });
    assert.deepEqual(
      gaps.slice(0, 2).map(({ line, reason }) => `${line} ${reason}`),
      [
        '7 it is passed to `sdk.notify`: check whether that sends, stores or logs it',
        '5 it is passed to `sdk.store`: check whether that sends, stores or logs it',
      ],
    );
  });

  it('takes a package that the settings name for described', () =>
    checkFlows(
      {
        ...MANIFESTS,
        '.blast-radius.json': JSON.stringify({ flow: { sinks: { 'io:network': ['sdk.*'] } } }),
        'app.py': `import sdk\n${PYTHON}sdk.notify(secret())\n`,
      },
      ['FOUND secret io:network', 'NO_FLOW secret io:file'],
    ));

  it('takes a test for no caller', () =>
    checkFlows(
      {
        'app.py': `${PYTHON}def handler(): return secret()\n`,
        'test_app.py': 'from app import handler\ndef test_it(): assert handler()\n',
      },
      ['UNKNOWN secret io:network'],
    ));
});

describe('data flow in errors that nothing catches', () => {
  checkEach('app.py', 'secret io:log', 'FOUND', {
    'the top level': `raise RuntimeError('bad key ' + secret())`,
    'a handler of another class': `
    def check(): raise RuntimeError(secret())
    try: check()
    except KeyError: pass`,
  });
  checkEach('app.py', 'secret io:log', 'UNKNOWN', {
    'a function that nothing calls': `def check(): raise RuntimeError(secret())`,
    'a conversion that quotes its input': `int(secret())`,
    'a coroutine that is run': `
    import asyncio
    async def main(): raise RuntimeError(secret())
    asyncio.run(main())`,
  });
  checkEach('app.ts', 'secret io:log', 'FOUND', { 'the top level': `throw new Error(secret());` });
  checkEach('app.ts', 'secret io:log', 'UNKNOWN', {
    'a promise that nothing waits for': `async function main() { throw new Error(secret()); } main().then(() => {});`,
    'a parser that quotes its input': `JSON.parse(secret());`,
  });
});

describe('data flow from a source that outside code reads', () => {
  const read = "if os.getenv('KEY'): pass\n";
  checkEach('app.py', 'io:env:KEY io:log', 'UNKNOWN', {
    'a package that is given the name': `${read}print(sdk.setting('KEY'))`,
    'a member of an outside object': `${read}print(sdk.env.KEY)`,
    'a field of a settings class': `${read}class Settings(sdk.BaseSettings):\n        key: str\nprint(Settings().key)`,
  });
  checkEach('app.py', 'io:env:KEY io:log', 'NO_FLOW', { 'another name': `${read}print(sdk.setting('NAME'))` });
  checkEach('app.ts', 'io:env:KEY io:log', 'UNKNOWN', {
    'a service that is known by its type': `if (process.env.KEY) sdk.start();
    class Mailer { constructor(private config: sdk.Config) {} send() { console.log(this.config.get('KEY')); } }`,
  });

  const fetched = "import requests, subprocess\nif requests.get('u').ok: pass\n";
  checkEach('app.py', 'io:network io:process', 'UNKNOWN', {
    'a parameter of a decorated function': `${fetched}@sdk.get('/')\ndef run(name): subprocess.run(name)\nrun('x')`,
    'a parameter of a function that is handed over': `${fetched}sdk.on(lambda name: subprocess.run(name))`,
    'a parameter of a method of an outside subclass': `${fetched}class Page(sdk.View):
        def get(self, name): subprocess.run(name)\nPage().get('x')`,
    'a parameter of a function that nothing calls': `${fetched}def handler(event): subprocess.run(event['name'])`,
    'the result of a package': `${fetched}subprocess.run(sdk.Customer.retrieve().name)`,
  });
  checkEach('app.py', 'io:network io:process', 'NO_FLOW', {
    'a parameter that goes nowhere': `${fetched}sdk.on(lambda name: subprocess.run('ls'))`,
  });

  it('is UNKNOWN for a setting that is read through an outside object, or by nothing that we see', () =>
    checkFlows(
      {
        ...MANIFESTS,
        'settings.py': "import os\nKEY = os.environ['KEY']\nUNREAD = 1\nCOMPARED = 2\nif KEY and COMPARED: pass\n",
        'views.py': "from sdk.conf import settings\nprint(settings.KEY)\nprint(getattr(settings, 'OTHER'))\n",
      },
      ['UNKNOWN KEY io:log', 'UNKNOWN io:env:KEY io:log', 'UNKNOWN UNREAD io:log', 'NO_FLOW COMPARED io:log'],
    ));

  it('is UNKNOWN for a variable of a module that a string names', () =>
    checkFlows(
      {
        ...MANIFESTS,
        'site/settings.py': "import os\nDATABASE = os.environ['URL']\n",
        'manage.py': "import sdk\nsdk.configure('site/settings.py')\n",
      },
      ['UNKNOWN io:env:URL io:database'],
    ));
});
