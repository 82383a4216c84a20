// Blazor. documents/razor gives each `@page` directive the attribute `Route`, and ties a component to its life-cycle methods.
import type { Framework } from '../../schema';
import { ASPNET_PACKAGES } from './aspnet';
import { attributes, DOTNET_MANIFESTS, extensions } from './names';

const PAGES = 'shared:pages';

export const blazor: Framework = {
  name: 'blazor',
  channel: 'http',
  packages: ASPNET_PACKAGES,
  manifests: DOTNET_MANIFESTS,
  syntax: 'constraints',
  ignoresCase: true,
  rules: [
    {
      annotation: 'Microsoft.AspNetCore.Components.RouteAttribute',
      unless: { value: 'self', is: '{,*.}Controller{,Base}' },
      roots: PAGES,
      serves: { router: PAGES, key: 'arg0', handler: 'self', kind: 'page' },
    },
    // On the server, this redirects.
    { call: extensions('NavigateTo'), requests: { kind: 'redirect', key: 'uri=|arg0' } },
    // The root component has the router, and with it the default layout.
    { call: extensions('MapRazorComponents'), wraps: { by: 'typeArg0', members: ['OnInitialized'] } },
    { call: '*.RootComponents.Add', wraps: { by: 'typeArg0', members: ['OnInitialized'] } },
    {
      annotation:
        attributes(`Parameter CascadingParameter EditorRequired Inject SupplyParameterFromQuery SupplyParameterFromForm
        PersistentState StreamRendering Layout ExcludeFromInteractiveRouting`),
      explains: true,
    },
  ],
};
