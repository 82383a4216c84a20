import type { TestFramework } from '../rules';

export const vitest: TestFramework = {
  name: 'vitest',
  inSourceCondition: 'import.meta.vitest',
  rules: [
    { call: 'vi.{importActual,importMock}', givesModule: 'promise' },
    { call: 'vi.{mock,doMock,importMock}', mocks: 'filesAndPackages', namesModule: true },
    { call: 'vi.{unmock,doUnmock}', namesModule: true },
  ],
};
