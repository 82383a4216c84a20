// The facts of an OpenAPI document. An operation is a function, and a component a type that `$ref` names.
import { unescape as decodePercents } from 'node:querystring';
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
/** What a path says for all its operations. */
const PATH_SETTING = /^(parameters|servers|\$ref)$/;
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
    const pointerTo = ({ key }: Node): string => `#/paths/${item.key}/${key}`;
    const settings = item.children
      .filter(({ key }) => PATH_SETTING.test(key))
      .map((node) => {
        const declaration = this.define(node, 'variable', `${node.key} of ${item.key}`, pointerTo(node));
        if (node.key === '$ref') this.defineBorrowed(item, declaration, shared);
        return declaration;
      });
    for (const node of methodsOf(item)) {
      const operation = this.operationOf(node, [item]);
      const { method, id } = operation;
      const declaration = this.define(node, 'function', id ?? `${method} ${item.key}`, pointerTo(node));
      declaration.value = asText(JSON.stringify([operation]));
      if (id) facts.file.provides.push(nameKey(id));
      this.referTo([...shared, ...settings], declaration, node);
    }
  }

  /** A path with a `$ref` has the operations of the path item that it points to. The symbol of the `$ref` stands for them all. */
  private defineBorrowed(item: Node, reference: Declaration, shared: readonly Declaration[]): void {
    const items = new Set([item]);
    for (const each of items) {
      const target = this.nodeAt(stepsOf(childOf(each, '$ref')?.text));
      if (target) items.add(target);
    }
    const own = methodsOf(item).map(({ key }) => key);
    const borrowed = [...items].flatMap(methodsOf).filter(({ key }) => !own.includes(key));
    reference.value = asText(JSON.stringify(borrowed.map((node) => this.operationOf(node, [...items]))));
    this.referTo(shared, reference, item);
  }

  /** @param items The path item of the operation, and then those that it refers to. */
  private operationOf(node: Node, items: readonly Node[]): Operation {
    const servers = this.serversOf([node, ...items, this.root]);
    return { method: node.key.toUpperCase(), path: items[0]!.key, ...servers, id: childOf(node, 'operationId')?.text };
  }

  private referTo(targets: readonly Declaration[], { symbol }: Declaration, { start }: Node): void {
    const { facts } = this;
    facts.within(facts.scope, symbol, () => {
      for (const each of targets) facts.refer('value', declared(each), start);
    });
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
    const pointer = key === '$ref' || text?.startsWith('#/components/') ? text : undefined;
    const file = pointer?.split('#')[0];
    if (file) facts.mention(file, start);
    else if (pointer) this.follow(stepsOf(pointer), start);
    const holder = repeats && this.parts.find(([node]) => node.start <= repeats && repeats < node.end)?.[1];
    if (holder) facts.refer('value', declared(holder), start);
    for (const child of children) this.refer(child);
  }

  /**
   * A pointer into a component or an operation uses it by its name, so that removing it leaves a broken use. Any other
   * pointer uses the parts that its target lies in or holds, and a target outside all parts becomes one.
   */
  private follow(steps: readonly string[], at: number): void {
    const { facts } = this;
    const length = lengthOfName(steps);
    if (length) return void facts.refer('type', facts.plainName(['#', ...steps.slice(0, length)].join('/')), at);
    const target = this.nodeAt(steps);
    if (!target) return;
    const parts = this.parts.flatMap(([{ start, end }, part]) =>
      start < target.end && target.start < end ? part : [],
    );
    if (!parts.length)
      parts.push(
        facts.within(facts.scope, facts.file.symbols[0], () => this.define(target, 'variable', steps.join(' '))),
      );
    for (const part of parts) facts.refer('value', declared(part), at);
  }

  private nodeAt(steps: readonly string[]): Node | undefined {
    const below = (node: Node | undefined, step: string): Node | undefined =>
      childOf(node, step) ?? node?.children[Number(step)];
    return steps.length ? steps.reduce(below, this.root) : undefined;
  }
}

const methodsOf = ({ children }: Node): Node[] => children.filter(({ key }) => METHOD.test(key));

/** The keys that a JSON pointer into the same document goes through. None for any other text. */
function stepsOf(pointer = ''): string[] {
  const steps = pointer.startsWith('#/') ? decodePercents(pointer).split('/').slice(1) : [];
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** How many of a pointer's steps make up the name of the part that it leads into. Zero if no part has such a name. */
function lengthOfName([section = '', second, third = '']: readonly string[]): number {
  if (section === 'paths') return METHOD.test(third) || PATH_SETTING.test(third) ? 3 : 0;
  if (section === 'components') return third ? 3 : 0;
  return SECTIONS.includes(section) && second ? 2 : 0;
}
