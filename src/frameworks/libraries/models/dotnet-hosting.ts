// The container and the options of Microsoft.Extensions, which give objects of the workspace.
import { extensions, types } from '../../models/csharp/names';
import type { Library } from '../schema';

export const dotnetHosting: Library = {
  name: 'dotnet-hosting',
  types: {
    options: {
      properties: { 'Value CurrentValue': 'subject' },
      methods: { Get: { gives: 'subject' }, OnChange: { passes: 'subject' } },
    },
  },
  rules: [
    { type: types('IOptions IOptionsSnapshot IOptionsMonitor'), gives: 'options<type0>' },
    { call: extensions('GetService GetRequiredService GetKeyedService GetRequiredKeyedService'), gives: 'type0' },
    { call: extensions('GetServices GetKeyedServices'), gives: 'IEnumerable`1<type0>' },
  ],
};
