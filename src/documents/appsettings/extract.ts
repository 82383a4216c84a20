import { readJson } from '../../common/settings-files/nested';
import { settingsSyntax } from '../settings/extract/keys';

export const syntax = settingsSyntax({
  host: 'csharp',
  read: (_path, text) => readJson(text),
  libraryKey:
    /^(?:logging|kestrel|allowedhosts|urls|serilog|authentication|connectionstrings|aspire|reverseproxy)(?:\.|$)/i,
});
