import { checkFlows, checkGuesses, PYTHON, TYPESCRIPT } from './support';

describe('data flow in errors that no code of the workspace throws', () => {
  checkGuesses('app.ts', TYPESCRIPT, {
    "a library's error that a caller catches": `
    import { parse } from 'node:url';
    function load(text) { return parse(text); }
    export function run() {
      try { load(secret()); } catch (error) { hit(error.message); }
      try { load('x'); } catch (error) { miss(error.message); }
    }`,
    "a library's promise that fails": `
    import { fetchAll } from 'library';
    import { fetchOne } from 'other';
    fetchAll(secret()).catch((error) => hit(error));
    fetchOne('x').catch((error) => miss(error));`,
    "a library's promise that is awaited later": `
    import { fetchAll } from 'library';
    import { fetchOne } from 'other';
    export async function run() {
      const [a, b] = [fetchAll(secret()), fetchOne('x')];
      try { await a; } catch (error) { hit(error); }
      try { await b; } catch (error) { miss(error); }
    }`,
    'an error that is thrown into a generator': `
    function* first() { try { yield 1; } catch (error) { hit(error); } }
    function* second() { try { yield 1; } catch (error) { miss(error); } }
    const [a, b] = [first(), second()];
    a.next(); b.next();
    a.throw(secret()); b.throw('x');`,
  });

  checkGuesses('app.py', PYTHON, {
    "a library's error that a caller catches": `
    import ast
    def load(text): return ast.parse(text)
    def run():
        try: load(secret())
        except Exception as error: hit(error)
        try: load('x')
        except Exception as error: miss(error)`,
    'a manager that keeps the exception': `
    import pytest
    def run():
        with pytest.raises(ValueError) as caught: raise ValueError(secret())
        hit(caught.value)
    def other():
        with pytest.raises(ValueError) as caught: raise ValueError('x')
        miss(caught.value)`,
    'a generator that is made a manager': `
    from contextlib import contextmanager
    @contextmanager
    def guard():
        try: yield
        except ValueError as error: hit(error)
    @contextmanager
    def other():
        try: yield
        except ValueError as error: miss(error)
    def run():
        with other(): pass
        with guard(): raise ValueError(secret())`,
  });
  for (const use of ['{}[KEY]', 'del {}[KEY]', '{}.pop(KEY)', '[].index(KEY)', 'int(KEY)', 'getattr(object(), KEY)']) {
    checkGuesses('app.py', PYTHON, {
      [`the error of ${use}`]: `
    def look(key): ${use.replace('KEY', 'key')}
    def run():
        try: look(secret())
        except Exception as error: hit(error)
        try: look('x')
        except Exception as error: miss(error)`,
    });
  }

  it("keeps a constructor's arguments in an exception until a base replaces them", async () => {
    const code = (body: string) =>
      `${PYTHON}class Failure(ValueError):\n    def __init__(self, text): ${body}\nhit(Failure(secret()).args)\n`;
    await checkFlows({ 'app.py': code('self.code = 1') }, ['FOUND secret hit']);
    await checkFlows({ 'app.py': code("super().__init__('failed')") }, ['NO_FLOW secret hit']);
  });
});
