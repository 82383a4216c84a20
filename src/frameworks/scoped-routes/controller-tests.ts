// The requests of a controller's test, which names an action and no URL: `get :show`. Each asks for the routes of that action.
import { underscore } from 'inflection';
import { isPlainString } from '../../facts/literals';
import { declarationsOf } from '../../linker/inference/names';
import { fitsPattern } from '../patterns';
import type { RowWriter } from '../row-writer';
import { ANY_METHOD, type Request } from '../rows';
import { argumentsAt, type Reader } from '../selectors';
import { Actions, isSymbol } from './actions';

export function requestActions(reader: Reader, writer: RowWriter): void {
  const { file } = reader.inference;
  const { actionRequests } = reader.model.framework.scopedRoutes!;
  let controllers: string[] | undefined;
  for (const site of file.references) {
    const call = site.expression;
    if (site.role !== 'call' || call.kind !== 'call' || !('name' in call.callee)) continue;
    const [action] = argumentsAt('arg0', call);
    if (!action || !actionRequests.methods.includes(call.callee.name)) continue;
    if (!fitsPattern(reader.paths.ofCallee(call), `${actionRequests.of}().*`)) continue;
    const project = writer.project();
    const name = isPlainString(action) && /^\w+$/.test(action.text) ? action.text : undefined;
    const handlers = (name ? (controllers ??= testedControllers(reader)) : []).flatMap((controller) => {
      const served = new Actions(reader, project).served(controller, name!);
      return served ? (served.handler ?? served.controller) : [];
    });
    // A URL is left to the rule that reads it. Any other action may be one of any controller.
    if (!handlers.length && !isSymbol(action) && reader.matchCall(call).length) continue;
    const asked: Partial<Request> = handlers.length
      ? { kind: 'inProcess', handlers }
      : { kind: 'guess', isUnknown: true };
    writer.add('requests', site, file.path, { keys: [], names: [], methods: [ANY_METHOD], project, ...asked });
  }
}

/**
 * The controllers that a file tests, as routes name them: `admin/users`. Those are the ones that its classes are named
 * after, and the ones that it names, as in `describe UsersController`.
 */
function testedControllers({ inference, model }: Reader): string[] {
  const { file, names, rules } = inference;
  const { classSuffix, controllers } = model.framework.scopedRoutes!;
  const namedAfter = file.classes.flatMap(({ symbol }) => {
    const name = symbol?.name.endsWith(`${classSuffix}Test`) && symbol.id.slice(file.path.length + 1, -'Test'.length);
    return (name && rules.modules.namedByText?.(name.replaceAll('.', '::'), inference)?.matches) || [];
  });
  const named = file.references.flatMap(({ role, expression }) =>
    role === 'value' && 'name' in expression && expression.name.endsWith(classSuffix)
      ? names.resolve(expression, -1).matches
      : [],
  );
  const inFolder = new RegExp(`(?:^|/)${controllers}/(.+)_${underscore(classSuffix)}\\.\\w+$`);
  const paths = declarationsOf([...namedAfter, ...named]).map(({ scope }) => scope.file.path);
  return [...new Set(paths.flatMap((path) => inFolder.exec(path)?.[1] ?? []))];
}
