// Puts the pieces of a Razor file together as one class. For `Menu.razor`:
//
//   @page "/menu"                [Microsoft.AspNetCore.Components.Route("/menu")]
//   @inject Tray Order           partial class Menu : Microsoft.AspNetCore.Components.ComponentBase {
//   <b>@Order.Cups</b>             Tray Order { get; }
//   @code { int count; }           void __markup() { __use(Order.Cups); }
//                                  int count;
//                                }
import type { Range } from '../../../common/ranges';
import { classNameOf } from '../../../languages/csharp/names';
import type { Parse } from '../../../languages/language';
import { GeneratedCode, type Part } from '../../../syntax/generated-code';
import { isComponentFile, Marker } from '../names';
import type { Candidate, Scanner } from './scanner';

const COMPONENTS = 'Microsoft.AspNetCore.Components';
const VIEW_BASE = 'Microsoft.AspNetCore.Mvc.Razor.RazorPage';
const CHAIN = /^!?[\p{L}_][\p{L}\p{N}_]*(?:[?!]?\.[\p{L}_][\p{L}\p{N}_]*)*$/u;

export async function programOf(path: string, scanned: Scanner, parse: Parse): Promise<GeneratedCode> {
  const { text, directives } = scanned;
  const valuesOf = (wanted: string): Range[] =>
    directives.flatMap(({ name, value }) => (name === wanted && value[1] > value[0] ? [value] : []));
  const isComponent = isComponentFile(path);
  const code = new GeneratedCode(text);
  const [first, last] = [0, Math.max(0, text.length - 1)];
  const each = (name: string, before: string, after: string): void => {
    for (const value of valuesOf(name))
      code.write({ code: before, at: value[0] }, value, { code: after, at: value[1] - 1 });
  };
  const writeAll = async (parts: readonly (Part | Candidate)[]): Promise<void> => {
    for (const part of parts) {
      if (typeof part === 'string' || !('candidate' in part)) code.write(part);
      else if (await isExpression(text.slice(...part.candidate), parse))
        code.write(`${Marker.maybe}(`, part.candidate, ');\n');
    }
  };

  each('using', /(^|\/)_(View)?Imports\.\w+$/.test(path) ? 'global using ' : 'using ', ';\n');
  if (isComponent) {
    each('page', `[${COMPONENTS}.Route(`, ')]\n');
    each('attribute', '', '\n');
  }
  code.write({ code: `partial class ${isComponent ? `@${classNameOf(path)}` : 'View'}`, at: first });
  const parameters = valuesOf('typeparam').map(([start, end]): [Range, Range] => {
    const nameEnd = start + text.slice(start, end).search(/\s|$/);
    return [
      [start, nameEnd],
      [nameEnd, end],
    ];
  });
  parameters.forEach(([name], index) => code.write(index ? ',' : '<', name));
  code.write(parameters.length ? '> : ' : ' : ');
  code.write(
    valuesOf('inherits')[0] ?? { code: path.endsWith('.razor') ? `${COMPONENTS}.ComponentBase` : VIEW_BASE, at: first },
  );
  each('implements', ',', '');
  for (const [, constraint] of parameters) code.write(constraint);
  code.write({ code: '{\n', at: first });
  each('inject', '', ' { get; }\n');
  each('model', '', ' Model { get; }\n');
  if (path.endsWith('.cshtml') && !valuesOf('model').length) code.write('dynamic Model { get; }\n');
  code.write({ code: `void ${Marker.markup}() {\n`, at: first });
  each('layout', `${Marker.use}(typeof(`, '));\n');
  each('rendermode', `${Marker.use}(`, ');\n');
  if (!isComponent) each('attribute', '', ` void ${Marker.markup}() {}\n`);
  await writeAll(scanned.statements);
  code.write({ code: '}\n', at: last });
  await writeAll(scanned.members);
  code.write({ code: '}\n', at: last });
  return code;
}

async function isExpression(value: string, parse: Parse): Promise<boolean> {
  if (!/\p{L}/u.test(value) || value.includes('//')) return false;
  return CHAIN.test(value) || !(await parse('c-sharp', `_(${value});`)).errors.length;
}
