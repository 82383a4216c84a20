// The rows for the definitions in a text of GraphQL.
import type { ASTNode, DefinitionNode, SelectionSetNode } from 'graphql/language';
import type { FileFacts } from '../../../facts/facts';
import type { RowSite } from '../../../frameworks/selectors';
import type { ContractRows } from '../../contracts/rows';
import { namedTypeOf, parseGraphql } from '../parse';
import type { Field, Selection } from '../../contracts/graphql-rows';

/** `Query` for `query`. */
const rootTypeOf = (operation: string): string => operation.charAt(0).toUpperCase() + operation.slice(1);

/** @param start Where the text stands in its file. */
export function addDefinitions(file: FileFacts, text: string, start: number, rows: ContractRows): void {
  const { definitions, errors } = parseGraphql(text, start);
  const byName = new Map(file.symbols.map((symbol) => [symbol.at, symbol]));
  const siteAt = (at: number): RowSite => {
    const from =
      byName.get(at) ?? file.symbols.findLast(({ spans }) => spans.some((span) => span.start <= at && at < span.end));
    return { from: from ?? file.symbols[0]!, at, channel: 'graphql' };
  };
  for (const [at] of errors) rows.add('stores', siteAt(at), file.path, {});
  for (const { node, offset } of definitions) addDefinition(node, (each) => siteAt(offset + each.loc!.start), rows);
}

function addDefinition(node: DefinitionNode, siteOf: (node: ASTNode) => RowSite, rows: ContractRows): void {
  const select = ({ selections }: SelectionSetNode, type: string, path: string[]): void => {
    for (const selection of selections) {
      if (selection.kind === 'FragmentSpread') rows.add('uses', siteOf(selection.name), selection.name.value, {});
      else if (selection.kind === 'InlineFragment') {
        const condition = selection.typeCondition?.name.value;
        select(selection.selectionSet, condition ?? type, condition ? [] : path);
      } else if (
        !selection.name.value.startsWith('__') &&
        !selection.directives?.some(({ name }) => name.value === 'client')
      ) {
        // A field that Apollo's client answers itself is in no server's schema.
        const details: Selection = { path: [...path, selection.name.value] };
        rows.add('requests', siteOf(selection.name), type, details);
        if (selection.selectionSet) select(selection.selectionSet, type, details.path);
      }
    }
  };
  if (node.kind === 'OperationDefinition') select(node.selectionSet, rootTypeOf(node.operation), []);
  else if (node.kind === 'FragmentDefinition') {
    rows.add('holds', siteOf(node.name), node.name.value, {});
    select(node.selectionSet, node.typeCondition.name.value, []);
  } else if ('operationTypes' in node) {
    for (const { operation, type } of node.operationTypes ?? [])
      rows.add('roots', siteOf(type), rootTypeOf(operation), {}, type.name.value);
  } else if ('interfaces' in node) {
    const interfaces = (node.interfaces ?? []).map(({ name }) => name.value);
    for (const { name, type } of node.fields ?? []) {
      const field: Field = { field: name.value, returns: namedTypeOf(type).value, interfaces };
      rows.add('declares', siteOf(name), node.name.value, field);
    }
  }
}
