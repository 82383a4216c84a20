// Where pytest looks for a fixture depends on folders and settings, so that part is code: languages/python/resolve/fixtures.ts.
import type { TestFramework } from '../rules';

export const pytest: TestFramework = {
  name: 'pytest',
  module: 'pytest',
  rules: [
    { file: 'conftest.py', declares: 'tests' },
    { function: 'test*', declares: 'case' },
    { function: '{setup,teardown}{,_method,_class,_module,_function}', declares: 'hook' },
    { function: 'pytest_*', declares: 'hook' },
    { annotation: 'fixture', providesFixture: { name: { keyword: 'name' }, automatic: { keyword: 'autouse' } } },
    {
      annotation: 'parametrize',
      givesParameters: { names: { position: 0, keyword: 'argnames' }, except: { position: 2, keyword: 'indirect' } },
    },
    { call: '{usefixtures,lazy_fixture,lf}', usesFixtures: 'run' },
    { call: 'getfixturevalue', usesFixtures: 'value' },
    { variable: 'pytest_plugins', loadsPlugins: true },
  ],
};
