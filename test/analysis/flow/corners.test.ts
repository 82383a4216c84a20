import { checkConstructs, checkFlows, checkGaps, checkGuesses, PYTHON, TYPESCRIPT } from './support';

describe('data flow through corners of the languages', () => {
  checkConstructs('app.js', TYPESCRIPT.replaceAll(': any', ''), {
    'the this argument of forEach': `
    [1].forEach(function () { hit(this.key); miss(this.name); }, { key: secret(), name: 'x' });`,
  });
  checkGuesses('app.ts', TYPESCRIPT, {
    'a setter that Object.assign runs': `
    class Box { set key(value) { hit(value); } set name(value) { miss(value); } }
    Object.assign(new Box(), { key: secret() });`,
    'a class that is handed on whole': `
    class Keys { static key = secret(); }
    class Names { static key = 'x'; }
    hit({ ...Keys }); miss({ ...Names });`,
  });
  checkGaps('app.ts', TYPESCRIPT, {
    'the environment': `
    export const keep = () => { process.env.KEY = secret(); };
    export const show = () => hit(process.env.KEY);`,
  });
  it('leaves nothing in the environment by changing what was copied from it', () =>
    checkFlows(
      {
        'app.ts': `${TYPESCRIPT}
        export const keep = () => { const copy: any = { ...process.env }; copy.KEY.note = secret(); };
        export const show = () => miss(process.env.KEY);`,
      },
      ['NO_FLOW secret miss'],
    ));

  checkConstructs('app.py', PYTHON, {
    'a class that type() makes': `
    Made = type('Made', (), {'key': secret(), 'name': 'x'})
    hit(Made.key)
    miss(Made.name)`,
  });
  checkGuesses('app.py', PYTHON, {
    'a keyword of a class': `
    class Base:
        def __init_subclass__(cls, key=None, name=None):
            hit(key)
            miss(name)
    class Child(Base, key=secret(), name='x'): pass`,
    'a class that is handed over with the value': `
    import json
    class Writer(json.JSONEncoder):
        def __init__(self, **options): hit(options)
    class Other(json.JSONEncoder):
        def __init__(self, **options): miss(options)
    json.dumps({}, cls=Writer, key=secret())
    json.dumps({}, cls=Other, key='x')`,
    'an enumeration that is looped over': `
    from enum import Enum
    class Keys(Enum):
        FIRST = secret()
    class Names(Enum):
        FIRST = 'x'
    for key in Keys: hit(key.value)
    for name in Names: miss(name.value)`,
  });
  checkGaps('app.py', PYTHON, {
    'the environment': `
    import os
    def keep(): os.environ.setdefault('KEY', secret())
    def show(): hit(os.getenv('KEY'))`,
  });
});
