// What data flow knows about the packages that applications use. A language's own table (languages/*/flow/table.ts) has
// its standard library. Routes need no rules here, since the graph's entry points give their handlers.
import type { FlowRules } from '../../common/flow-rules';
import { DOTNET } from './dotnet';
import { GO } from './go';
import { JAVA } from './java';
import { ktor } from './ktor';
import { NODE } from './node';
import { PHP } from './php';
import { PYTHON } from './python';
import { RUBY } from './ruby';

/** By the id of a language. */
export const FLOW_RULES: Partial<Record<string, readonly Partial<FlowRules>[]>> = {
  typescript: NODE,
  python: PYTHON,
  go: GO,
  java: JAVA,
  kotlin: [...JAVA, ktor],
  ruby: RUBY,
  csharp: DOTNET,
  php: PHP,
  rust: [{ injected: ['State', 'Extension', 'Data'] }],
};
