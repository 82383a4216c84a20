// The form of a framework's rules. docs/adding-a-framework.md has a worked example.
//
// A rule has one trigger, such as a call, an annotation or a file's path, and one or more actions. An action says
// where its values are written with *selectors*, such as `arg1.prefix`, which ./selectors evaluates. What a framework says
// outside its rules is a *trait*. The comments here and in ./schemas are shown to users, in the JSON schema of the settings.
//
// Other modules import only the types, so the engine does not load the validator for the built-in models.
import * as z from 'zod/mini';
import { CHANNELS } from '../graph/rows';
import { annotationFields, annotationTraits } from './schemas/annotations';
import { blockActions, blockTraits } from './schemas/blocks';
import { controllerTraits } from './schemas/controllers';
import { commandTraits } from './schemas/commands';
import { keyedActions } from './schemas/keyed';
import { messageTraits } from './schemas/messages';
import { flag, optional, pattern, selector, words } from './schemas/parts';
import { procedureTraits } from './schemas/procedures';
import { scopedRouteTraits } from './schemas/scoped-routes';
import { settingActions, settingTraits } from './schemas/settings';
import { tableActions, tableTraits } from './schemas/tables';
import { routingActions, routingTraits } from './schemas/routing';
import { templateActions, templateConventions } from './schemas/templates';

const actions = {
  /**
   * The call or annotation lets outside code run nothing beyond what edges and entry points show, so it exposes nothing.
   * That is so for one that only describes or wraps a function. A rule with `serves` explains its own handler without this.
   */
  explains: flag,
  /**
   * The call or annotation registers code for routes that outside code serves, such as the pages of an administration
   * site. Only a test that may request such a route can then run it.
   */
  runsForOutsideRoutes: flag,
  /** With this call in a project, a request may be served by another route than the one that it asks for. */
  rewrites: z.optional(
    z.strictObject({
      /** It may change the URL. */
      url: flag,
      /** It may change the method. */
      method: flag,
      /** In a test, it makes a client that puts this before each URL, also where a fixture passes that client on. */
      base: optional,
    }),
  ),
  /** A container makes the instances of this class, so each of its members depends on its constructor. */
  constructs: optional,
  ...routingActions,
  ...blockActions,
  ...tableActions,
  ...keyedActions,
  ...templateActions,
  ...settingActions,
  /** Asks for a handler by its key or by its name. Where both have the same selector, a name is what has no slash. */
  requests: z.optional(
    z.strictObject({
      key: optional,
      name: optional,
      method: optional,
      /** What stands before the key. */
      base: optional,
      /** Without a `base`, the name of the service that is asked, which stands in the place of a host. */
      service: optional,
      /** The paths that stand between the base and the key, in order. */
      prefixes: z.optional(z.array(selector)),
      /** Without a `base`, the prefix of this client stands there, if a `creates` rule made it. */
      client: optional,
      /**
       * What becomes of the request, if it is not sent over the network:
       * - `inProcess`: it is handed to the application, as a test client does.
       * - `link`: the result is the URL of a route, which may be asked for later.
       * - `redirect`: the result tells a client to ask for it.
       * - `value`: the result is a URL or a request, and says nothing of any route until it is sent.
       * - `guess`: it may be sent. It gives no edge, but selects tests.
       */
      kind: z.optional(z.enum(['inProcess', 'link', 'redirect', 'value', 'guess'])),
      /** There is no request if this is written and is false. */
      onlyIf: optional,
      /** Redirects are followed if this is written and is not false. */
      follows: optional,
      /** The client may follow redirects without being told to in this call. */
      followsByDefault: flag,
      /** A route without a name of its own has that of its handler. */
      namesHandler: flag,
    }),
  ),
};

const syntax = z.enum([
  'plain',
  'colons',
  'braces',
  'angles',
  'regex',
  'brackets',
  'slots',
  'dollars',
  'matcher',
  'ant',
  'constraints',
  'antPrefix',
  'wildcards',
  'prefixes',
  'subtrees',
  'usage',
  'placeholders',
  'tailcards',
]);
/**
 * A value that `value` selects fits the pattern `is`. That is matched against its API paths, its text, `true` or `false`,
 * one of `(text)`, `(record)`, `(function)`, `(self)`, `(ours)` for a call of the workspace's function, and
 * `(named x)` where `x` is the last name that is written. Without `is`, the value only has to be written.
 */
const condition = z.optional(z.strictObject({ value: selector, is: z.optional(pattern) }));
const common = {
  /** The rule holds only in a file that has this text. */
  containing: z.optional(z.string()),
  ...actions,
  /** A list. The rule holds once for each of its items, which selectors read as `item`. */
  each: optional,
  /** The rule holds only where this is so. */
  when: condition,
  /** The rule does not hold where this is so. */
  unless: condition,
  /** How this rule's keys are written, where that is not as the framework says. */
  syntax: z.optional(syntax),
  /** The channel of this rule's rows, where that is not the framework's. */
  channel: z.optional(z.enum(CHANNELS)),
};
const ofClasses = {
  /** The paths of the files whose classes are left out, from the root. */
  except: z.optional(pattern),
  /** The rule holds for each public method of the class whose name fits, which is then `self`. */
  methods: z.optional(pattern),
};
const rule = z.union([
  z.strictObject({ call: pattern, ...common }),
  z.strictObject({ annotation: pattern, ...annotationFields, ...common }),
  z.strictObject({
    /** A path below the file's project. The part in parentheses is the selector `path` (./triggers/files.ts). */
    file: pattern,
    /** The paths that are left out. */
    except: z.optional(pattern),
    /** The rule holds only for a file that does not have this text. */
    without: z.optional(z.string()),
    /** It holds only for a file that does not export this name. */
    lacking: z.optional(z.string()),
    /** It holds only for a file in whose folder there is no file of this name. */
    notBeside: z.optional(z.string()),
    /** How the marked part writes that one route is below another, if not by folders (./pages/file-keys.ts). */
    nesting: z.optional(z.enum(['dots', 'plus'])),
    /** A folder that `path` is put into, which keeps this rule's names of wrappers apart from those of others. */
    under: z.optional(z.string()),
    /** The rule holds for each of these names that the file exports, as `self` and `member`. With none, for the file. */
    exports: z.optional(words),
    ...common,
  }),
  /** An outside class that a class of the workspace extends, directly or through others. That class is `self`. */
  z.strictObject({ subclass: pattern, ...ofClasses, ...common }),
  /** The paths of files, in the form of a `file` rule and from the root. Each class of product code there is `self`. */
  z.strictObject({ classIn: pattern, ...ofClasses, ...common }),
  /** The fields that an object literal or a dictionary has, wherever it is written. The record is `item`. */
  z.strictObject({ record: words.check(z.minLength(1)), ...common }),
  /** The name of a top-level variable. */
  z.strictObject({ variable: z.string(), ...common }),
]);

export const frameworkSchema = z.strictObject({
  name: z.string().check(z.regex(/^[a-z][a-z-]*$/)),
  /** The channel of the rows that its rules give. A rule may have its own. */
  channel: z.enum(CHANNELS),
  /**
   * The rules hold in a file that imports one of these, or is below a manifest that names one. With none, always. A name
   * with dots stands for all that is below it too: `org.shop` holds for `org.shop.web`.
   */
  packages: words,
  /** File names. They also say which languages the rules are for. */
  manifests: words.check(z.minLength(1)),
  /**
   * The names of the framework's configuration file. Where they are given, `file` rules hold only below such a file, or
   * where the nearest manifest itself names the package.
   */
  configs: z.optional(words),
  /** Its `file` rules and its `bases` do not hold where the nearest manifest names one of these, which replace its conventions. */
  unlessPackages: z.optional(words),
  /** How a key writes its parameters (./keys.ts). A rule may have its own. */
  syntax,
  /** The API path that a program assigns to, to put a base before all requests that name no client. */
  baseUrl: z.optional(pattern),
  /** Where a client is an object that gets its base address from a field (./requests/base-addresses.ts). */
  clients: z.optional(
    z.strictObject({
      /** The API paths of a client. */
      types: pattern,
      baseField: z.string(),
      /** The calls whose callback sets up the client of the class that is their type argument, or of the name that they are given. */
      configuredBy: words,
      /** The call that gives the client of a name. */
      namedBy: z.string(),
    }),
  ),
  /** What the framework's base classes do with their subclasses. For each base of a class, the first that fits counts. */
  bases: z.optional(
    z.array(
      z.strictObject({
        paths: z.array(pattern),
        /** The framework finds each subclass by itself. Otherwise it runs one only for code that has the class. */
        findsSubclasses: flag,
        /** Nothing finds a subclass by itself, even one that has further bases or mixins which are not known. */
        isNeverFound: flag,
        /** It makes an instance only for what rules describe, so a class that has none of its hooks is explained as a whole. */
        isMadeForRules: flag,
        /** Its instances are made to answer a request, so only a test that has one can run their members. */
        isView: flag,
        /** The strings in its subclasses name no code, as those of a migration name tables and columns. */
        holdsData: flag,
        /** Patterns for the names of all methods that the base may call. Without them, it may call any. */
        hooks: z.optional(z.array(pattern)),
        /** It may also call any method whose result has one of these API paths. */
        hookResults: z.optional(pattern),
      }),
    ),
  ),
  /** The names of the methods that the framework calls on any object that it is given, whoever else calls them too. */
  lifecycle: z.optional(words),
  /**
   * What middleware assigns to, to have another route serve a request. These are patterns for the target as it is written,
   * with a dot before each entry too: `*scope.path`. In them, `arg0` is the first of a function's several parameters.
   * A pattern may also be for the target's API path. A test that makes such an assignment may ask for any route.
   * A target that ends in `method` changes the method, and any other the URL.
   */
  rewrites: z.optional(z.array(pattern)),
  /** The methods that only describe a value, and return its own type. An edit to their calls changes no type. */
  keepsType: z.optional(words),
  /** For the selector `setting:name`: by that name, the keys of the application's settings whose values make it up, in order. */
  settings: z.optional(z.record(z.string(), words)),
  ...annotationTraits,
  ...routingTraits,
  ...blockTraits,
  ...scopedRouteTraits,
  ...commandTraits,
  ...controllerTraits,
  ...messageTraits,
  ...tableTraits,
  ...procedureTraits,
  ...settingTraits,
  /** Where the framework has templates: what it takes from classes, folders and tables without a rule. */
  templates: z.optional(templateConventions),
  rules: z.array(rule),
});

export type Framework = z.infer<typeof frameworkSchema>;
export type Rule = Framework['rules'][number];
export type Syntax = Framework['syntax'];
export type Action<Name extends keyof typeof actions> = NonNullable<Rule[Name]>;
