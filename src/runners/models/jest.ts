import type { TestFramework } from '../rules';

export const jest: TestFramework = {
  name: 'jest',
  rules: [
    { call: 'jest.{requireActual,requireMock}', givesModule: 'now' },
    // Jest gives a package's mock to every test automatically. An edge from one test alone would hide the others.
    {
      call: 'jest.{mock,doMock,unstable_mockModule,requireMock,createMockFromModule}',
      mocks: 'files',
      namesModule: true,
    },
    { call: 'jest.{unmock,dontMock,deepUnmock}', namesModule: true },
  ],
};
