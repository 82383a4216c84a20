// How templates are named, and the vocabulary that the extractor and the resolver share.
//
// A template's facts are written in Go's terms. What has no such term is a `special` expression:
//
//   {{.Order.Total}}          member(value(member(data("page"), Order)), Total)
//   {{range .Items}}          the dot is item(value(member(data("page"), Items)))
//   {{define "row"}}          a reference to defines("row"), and the dot is data("row")
//   {{template "row" .Order}} a reference to includes("row", …)
//   {{money .Total}}          a reference to calls("money")
import { fileNameOf } from '../../common/strings';

export const FORMAT_ID = 'go-template';

export const OWN_EXTENSION = /\.(?:tmpl|tpl|gohtml|gotmpl)$/;

export const Operator = {
  /** What a template is executed with. The operands are the file, and the name of a `define` or nothing. */
  data: 'data',
  /** The value of a member. That of a method is its first result. */
  value: 'value',
  /** What `range` yields. */
  item: 'item',
  defines: 'defines',
  /** The operands are the name and the data. */
  includes: 'includes',
  calls: 'calls',
} as const;
export type Operator = keyof typeof Operator;

export const operatorOf = (name: Operator): string => `${FORMAT_ID}:${name}`;

export const BUILT_IN = new Set(
  'and call eq ge gt html index js le len lt ne not or print printf println slice urlquery nil true false'.split(' '),
);

export const looksLikeTemplate = (text: string): boolean => OWN_EXTENSION.test(text) || /\.(?:html|txt)$/.test(text);

/** A template is named after its file, and is loaded by a path from a folder that is not known. */
export function namesOfFile(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, index) => parts.slice(index).join('/'));
}

export const withoutDots = (name: string): string => name.replace(/^(?:\.{0,2}\/)+/, '');

/** Keys under which a template finds the files that may give it its data. */
export const Provided = {
  /** The file has a string that ends as this name does, or includes a template of this name. */
  name: (name: string): string => `go template ${fileNameOf(name)}`,
  /** The file executes a template whose name is not written in that call. */
  any: 'go template of any name',
};
