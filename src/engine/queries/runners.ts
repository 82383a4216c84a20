// A selection of test files as command lines for their runners.
import { argumentsFor, commandsFor } from '../../analysis/tests/commands';
import type { Answer, Request } from '../api';
import type { QueryContext } from '../context';

export function testCommands({ snapshot }: QueryContext, { files }: Request<'testCommands'>): Answer<'testCommands'> {
  return commandsFor(snapshot, files);
}

export function testArguments({ snapshot }: QueryContext, request: Request<'testArguments'>): Answer<'testArguments'> {
  return argumentsFor(snapshot, request);
}
