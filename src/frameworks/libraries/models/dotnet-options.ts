// The options of Microsoft.Extensions, which hold an object of the workspace.
import { DOTNET_MANIFESTS, types } from '../../models/csharp/names';
import type { Library } from '../schema';

export const dotnetOptions: Library = {
  name: 'dotnet-options',
  manifests: DOTNET_MANIFESTS,
  types: {
    options: {
      properties: { 'Value CurrentValue': 'subject' },
      methods: { Get: { gives: 'subject' }, OnChange: { passes: 'subject' } },
    },
  },
  rules: [{ type: types('IOptions IOptionsSnapshot IOptionsMonitor'), gives: 'options<type0>' }],
};
