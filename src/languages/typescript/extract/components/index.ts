// Components that are a file of their own, with a script and a template: Vue's and Svelte's.
//
// The script is parsed as TypeScript, with the markup masked (./markup.ts). The template is rewritten as code
// (./template-code.ts), and is visited after the script, as if it were a function at the end of the file. The file's own
// symbol is the component: it has the template's uses, and is what the tags of other templates call.
import { pascalCase } from 'scule';
import { declared, special } from '../../../../facts/expressions';
import { Flag } from '../../../../facts/facts';
import { declarationsIn } from '../../../../facts/scopes';
import type { SyntaxTree } from '../../../../syntax/node';
import { componentName, GLOBAL_BLOCK, Provided, Unwrap } from '../../names';
import type { Extractor } from '../extractor';
import { declareReactive, readStores, svelteProps } from './svelte-script';
import { svelteCode } from './svelte-template';
import { declaringScopeOf, exportComponent, visitTemplate } from './template';
import type { Template, TemplateCode } from './template-code';
import { VueScript } from './vue-script';
import { vueCode } from './vue-template';

export interface ComponentTree extends SyntaxTree {
  readonly template: Template;
}

export const hasTemplate = (tree: SyntaxTree): tree is ComponentTree => 'template' in tree;

export function templateCodeOf(path: string, text: string): TemplateCode {
  return path.endsWith('.vue') ? vueCode(text) : svelteCode(text);
}

/** Runs before the script is visited. */
export function prepareComponent(x: Extractor, { root }: ComponentTree): void {
  const { facts } = x;
  if (facts.file.path.endsWith('.svelte')) declareReactive(x, root);
  // As in `<script setup generic="T extends Row, U">`.
  const parameters = /<script\b[^>]*\sgenerics?="([^"]*)"/.exec(facts.text)?.[1] ?? '';
  for (const [, name] of parameters.matchAll(/(?:^|,)\s*(?:const\s+)?([A-Z]\w*)(?=\s*(?:$|,|=|extends\b))/g))
    facts.declare('typeParameter', name!, Flag.Type);
}

/** Runs once the script has been visited. */
export function extractComponent(x: Extractor, tree: ComponentTree): void {
  const { facts } = x;
  const { file } = facts;
  const isChecked = /<script[^>]*\slang=["']tsx?["']/.test(tree.text);
  // These run for each instance of the component, whether or not its template uses them.
  for (const each of declarationsIn(file.scope))
    if (each.kind === 'variable' && each.symbol) facts.refer('value', declared(each), each.symbol.at);
  for (const symbol of file.symbols)
    if (symbol.name === 'default') facts.refer('value', declared(symbol.declarations[0]!), symbol.at);
  if (file.path.endsWith('.vue')) {
    extractVue(x, tree, isChecked);
  } else if (file.path.endsWith('.svelte')) {
    const props = svelteProps(x, tree.root);
    visitTemplate(x, tree.template, { objects: [], isChecked });
    readStores(x);
    exportComponent(x, [props], []);
  } else {
    visitTemplate(x, tree.template, { objects: [], isChecked: false });
    exportComponent(x, [], []);
  }
}

function extractVue(x: Extractor, { root, template }: ComponentTree, isChecked: boolean): void {
  const { props, events, instance } = new VueScript(x, root);
  const { scope } = x.facts.file;
  const hasSetup = /<script\b[^>]*\ssetup\b/.test(x.facts.text);
  const objects = [...(instance ? [declared(instance.owner!)] : []), ...props];
  for (const { expression } of visitTemplate(x, template, { objects, members: instance, isChecked })) {
    const named = expression.kind === 'call' ? expression.callee : expression;
    if (named.kind !== 'name') continue;
    // A name of the setup script hides a prop of the same name.
    if (hasSetup && declaringScopeOf(named) === scope) named.scope = scope;
    if (named === expression) named.narrowed ??= special(Unwrap.ref, { ...named });
  }
  exportComponent(x, props, events);
}

/** `app.component('price-tag', PriceTag)` offers a component to every template. */
export function provideRegisteredComponents({ facts }: Extractor): void {
  const { file } = facts;
  for (const { expression: made } of facts.text.includes('.component(') && !file.isTest ? file.references : []) {
    if (made.kind !== 'call' || made.callee.kind !== 'member' || made.callee.name !== 'component') continue;
    const [name, component] = made.args;
    if (name?.kind !== 'string' || name.spans || component?.kind !== 'name') continue;
    const block = facts.declare('namespace', GLOBAL_BLOCK, Flag.Value | Flag.Type, file.scope);
    const key = componentName(pascalCase(name.text));
    facts.alias(key, component, facts.membersOf(block, file.scope));
    file.provides.push(Provided.global(key));
  }
}
