import { checkFlows, PYTHON } from './support';

const APP = { 'keys.py': `import os, sys\n${PYTHON}if os.getenv('KEY') and sys.argv and secret(): print('set')\n` };

describe('data flow beside files that it does not cover', () => {
  const FILES: [kind: string, file: string, text: string, expected: string[]][] = [
    [
      'a script that has only its own variables',
      'build.sh',
      '# Needs $KEY.\nOUT=dist\nfor F in a b; do cp $F "$OUT"; done\n',
      ['NO_FLOW io:env:KEY io:log', 'NO_FLOW io:env io:log', 'NO_FLOW io:process io:log'],
    ],
    [
      'a script that reads another variable',
      'build.sh',
      'echo $HOME\n',
      ['NO_FLOW io:env:KEY io:log', 'UNKNOWN io:env io:log'],
    ],
    ['a script that only sets the variable', 'start.sh', 'KEY=1 python keys.py\n', ['NO_FLOW io:env:KEY io:log']],
    [
      'a script that reads the variable',
      'show.sh',
      'echo "${KEY:-none}"\n',
      ['UNKNOWN io:env:KEY io:log', 'NO_FLOW io:env:KEY io:network', 'NO_FLOW io:env:KEY hit'],
    ],
    [
      'a script that sends it',
      'send.sh',
      'curl -d "$KEY" "$1"\n',
      ['UNKNOWN io:env:KEY io:network', 'UNKNOWN io:process io:network'],
    ],
    ['a script that lists the environment', 'debug.sh', 'env | sort\n', ['UNKNOWN io:env:KEY io:log']],
    ['a script with a word that is also a symbol', 'note.sh', 'echo no secret here\n', ['NO_FLOW secret io:log']],
    [
      'a script that loads the symbol',
      'run.sh',
      'python -c "from keys import secret; print(secret())"\n',
      ['UNKNOWN secret io:log'],
    ],
    [
      'a program that does not name the variable',
      'tool.lua',
      'puts secret\n',
      ['NO_FLOW io:env:KEY io:log', 'UNKNOWN io:env io:log', 'NO_FLOW io:env hit', 'NO_FLOW secret io:log'],
    ],
    ['a program that names it', 'tool.lua', "puts ENV['KEY']\n", ['UNKNOWN io:env:KEY io:log']],
    ['a template that names a symbol', 'page.html', '<p>{{ secret() }}</p>\n', ['UNKNOWN secret io:network']],
  ];
  it('takes a common word in a template for a symbol only inside a tag', async () => {
    const app = { 'app.py': "def token(): return 's'\nif token(): pass\n" };
    await checkFlows({ ...app, 'page.html': '<p>Your token: {{ name }}</p>' }, ['NO_FLOW token io:network']);
    await checkFlows({ ...app, 'page.html': '<p>{{ user.token }}</p>' }, ['UNKNOWN token io:network']);
  });
  for (const [kind, file, text, expected] of FILES)
    it(`judges ${kind}`, () => checkFlows({ ...APP, [file]: text }, expected));
});
