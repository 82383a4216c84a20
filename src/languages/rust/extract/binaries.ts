// Code that names one of Cargo's binaries in order to run it, as an integration test does. It depends on that binary's `main`.
import { applied, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { FactsBuilder } from '../../../facts/builder';
import type { SyntaxNode } from '../../../syntax/node';

/** Cargo's variable, or a helper that is given the binary's name. Without a name, that is the package's. */
const NAMES_BINARY =
  /^(?:\w+::)*(?:(?:option_)?env!|var(?:_os)?)\s*\(\s*"CARGO_BIN_EXE_([\w-]+)"|^(?:\w+::)*cargo_bin(?:_cmd)?!?\s*\(\s*(?:"([\w-]+)"|\)|env!\("CARGO_PKG_NAME"\)|(?:\w+::)*(?:crate|pkg)_name!)/;

/** @param name The last name of what the call or invocation calls. */
export function referToBinary(facts: FactsBuilder, node: SyntaxNode, name: string): void {
  const match = /^(cargo_bin|var|(option_)?env$)/.test(name) ? NAMES_BINARY.exec(node.text) : null;
  if (!match) return;
  const binary = special('binary', { kind: 'text', text: match[1] ?? match[2] ?? '' });
  facts.refer('import', binary, node.start);
  facts.refer('value', applied(member(binary, 'main'), [UNKNOWN_VALUE]), node.start);
}
