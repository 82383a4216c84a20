// The state that nested blocks give the routes inside them, and how a route's path and name follow from it.
//
//   namespace :admin do          path /admin                       name admin
//     resources :photos do       level resources, of photos
//       member do                path /admin/photos/:id            level member
//         get :preview           GET /admin/photos/:id/preview     preview_admin_photo     admin/photos#preview
//
// Paths are kept as they are written, with `:id` and optional parts in parentheses, until `keysOf` reads a whole one.
import { pluralize, singularize } from 'inflection';
import { HOLE } from '../keys';

/** Where a block stands in a resource. `resources` and `resource` are the resource's own block. */
export type Level = 'resources' | 'resource' | 'collection' | 'new' | 'member' | 'nested';

export interface Resource {
  path: string;
  /** The names of the routes of one item, and of all. */
  memberName: string;
  collectionName: string;
  /** Undefined if there is only one item. */
  parameter: string | undefined;
}

export interface Scope {
  path: string;
  /** The folder of the controllers. */
  module: string;
  name: string;
  controller?: string;
  action?: string;
  level?: Level;
  resource?: Resource;
  /** The routes of one item are not below the resources around it, but only below `shallowPath`. */
  isShallow?: boolean;
  shallowPath: string;
  shallowName: string;
}

/** The options of a call whose values are texts. */
export type Options = Partial<Record<string, string>>;

export const OUTERMOST: Scope = { path: '', module: '', name: '', shallowPath: '', shallowName: '' };

const MAX_OPTIONAL_PARTS = 4;
/** The actions whose names a resource's routes have neither in their paths nor in their names. */
const CANONICAL = /^(index|create|new|show|update|destroy)$/;

const joined = (separator: string, ...parts: (string | undefined)[]): string => parts.filter(Boolean).join(separator);

export function inScope(outer: Scope, options: Options): Scope {
  const isNested = outer.level === 'nested';
  return {
    ...outer,
    path: joined('/', outer.path, options.path),
    module: joined('/', outer.module, options.module),
    name: joined('_', outer.name, options.as),
    controller: options.controller ?? outer.controller,
    action: options.action ?? outer.action,
    isShallow: options.shallow === undefined ? outer.isShallow : options.shallow === 'true',
    shallowPath: joined('/', outer.shallowPath, options.shallow_path ?? (isNested ? '' : options.path)),
    shallowName: joined('_', outer.shallowName, options.shallow_prefix ?? (isNested ? '' : options.as)),
  };
}

export function inNamespace(outer: Scope, name: string, options: Options): Scope {
  const { path = name, as = name } = options;
  return inScope(nestedIn(outer), { module: name, shallow_path: path, shallow_prefix: as, ...options, path, as });
}

export function inResource(outer: Scope, name: string, isSingle: boolean, options: Options): Scope {
  const { as: plural = name, path = name, param = 'id', controller, ...others } = options;
  const singular = isSingle ? plural : singularize(plural);
  const resource: Resource = {
    path,
    memberName: singular,
    collectionName: !isSingle && singular === plural ? `${plural}_index` : plural,
    parameter: isSingle ? undefined : param,
  };
  const scope = inScope(nestedIn(outer), others);
  const level = isSingle ? 'resource' : 'resources';
  return { ...scope, resource, level, controller: controller ?? (isSingle ? pluralize(name) : name) };
}

/** The scope of `member`, `collection` or `new`, or of what is nested in a resource. */
export function atLevel(scope: Scope, level: Level): Scope {
  const { resource } = scope;
  if (!resource) return scope;
  const { parameter, memberName } = resource;
  const isShallow = scope.isShallow && parameter && (level === 'member' || level === 'nested');
  const { path, name } = isShallow ? { path: scope.shallowPath, name: scope.shallowName } : scope;
  const item = level === 'member' ? `:${parameter}` : level === 'nested' ? `:${memberName}_${parameter}` : '';
  return {
    ...scope,
    level,
    path: joined('/', path, resource.path, level === 'new' ? level : parameter && item),
    name: level === 'nested' ? joined('_', name, memberName) : name,
  };
}

/** What is written in a resource's own block is below one of its items. */
export function nestedIn(scope: Scope): Scope {
  return scope.level === 'resources' || scope.level === 'resource' ? atLevel(scope, 'nested') : scope;
}

const isCanonical = ({ level }: Scope, action: string | undefined): boolean =>
  (level === 'collection' || level === 'member' || level === 'new') && CANONICAL.test(action ?? '');

/** @param path Undefined for a route that is written as its action alone. */
export function pathOf(scope: Scope, action: string | undefined, path: string | undefined): string {
  return joined('/', scope.path, path ?? (isCanonical(scope, action) ? '' : action));
}

/** Undefined for a route that has no name. */
export function nameOf(scope: Scope, action: string | undefined, as: string | undefined): string | undefined {
  const { level, name, resource } = scope;
  if (resource && !as && !action) return undefined;
  const own = (as ?? (isCanonical(scope, action) ? '' : action))?.replace(/^\/+|\/+$/g, '').replace(/[-/]/g, '_');
  const parts: Partial<Record<Level, (string | undefined)[]>> = {
    nested: [name, own],
    collection: [own, name, resource?.collectionName],
    new: [own, 'new', name, resource?.memberName],
    member: [own, name, resource?.memberName],
  };
  const whole = joined('_', ...(parts[level!] ?? [name, resource?.memberName, own]));
  return /^[_a-z]/i.test(whole) && !whole.includes(HOLE) ? whole : undefined;
}

/** A path with and without each of its optional parts, in the form of ../keys.ts. Any route takes a format, as in `.json`. */
export function keysOf(path: string): string[] {
  let paths = [path.replace(/\(?\.:format\)?/, '')];
  for (let round = 0; round < MAX_OPTIONAL_PARTS; round++) {
    paths = paths.flatMap((each) => {
      const [, start, optional, end] = /^(.*?)\(([^()]*)\)(.*)$/s.exec(each) ?? [];
      return optional === undefined ? each : [start! + end!, start! + optional + end!];
    });
  }
  const keys = paths.map((each) =>
    `/${each.replace(/\(.*/s, HOLE)}`
      .replace(/:(\w+)/g, '{$1}')
      .replace(/\*(\w+)/g, '{*$1}')
      .replace(/\/+/g, '/')
      .replace(/(?<=.)\/$/, ''),
  );
  return [...new Set(keys)];
}
