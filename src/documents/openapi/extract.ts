// The facts of an OpenAPI document. An operation is a function, and a component a type that `$ref` names.
import type { Range } from '../../common/ranges';
import { FactsBuilder } from '../../facts/builder';
import { asText, declared } from '../../facts/expressions';
import { Flag, type Declaration, type FileFacts } from '../../facts/facts';
import type { Operation } from '../../frameworks/rows';
import type { SymbolKind } from '../../graph/model';
import type { DocumentSyntax, Token } from '../format';
import { ANY_DOCUMENT, nameKey } from './names';
import { childOf, parseDocument, type Node } from '../data-tree';

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/;
/** The sections of version 2 that version 3 has below `components`. */
const SECTIONS = ['definitions', 'parameters', 'responses'];
/** What the top level says for all operations. */
const SHARED = ['servers', 'host', 'basePath', 'security', 'securityDefinitions', 'consumes', 'produces'];
const PROSE = /^(description|summary)$/;
const URL_PARTS = /^(?:(?:[\w+]+:)?\/\/([^/]*))?(.*?)\/*$/s;

export const syntax: DocumentSyntax = {
  async extract(path, text): Promise<FileFacts> {
    const { root, errors } = await parseDocument(path, text);
    const facts = new FactsBuilder(path, 'typescript', false, { text, errors: errors.map(([start]) => start) });
    facts.file.provides.push(ANY_DOCUMENT);
    new Extractor(facts, root).run();
    return facts.finish();
  },

  async tokenize(path, text) {
    const { root, errors } = await parseDocument(path, text);
    const tokens: Token[] = [];
    const comments: Range[] = [];
    const visit = ({ key, start, end, text: value, children }: Node, depth: number): void => {
      // A property that is called `description` has a schema, and so no text.
      if (value !== undefined && PROSE.test(key)) return void comments.push([start, end]);
      tokens.push({ start, text: JSON.stringify([depth, key, value]) });
      for (const child of children) visit(child, depth + 1);
    };
    visit(root, 0);
    return { tokens, comments, errors };
  },
};

class Extractor {
  private readonly parts: [Node, Declaration][] = [];

  constructor(
    private readonly facts: FactsBuilder,
    private readonly root: Node,
  ) {}

  run(): void {
    const { facts, root } = this;
    const shared = root.children
      .filter(({ key }) => SHARED.includes(key))
      .map((node) => this.define(node, 'variable', node.key));
    for (const section of root.children.filter(({ key }) => SECTIONS.includes(key)))
      this.defineComponents(section, '#');
    for (const section of childOf(root, 'components')?.children ?? []) {
      const components = this.defineComponents(section, '#/components');
      if (section.key === 'securitySchemes') shared.push(...components);
    }
    // An extension of the top level often holds the anchors that operations repeat.
    for (const node of root.children) if (node.key.startsWith('x-')) this.define(node, 'variable', node.key);
    for (const item of childOf(root, 'paths')?.children ?? [])
      if (item.key.startsWith('/')) this.definePath(item, shared);
    for (const [node, declaration] of this.parts) {
      // Code that loads the whole document, such as a validator, depends on all its parts.
      facts.refer('value', declared(declaration), node.start);
      facts.within(facts.scope, declaration.symbol, () => this.refer(node));
    }
  }

  /** @param pointer The name by which `$ref` finds it, if any does. */
  private define(node: Node, kind: SymbolKind, name: string, pointer = '', qualifier?: string): Declaration {
    const declaration = this.facts.declare(kind === 'function' ? kind : 'typeAlias', pointer, Flag.Value | Flag.Type);
    const bodyStart = node.children[0]?.start;
    this.facts.define(declaration, { kind, name, qualifier, at: node.start, span: node, bodyStart });
    this.parts.push([node, declaration]);
    return declaration;
  }

  private defineComponents(section: Node, prefix: string): Declaration[] {
    const areSchemas = section.key === 'schemas' || section.key === 'definitions';
    return section.children.map((node) => {
      if (areSchemas) this.facts.file.provides.push(nameKey(node.key));
      const pointer = `${prefix}/${section.key}/${node.key}`;
      return this.define(
        node,
        areSchemas ? 'interface' : 'variable',
        node.key,
        pointer,
        areSchemas ? undefined : section.key,
      );
    });
  }

  private definePath(item: Node, shared: readonly Declaration[]): void {
    const { facts } = this;
    const settings = item.children.filter(({ key }) => /^(parameters|servers|\$ref)$/.test(key));
    const common = [...shared, ...settings.map((node) => this.define(node, 'variable', `${node.key} of ${item.key}`))];
    for (const node of item.children.filter(({ key }) => METHOD.test(key))) {
      const [method, id] = [node.key.toUpperCase(), childOf(node, 'operationId')?.text];
      const declaration = this.define(node, 'function', id ?? `${method} ${item.key}`);
      const operation: Operation = { method, path: item.key, ...this.serversOf([node, item, this.root]), id };
      declaration.value = asText(JSON.stringify(operation));
      if (id) facts.file.provides.push(nameKey(id));
      facts.within(facts.scope, declaration.symbol, () => {
        for (const each of common) facts.refer('value', declared(each), node.start);
      });
    }
  }

  /** @param levels The innermost first, whose servers replace those further out. */
  private serversOf(levels: readonly Node[]): Pick<Operation, 'bases' | 'hosts'> {
    const servers = levels.map((level) => childOf(level, 'servers')).find(Boolean)?.children ?? [];
    const urls = servers.map((server) =>
      (childOf(server, 'url')?.text ?? '').replace(
        /\{([^{}]*)\}/g,
        (written, name: string) => childOf(childOf(childOf(server, 'variables'), name), 'default')?.text ?? written,
      ),
    );
    const [host = '', basePath = ''] = ['host', 'basePath'].map((key) => childOf(this.root, key)?.text);
    const parts = (urls.length ? urls : [`//${host}${basePath}`]).map((url) => URL_PARTS.exec(url)!);
    return {
      bases: [...new Set(parts.map(([, , path = '']) => path))],
      // What stands before an `@` is a credential.
      hosts: [...new Set(parts.flatMap(([, name]) => name?.replace(/.*@/, '') || []))],
    };
  }

  private refer({ key, start, text, children, repeats }: Node): void {
    const { facts } = this;
    // The values of a discriminator's mapping are pointers too.
    const [file, fragment] = key === '$ref' || text?.startsWith('#/components/') ? (text ?? '').split('#') : [];
    const component = /^(?:\/components)?\/\w+\/[^/]+/.exec(fragment ?? '')?.[0];
    if (file) facts.mention(file, start);
    else if (component && !component.startsWith('/paths/'))
      facts.refer('type', facts.plainName(`#${component.replaceAll('~1', '/').replaceAll('%20', ' ')}`), start);
    const holder = repeats && this.parts.find(([node]) => node.start <= repeats && repeats < node.end)?.[1];
    if (holder) facts.refer('value', declared(holder), start);
    for (const child of children) this.refer(child);
  }
}
