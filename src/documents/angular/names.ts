// The names that ./extract writes into facts and ./resolve reads. No identifier spells any of them.

/** The hidden members of a decorated class. Each is another name for the class or for one of its real members. */
export const Hidden = {
  /** The class, if a selector of it names this element. */
  element: (tag: string): string => `<${tag}>`,
  /** The class, if a selector of it asks for attributes or classes. */
  byAttributes: '<[]>',
  /** The class, if it is a pipe. */
  pipe: '|',
  input: (name: string): string => `[${name}]`,
  output: (name: string): string => `(${name})`,
  /** What `#x="name"` refers to. A component also has the empty name, for a plain `#x`. */
  exported: (name: string): string => `#${name}`,
  /** Marks a class with an input or output whose name is computed. */
  hasUnreadBindings: '@unread',
  /** The argument of the class's decorator. */
  metadata: '@metadata',
  /** A text: the `Selector`s of the class, as JSON. */
  selectors: '@selectors',
  /** A text: the path of the template's file, or the empty string for an inline one. Missing if it cannot be read. */
  template: '@template',
  /** The name of the class's decorator, as a text. */
  decorator: '@decorator',
};

/** The keys under which a file provides its classes. The file's scope declares each class under the same key. */
export const Provided = {
  /** `part` is one of `partsOf` the selector. */
  selector: (part: string): string => `angular selector ${part}`,
  pipe: (name: string): string => `angular pipe ${name}`,
  template: (path: string): string => `angular template ${path}`,
  /** A class whose selector, or whose name as a pipe, is computed. */
  unread: 'angular unread',
  /** A module that may declare a class of this name. */
  declarer: (name: string): string => `angular declares ${name}`,
};

/** The operators of `special` expressions, without the format's prefix. */
export type Operator = 'component' | 'template' | 'element' | 'pipe' | 'reference' | 'event' | 'emitted' | 'valueOf';

/** A simple CSS selector. It also describes an element, which has no `not`. */
export interface Selector {
  /** Empty for any element. */
  tag: string;
  /** Names with their values. In a selector, the empty value stands for any. */
  attributes: [name: string, value: string][];
  classes: string[];
  not: Selector[];
}

/** The parts by which a selector is found, the most telling first. */
export function partsOf({ tag, attributes, classes }: Selector): string[] {
  return [...attributes.map(([name]) => `[${name}]`), ...classes.map((name) => `.${name}`), ...(tag ? [tag] : [])];
}

/** The interfaces through which Angular calls a directive, with their methods. */
export const HOOKS = new Map<string, string[]>([
  ...'OnChanges OnInit DoCheck AfterContentInit AfterContentChecked AfterViewInit AfterViewChecked OnDestroy DoBootstrap'
    .split(' ')
    .map((name): [string, string[]] => [name, [`ng${name}`]]),
  ['ControlValueAccessor', ['writeValue', 'registerOnChange', 'registerOnTouched', 'setDisabledState']],
  ['Validator', ['validate', 'registerOnValidatorChange']],
  ['AsyncValidator', ['validate', 'registerOnValidatorChange']],
  // A template that uses a pipe has its own edge to `transform`.
  ['PipeTransform', []],
]);

/** The decorators of members that Angular reads or writes for the class's own view or host element. */
export const VIEW_DECORATORS = new Set(
  'HostListener HostBinding ViewChild ViewChildren ContentChild ContentChildren'.split(' '),
);
