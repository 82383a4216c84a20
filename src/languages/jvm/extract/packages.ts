import type { FactsBuilder } from '../../../facts/builder';
import { applied, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression, Scope } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import { Provided, qualify } from '../names';

/** Lets other files find this file's package, and its top-level classes by their qualified names. */
export function provideClasses(facts: FactsBuilder, packageName: string): void {
  const { file } = facts;
  referToServices(facts, file.scope, facts.module(packageName), packageName && `${packageName}.`);
  const segments = packageName.split('.');
  file.provides.push(
    Provided.package(packageName),
    ...segments.map((_, index) => Provided.prefix(segments.slice(0, index + 1).join('.'))),
  );
  for (const [name, declarations] of file.scope.names) {
    if (declarations.some(({ kind }) => kind === 'class'))
      file.provides.push(Provided.type(qualify(packageName, name)));
  }
}

/**
 * Makes the file's top level use each class that is registered as a service of the test framework, so that the tests
 * which load the file depend on that class.
 */
function referToServices(facts: FactsBuilder, scope: Scope, holder: Expression, prefix: string): void {
  for (const { kind, name, bases, members, symbol } of declarationsIn(scope)) {
    if (kind !== 'class' || !symbol || !members) continue;
    const ifRegistered = special('service', holder, { kind: 'text', text: prefix + name });
    if (bases?.length) facts.refer('value', applied(member(ifRegistered, name), [UNKNOWN_VALUE]), symbol.at);
    referToServices(facts, members, member(holder, name), `${prefix}${name}$`);
  }
}
