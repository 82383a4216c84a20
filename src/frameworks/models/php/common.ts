import type { Framework } from '../../schema';

export const COMPOSER = ['composer.json'];

export const FACADES = '{Illuminate.Support.Facades.,}';

/** `[Orders::class, 'show']`, an invokable class, or a text in which `separator` stands before the method. */
function namedHandlers(separator: string): NonNullable<Framework['namedHandlers']> {
  return { separator, defaultMember: '__invoke', namespaceSeparator: '\\' };
}

/** What every part of Laravel's rules has. A facade may be named without its namespace. */
export const LARAVEL = {
  packages: ['laravel/framework', 'Illuminate'],
  manifests: COMPOSER,
  syntax: 'placeholders',
  namedHandlers: namedHandlers('@'),
} satisfies Partial<Framework>;

/** What every part of Symfony's rules has. Laravel is built on its other components, so those switch nothing on. */
export const SYMFONY = {
  packages: ['symfony/framework-bundle', 'Symfony.Bundle.FrameworkBundle'],
  manifests: COMPOSER,
  syntax: 'placeholders',
  namedHandlers: namedHandlers('::'),
} satisfies Partial<Framework>;

/** The folders of classes that code constructs itself, so that a container does not. */
export const MADE_BY_CODE = '**/{Entity,Entities,Models,Document,Event,Events,Exception,Exceptions,Message,Values}/**';
