// Which environment variable a computed name means, and what becomes of one that a started program inherits.
import { checkFlows } from './support';

const toLog = (verdict: string): string[] => [`${verdict} io:env:KEY io:log`];

/** The variable is always read somewhere, so that the verdict rests on the rest of the code. */
const python = (code: string) => ({
  'app.py': `import os, subprocess, sys\nis_set = os.getenv('KEY') == ''\n${code.replace(/^ {6}/gm, '')}\n`,
});
const script = (code: string) => ({ 'app.js': `const isSet = process.env.KEY === '';\n${code}\n` });

describe('a variable that a helper with many callers reads', () => {
  const withCaller = (last: string) =>
    python(`def read(name): return os.getenv(name)
      ${Array.from({ length: 30 }, (_, index) => `def show${index}(): print(read('OTHER_${index}'))`).join('\n')}
      ${last}`);

  it('goes only to the callers that ask for it', async () => {
    await checkFlows(withCaller(''), toLog('NO_FLOW'));
    await checkFlows(withCaller("print(read('KEY'))"), toLog('FOUND'));
  });

  it('may go to a caller that computes the name, or that gets the helper from elsewhere', async () => {
    await checkFlows(withCaller('print(read(sys.argv[1]))'), toLog('UNKNOWN'));
    await checkFlows(withCaller("readers = [read]\nprint(readers[0]('KEY'))"), toLog('UNKNOWN'));
  });
});

describe('a variable whose name comes from a table of literals', () => {
  const JOBS = "jobs = [{'name': 'A', 'about': 'KEY'}, {'name': 'B'}]";
  const SHOW = "for job in jobs: print(os.getenv(job['name']))";
  const inFunction = (...lines: string[]) =>
    python(`def rename(job): job['name'] = 'KEY'\ndef main():\n${lines.map((line) => `    ${line}\n`).join('')}main()`);

  it('is ruled out if the table does not have the name', async () => {
    await checkFlows(inFunction(JOBS, SHOW), toLog('NO_FLOW'));
    await checkFlows(inFunction("for name in ('A', 'B'): print(os.environ[name])"), toLog('NO_FLOW'));
    await checkFlows(script("for (const name of ['A', 'B']) console.log(process.env[name]);"), toLog('NO_FLOW'));
  });

  const mayHaveIt: Record<string, string[]> = {
    'an entry': ["jobs = [{'name': 'A'}, {'name': 'KEY'}]", SHOW],
    'a key of a dictionary': ["for name in {'KEY': 'A'}: print(os.getenv(name))"],
    'an entry that is computed': ["jobs = [{'name': 'A'}, {'name': sys.argv[1]}]", SHOW],
    'an entry under a computed key': ["jobs = [{'name': 'A', sys.argv[1]: 'KEY'}]", SHOW],
    'a spread': ["more = {'name': 'KEY'}", "jobs = [{'name': 'A', **more}]", SHOW],
    'a comprehension': ["jobs = [{'name': each} for each in sys.argv]", SHOW],
    'another table on some branch': [JOBS, "if sys.argv: jobs = [{'name': 'KEY'}]", SHOW],
    'a row that has moved': ["jobs = ['A', 'KEY']", 'del jobs[0]', 'print(os.getenv(jobs[0]))'],
    'an appended row': [JOBS, "jobs.append({'name': 'KEY'})", SHOW],
    'rows that an operator adds': [JOBS, 'same = jobs', "same += [{'name': 'KEY'}]", SHOW],
    'entries that an operator adds': [JOBS, "for each in jobs: each |= {'name': 'KEY'}", SHOW],
    'an assignment to a row': [JOBS, "jobs[0]['name'] = 'KEY'", SHOW],
    'an assignment through a slice': [JOBS, "jobs[1:][0]['name'] = 'KEY'", SHOW],
    'an assignment through a joined list': [JOBS, "(jobs + [])[0]['name'] = 'KEY'", SHOW],
    'an assignment through a repeated list': [JOBS, "(jobs * 2)[0]['name'] = 'KEY'", SHOW],
    'an assignment through another table': [JOBS, "plan = {'all': jobs}", "plan['all'][0]['name'] = 'KEY'", SHOW],
    'a function that is given a row': [JOBS, 'rename(jobs[0])', SHOW],
    'a closure': [JOBS, "def edit(): jobs[0]['name'] = 'KEY'", 'edit()', SHOW],
    'a closure that returns the table': [JOBS, 'def get(): return jobs', "get()[0]['name'] = 'KEY'", SHOW],
    'a method that is kept for later': [JOBS, 'add = jobs.append', "add({'name': 'KEY'})", SHOW],
  };
  for (const [way, lines] of Object.entries(mayHaveIt))
    it(`is not ruled out if the name may come by ${way}`, () => checkFlows(inFunction(...lines), toLog('UNKNOWN')));

  it('is not ruled out if another file can change the table', () =>
    checkFlows(
      {
        ...python(`${JOBS}\ndef main():\n    ${SHOW}`),
        'run.py': "import app\napp.jobs[0]['name'] = 'KEY'\napp.main()\n",
      },
      toLog('UNKNOWN'),
    ));

  it('is not ruled out where an element can be replaced through a reference', () =>
    checkFlows(
      {
        'app.php': `<?php
          function main() {
            $isSet = getenv('KEY') === '';
            $names = ['A'];
            foreach ($names as &$each) { $each = 'KEY'; }
            foreach ($names as $name) { error_log(getenv($name)); }
          }
          main();`,
      },
      toLog('UNKNOWN'),
    ));

  it('is not ruled out if a loop gives the keys of an object, or a getter may change it', async () => {
    await checkFlows(script("for (const name in { KEY: 'A' }) console.log(process.env[name]);"), toLog('UNKNOWN'));
    await checkFlows(
      script(`function main() {
        const job = { name: 'A', get next() { this.name = 'KEY'; return 1; } };
        job.next;
        console.log(process.env[job.name]);
      }
      main();`),
      toLog('UNKNOWN'),
    );
  });
});

describe('a variable that a started program inherits', () => {
  const shown = (call: string) => python(`env = os.environ.copy()\nprint(subprocess.run(${call}).stdout)`);

  it('gets to the program, and is not in the result of the call', () =>
    checkFlows(shown("['convert', 'a.png'], env=env"), ['FOUND io:env:KEY io:process', ...toLog('NO_FLOW')]));

  for (const command of [
    "['env']",
    "['/usr/bin/printenv', 'KEY']",
    "'echo $KEY', shell=True",
    "['bash', 'report']",
    "[sys.executable, 'report']",
    "[sys.argv[1], '-c', 'echo $KEY']",
  ])
    it(`may come back from ${command}`, () => checkFlows(shown(`${command}, env=env`), toLog('UNKNOWN')));

  it('may come back if the program gets it in any other way', async () => {
    await checkFlows(shown("['convert'], env={'OTHER': os.environ['KEY']}"), toLog('UNKNOWN'));
    await checkFlows(shown("['convert'], env=env, input=str(env)"), toLog('UNKNOWN'));
    await checkFlows(shown("['convert', env['KEY']], env=env"), toLog('UNKNOWN'));
  });

  it('is still in the copy after the call', () =>
    checkFlows(python("env = os.environ.copy()\nsubprocess.run(['convert'], env=env)\nprint(env)"), toLog('FOUND')));
});

describe('a variable that a configuration service holds', () => {
  const asking = (key: string) => ({
    'app.ts': `class Settings {
        private all: any = { KEY: process.env.KEY };
        get(name: any) { return this.all[name]; }
      }
      class Mailer {}
      const isSet = new Settings().get('KEY') === '';
      function start(container: any) { console.log(container.get(${key})); }
      start(JSON.parse('{}'));`,
  });

  it('is not given to a call that asks a container for a class', async () => {
    await checkFlows(asking('Mailer'), toLog('NO_FLOW'));
    await checkFlows(asking('process.argv[2] ?? Mailer'), toLog('UNKNOWN'));
  });
});
