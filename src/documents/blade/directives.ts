// The directives that Blade has without any code of the workspace, in lower case.
import { wordSet } from '../../common/words';

const BLOCKS = `auth can canany cannot component componentfirst context empty env error for foreach forelse fragment guest if
  isset lang once php prepend prependonce production push pushif pushonce section session slot switch unless while`;

export const DIRECTIVES: ReadonlySet<string> = wordSet(`
  ${BLOCKS} ${BLOCKS.replace(/\w+/g, 'end$&')}
  append aware bool break case checked choice class continue csrf dd default disabled dump each else elseauth elsecan
  elsecanany elsecannot elseguest elseif elsepush elsepushif extends extendsfirst fonts hassection hasstack include
  includefirst includeif includeisolated includeunless includewhen inject js json method overwrite parent props readonly
  required sectionmissing selected show stack stop style unset use vite vitereactrefresh yield
`);
