// The rules of test frameworks, which the extractors apply. The frameworks themselves are in ./models.
//
// They have the form of any framework's rules (frameworks/schema.ts): one trigger and some actions, as plain data. But they
// declare names, import modules and give parameters their types, all of which linking needs as its input. So they are
// applied while a file is parsed, when no API path is known yet, and a trigger matches a name as it is written.
import { matcherOf, type PathMatcher } from '../facts/api-patterns';

/** Where an argument is written: at a position, or under a keyword. */
export interface Argument {
  position?: number;
  keyword: string;
}

/** Patterns, as in facts/api-patterns.ts. */
interface Triggers {
  /** A callee. */
  call: string;
  /** The last name of a decorator. */
  annotation: string;
  /** The name of a function that is declared. */
  function: string;
  /** The name of a top-level variable. */
  variable: string;
  /** The name of a file, without its folders. */
  file: string;
}

interface Actions {
  /** The function is a test, or a hook that runs around the tests beside it. The file holds test code. */
  declares: 'case' | 'hook' | 'tests';
  /** The function gives a value to the tests that name it. With `automatic`, it runs for the others too. */
  providesFixture: { name: Argument; automatic: Argument };
  /** These parameters get their values from the annotation, and not from fixtures. Those in `except` still do. */
  givesParameters: { names: Argument; except: Argument };
  /** The arguments are names of fixtures. With `value`, the result is what the first of them gives. */
  usesFixtures: 'run' | 'value';
  /** The variable lists modules, whose fixtures and hooks then count. */
  loadsPlugins: true;
  /** The first argument names a module. So it is not a use of that module, nor a path that the program looks up. */
  namesModule: true;
  /** The result is that module, or a promise of it. */
  givesModule: 'now' | 'promise';
  /** Without a factory, the module's mock is loaded. With `filesAndPackages`, that of a package is too. */
  mocks: 'files' | 'filesAndPackages';
}

export type TestRule = Partial<Triggers> & Partial<Actions>;

export interface TestFramework {
  name: string;
  /** The module whose decorators do nothing with a docstring but pass it on. */
  module?: string;
  /** Code under an `if` with this condition is test code, in any file. */
  inSourceCondition?: string;
  rules: TestRule[];
}

/** Finds the rules of some frameworks by a trigger. */
export class TestRules {
  private readonly compiled = new Map<string, { rule: TestRule; matches: PathMatcher }[]>();

  constructor(readonly frameworks: readonly TestFramework[]) {}

  /** The value of an action, from the first rule that has it and whose trigger matches the name. */
  find<Name extends keyof Actions>(trigger: keyof Triggers, name: string, action: Name): Actions[Name] | undefined {
    const key = trigger + action;
    let rules = this.compiled.get(key);
    if (!rules) {
      const all = this.frameworks
        .flatMap((framework) => framework.rules)
        .filter((rule) => rule[trigger] && rule[action]);
      this.compiled.set(key, (rules = all.map((rule) => ({ rule, matches: matcherOf([rule[trigger]!]) }))));
    }
    return (rules.find(({ matches }) => matches(name))?.rule as Partial<Actions> | undefined)?.[action];
  }
}
