import type { Framework } from '../../schema';

export const angularRouter: Framework = {
  name: 'angular-router',
  channel: 'http',
  packages: ['@angular/router'],
  manifests: ['package.json'],
  syntax: 'colons',
  routeTables: {
    key: 'path',
    // The path of a named outlet stands in parentheses, beside whatever the other outlets show.
    computedKey: ['matcher', 'outlet'],
    children: 'children',
    pages: ['component'],
    guards: ['canActivate', 'canActivateChild', 'canDeactivate', 'canMatch', 'canLoad'],
    wrappers: ['resolve'],
    loadedPages: ['loadComponent'],
    loadedChildren: ['loadChildren'],
    classChildren: 'imports',
    calls: [{ api: '@angular/router.RouterModule.forChild', children: 'arg0' }],
  },
  rules: [
    { call: '@angular/router.{provideRouter,RouterModule.forRoot}', tabulates: { routes: 'arg0' } },
    // The routes of the modules that the application imports at once are at the root.
    { annotation: '@angular/core.NgModule', tabulates: { routes: 'arg0.imports', onlyWith: 'arg0.bootstrap' } },
  ],
};
