// The actions that put routes together and wrap them, and what a framework says of its routers and handlers.
//
// They speak of *routers*: anything that handlers are registered with, and that may itself be mounted in another under a prefix.
import * as z from 'zod/mini';
import { flag, optional, pattern, selector, words } from './parts';

export const routingActions = {
  /** The call's result is a new router or client. */
  creates: z.optional(
    z.strictObject({
      /** It stands before the key of each of its routes. */
      prefix: optional,
      /** It is an application, at which requests arrive unless something mounts it. */
      isRoot: flag,
      /** The router in which it is mounted at once. */
      in: optional,
      /** It is only another name for the router that it is mounted in. That mount's prefix does not count. */
      isAlias: flag,
      /** The result is a router only if this value is one. It is otherwise a handler. This needs `routerTypes`. */
      around: optional,
      /** It routes by the whole path of a request, so the prefix of a mount is not before its keys. */
      readsWholePath: flag,
      /** It takes its prefix off the path, so that even the routers below it that read whole paths have that prefix. */
      removesPrefix: flag,
      /** The keys that a `resources` rule makes for it end in a slash, unless this value is false. */
      trailingSlash: optional,
    }),
  ),
  /** Requests arrive at this router with no prefix before it. */
  roots: optional,
  /** Gives a router a prefix of its own. */
  prefixes: z.optional(
    z.strictObject({
      router: selector,
      key: selector,
      /** The paths that get no prefix. They are written without it, and without a version. */
      except: optional,
      /** Where an item of `except` has its path, as in `item.path|item`. */
      exceptKey: optional,
      /** Where an item of `except` has its method. */
      exceptMethod: optional,
      /** The version of the router's routes, unless a handler has its own. */
      version: optional,
      /** The prefix is `key` and then the route's version, or else the version here. A route without any gets no prefix. */
      defaultVersion: optional,
    }),
  ),
  /** A handler serves a key of a router. */
  serves: z.optional(
    z.strictObject({
      router: selector,
      key: optional,
      method: optional,
      /** It is a page, which a browser shows. A page has no method. */
      kind: z.optional(z.literal('page')),
      /** The method of a handler that is a plain function, where nothing is written for `method`. */
      functionMethod: optional,
      /** The last value is the handler. The others run before it. */
      handler: selector,
      /** Further code that runs for this route alone, such as the hooks among its options. */
      wrappers: optional,
      /** The name by which code asks for the route. */
      name: optional,
      /** Records from a parameter to its regular expression, or the two in turn. One that fits a slash takes several segments. */
      patterns: optional,
      /** The same for the parameters that a request may leave out. So it may one that is optional in the handler. */
      defaults: optional,
    }),
  ),
  /** A class serves the routes that the framework's `resources` describe, below a key. */
  resources: z.optional(
    z.strictObject({
      router: selector,
      key: selector,
      class: selector,
      /** What the names of its routes start with. */
      name: optional,
    }),
  ),
  /** For an annotation: what it says of the routes that its function serves, wherever those are registered. */
  describes: z.optional(
    z.strictObject({
      /** The only methods that it takes. */
      method: optional,
      /** Its version. */
      version: optional,
      /** It gets the wrappers that are defaults. */
      takesDefaults: flag,
      /** It has its own value for this setting, and so does not get that default. */
      sets: optional,
    }),
  ),
  /** One router is below another. Where routers are lists, `child` may be a list of routes. */
  mounts: z.optional(
    z.strictObject({
      router: selector,
      child: selector,
      prefix: optional,
      /** `prefix` may select a handler or a router instead, and there is then no prefix. */
      mayOmitPrefix: flag,
      /** A prefix that is given here takes the place of the child's own. */
      replacesPrefix: flag,
      /** Every child has a prefix of its own. So where no rule has found that prefix, it is not known. */
      expectsPrefix: flag,
      /** In a project without an application, the child is found by the applications of the other projects. */
      isScanned: flag,
      /** It holds only for a child that nothing else mounts. */
      isFallback: flag,
      /** The child may be a function. The router is then its first parameter. */
      isPlugin: flag,
      /** The child is another name for the router, so what wraps one wraps the other. */
      isAlias: flag,
      /** The child is given the request as any handler is, and routes by its whole path. It is most often no router. */
      passesWholePath: flag,
      /** By the name of a parameter, the value that it has where the request or the prefix leaves it out. */
      defaults: z.optional(z.record(z.string(), selector)),
      /** A list of records, each of which is a mount. Selectors read the record as `item`. */
      each: optional,
      /** A list of further records, whose prefixes follow this one's. */
      nested: optional,
    }),
  ),
  /** This class, which is a router, has the routes and wrappers of its base classes too. */
  inherits: optional,
  /** The call's result stands for the routers in `child`. Passed as a handler, it makes a mount of the route. */
  includes: z.optional(z.strictObject({ child: selector, namespace: optional })),
  /** Code runs around handlers, as middleware, a guard or an error handler does. Each such handler depends on it. */
  wraps: z.optional(
    z.strictObject({
      /** The wrappers: functions, classes, instances, dotted paths, lists of those, or calls that are given those. */
      by: optional,
      /** `by` is read at the call of this name, earlier in the same chain of calls. */
      byCall: z.optional(z.string()),
      /** The members that run, where a wrapper is a class. If it has none of them, or extends an outside class, all its members do. */
      members: z.optional(words),
      /** The names of further wrappers, as another rule's `name` gives them. */
      named: optional,
      /** In a text of `named`, this starts what follows the name, as the colon does in `throttle:10`. */
      nameEnd: z.optional(z.string()),
      /** `name` and `named` select types, which go by their names. */
      byClass: flag,
      /** A router, class or function. Without this and `name`, the wrappers run for every route of the project. */
      around: optional,
      /** The wrappers run only where another rule's `named` has this name. */
      name: optional,
      /** Only for the routes of `around` whose paths start with one of these. An item may also be a router. */
      key: optional,
      /** Where an item of `key` has its path, as in `item.path|item`. */
      itemKey: optional,
      /** A path must be the whole key, unless that ends in a wildcard. */
      isExact: flag,
      /** Not for the routes of WebSockets. */
      skipsSockets: flag,
      /** Only for the routes whose paths have a parameter with one of these names. */
      parameter: optional,
      /** `key` may select a wrapper instead, and there is then no key. */
      mayOmitKey: flag,
      /**
       * A request passes the wrappers and routes in the order of their registration. So the wrappers do not run for earlier
       * routes, and do run for later ones of other routers that are mounted at the same path.
       */
      isInLine: flag,
      /** The wrappers do not run for earlier routes, and only for those of `around`. */
      isOrdered: flag,
      /** The wrappers do not run for later routes. */
      isAfterRoutes: flag,
      /** A function with this many parameters handles errors, and so runs for earlier routes too. */
      errorParameters: z.optional(z.number()),
      /** For a `subclass` rule: the framework runs the class only for code that has it, so its base exposes nothing. */
      explainsBase: flag,
      /** The wrappers are the default of this setting. They run for the handlers that take defaults and do not set it. */
      defaultOf: z.optional(z.string()),
    }),
  ),
};

/** By the pattern of an outside base class, the members that it has. */
const membersByBase = z.array(z.strictObject({ bases: pattern, members: words }));

export const routingTraits = {
  /** A request fits a path whatever the case of its letters. */
  ignoresCase: flag,
  /** The members that return their receiver, as in `app.use(a).use(b)`. They are left out of API paths. `*` is any. */
  chains: z.optional(words),
  /**
   * The API paths of the written types of routers. With this, routers are followed through parameters, fields, results and
   * wrappers (../routing/typed-routers.ts).
   */
  routerTypes: z.optional(pattern),
  /** The API paths of the written types of handlers. A value of such a type may be a router too. */
  handlerTypes: z.optional(pattern),
  /** The method that makes any object a handler. */
  handlerMember: z.optional(z.string()),
  /** Where a router is a list. */
  lists: z.optional(
    z.strictObject({
      /** The variable that holds a module's list. */
      variable: z.optional(z.string()),
      /** The variable that holds a module's namespace. */
      namespace: z.optional(z.string()),
      /** The member of a created router that holds its list. */
      member: z.optional(z.string()),
    }),
  ),
  /** Where routers are passed to functions, whose parameters may have no written type. */
  parameters: z.optional(
    z.strictObject({
      /** The API path that such a parameter is taken to have, once a router is seen to be passed to it. */
      path: z.string(),
      /** The usual names of a router. Only a value with such a name is followed where its file does not create it. */
      names: words,
      /** The member that passes a request to a router, as calling the router does. */
      handledBy: z.optional(z.string()),
      /** A parameter with this name is a router even if none is seen to be passed. */
      certainName: z.optional(z.string()),
    }),
  ),
  /** The pattern of the value that stands for no version. */
  noVersion: z.optional(pattern),
  /** Where a class is a handler, with one member for each method. */
  classHandlers: z.optional(
    z.strictObject({
      /** The members of a class in `hooks` that are as `members` of the action `wraps`. */
      hookMembers: z.optional(words),
      /** The static member that makes a handler of the class. Without one, the class itself is registered. */
      madeBy: z.optional(z.string()),
      members: words,
      /** The static member that makes the whole class the handler of a WebSocket. */
      socketMadeBy: z.optional(z.string()),
      /** The outside base classes that serve no method by themselves. */
      emptyBases: pattern,
      /** The outside base classes that serve some, or that have some of the members in `resources`. */
      providers: z.optional(membersByBase),
      /** The field that lists the only methods which the class takes. */
      methodsField: z.optional(z.string()),
      /** The members that run for each route of the class, and the fields that hold its wrappers. */
      hooks: z.optional(words),
      /** The base classes whose subclasses get the wrappers that are defaults. A field in `hooks` replaces its default. */
      takeDefaults: z.optional(pattern),
    }),
  ),
  /** The routes of a class that a `resources` rule registers. A *detail* route has the key of one item in its path. */
  resources: z.optional(
    z.strictObject({
      /** The members that serve a route by their name alone. */
      standard: z.array(z.strictObject({ member: z.string(), method: z.string(), name: z.string(), isDetail: flag })),
      /** The fields that may name a detail route's parameter. The first that the class has counts. */
      parameterFields: words,
      defaultParameter: z.string(),
      /** Where no name is written, it is that of the class which this field's value starts from, in lower case. */
      nameField: z.string(),
      /** The annotation that makes a route of any other member, whose name is the default of `key` and `name`. */
      extra: z.strictObject({
        annotation: pattern,
        isDetail: selector,
        method: selector,
        key: selector,
        name: selector,
      }),
      /** `@other.mapping.post` gives a further method to the route of `other`. This is the name between the dots. */
      mapping: z.optional(z.string()),
      /** The members by which a subclass of the router changes these routes. Their paths are then known only in part. */
      routerMembers: z.optional(words),
    }),
  ),
};
