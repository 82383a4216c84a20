/** The functions that the generated program calls for what is no C#. ./extract/extractor.ts gives each its meaning. */
export const Marker = {
  /** The method that holds the markup. */
  markup: '__markup',
  /** Its argument is used. */
  use: '__use',
  /** Its argument is an attribute's value, which is code unless the attribute takes a string. */
  maybe: '__maybe',
  /** A component, and the parameters that its tag sets. */
  tag: '__tag',
  /** A component, and a tag inside it that may be one of its parameters. */
  child: '__child',
  /** The name of a view that is rendered. */
  view: '__view',
} as const;

/** The operators of the `special` expressions that stand for a component. Their operands are the names that its tag may mean. */
export const Operator = {
  /** Its members are the attributes of its tag. */
  component: 'razor:component',
  /** Its members are the tags inside it, which need not be its parameters. */
  parent: 'razor:parent',
} as const;

/** Names in the facts that no identifier spells. */
export const Hidden = {
  /** In the exports of a view or a file of imports: the class that has its members. */
  members: '(members)',
  /** In the same exports: a variable whose symbol is the file. */
  file: '(file)',
  /** In the exports of a page of MVC: the template of its `@page` directive. */
  page: '(page)',
  /** Stands for the files whose directives and code hold in this one too. */
  inherited: '(inherited)',
} as const;

export const isComponentFile = (path: string): boolean =>
  path.endsWith('.razor') && !/(^|\/)_Imports\.razor$/.test(path);
