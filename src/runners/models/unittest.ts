import type { TestFramework } from '../rules';

export const unittest: TestFramework = {
  name: 'unittest',
  module: 'unittest',
  rules: [
    { function: '{test*,runTest}', declares: 'case' },
    { function: '{,async}{setUp,SetUp,tearDown,TearDown}{,Class,Module,TestData}', declares: 'hook' },
    { function: 'load_tests', declares: 'hook' },
  ],
};
