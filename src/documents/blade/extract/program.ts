// Puts the code of a view together as a program. Its statements follow each other and are not nested, so a directive that is
// never closed costs nothing.
//
//   @foreach ($posts as $post)            foreach ($posts as $post) {}
//     {{ $post->title() }}                [$post->title()];
//     @include('row', ['n' => 1])         __include('row', ['n' => 1]);
//     <x-badge :post="$post" />           __component('badge', ['post' => $post]);
//     @money($post->price)                __directive('money'); [$post->price];
//
// The calls with two underscores are markers, to which ./markers.ts gives their meaning.
import type { Range } from '../../../common/ranges';
import { GeneratedCode } from '../../../syntax/generated-code';
import { DIRECTIVES } from '../directives';
import { INCLUDES, Marker } from './markers';
import { isCode, type Piece } from './scanner';

/** What stands before and after the arguments of the directives that are more than a list of values. */
const AROUND = new Map<string, [before: string, after: string]>([
  ['foreach', ['foreach (', ') {}']],
  ['forelse', ['foreach (', ') {}']],
  ['for', ['for (', ') {}']],
  ['php', ['', ';']],
  ['unset', ['unset(', ');']],
]);
const ASKS_GATE = /^(?:else)?can(?:not|any)?$/;
const QUOTED = /['"]\\?([\w\\]+)['"]/g;

export function programOf(text: string, pieces: readonly Piece[]): GeneratedCode {
  const code = new GeneratedCode(text);
  code.write({ code: '<?php ', at: 0 });
  for (const piece of pieces) {
    if (piece.kind === 'statements') code.write(piece.code, '\n;');
    else if (piece.kind === 'echo')
      code.write({ code: '[', at: piece.start }, withoutSemicolon(piece.code, text), '];');
    else if (piece.kind === 'component') writeComponent(piece, code);
    else if (piece.kind === 'directive') writeDirective(piece, code);
  }
  return code;
}

function withoutSemicolon([start, end]: Range, text: string): Range {
  const kept = text.slice(start, end).trimEnd();
  return kept.endsWith(';') ? [start, start + kept.length - 1] : [start, end];
}

function writeComponent({ name, bound, start }: Piece & { kind: 'component' }, code: GeneratedCode): void {
  const isSlot = /^slot(?::|$)/.test(name);
  code.write({ code: isSlot ? '([' : `${Marker.component}('${name}', [`, at: start });
  for (const attribute of bound) {
    const variable = attribute.name.replace(/[^\w]+(\w?)/g, (_, first: string) => first.toUpperCase());
    code.write(`'${variable}' => `, attribute.code, ',');
  }
  code.write(']);');
}

function writeDirective(piece: Piece & { kind: 'directive' }, code: GeneratedCode): void {
  const { name: written, args, start: at } = piece;
  const name = written.toLowerCase();
  const isOwn = !DIRECTIVES.has(name);
  if (isOwn) code.write({ code: `${Marker.directive}('${written}');`, at });
  if (!args || (isOwn && !isCode(piece, code.text))) return;
  const [first, second] = Array.from(code.text.slice(...args).matchAll(QUOTED), ([, word]) =>
    word!.replace(/\\+/g, '\\'),
  );
  if (name === 'use' && first) return code.write({ code: `use ${first}${second ? ` as ${second}` : ''};`, at });
  if (name === 'use') return code.write({ code: 'use ', at }, args, ';');
  if (name === 'inject' && first && second) return code.write({ code: `$${first} = app(\\${second}::class);`, at });
  const called = INCLUDES.has(name)
    ? `__${name}`
    : ASKS_GATE.test(name)
      ? '\\Illuminate\\Support\\Facades\\Gate::check'
      : '';
  const [before, after] = AROUND.get(name) ?? (called ? [`${called}(`, ');'] : ['[', '];']);
  code.write({ code: before, at }, args, after);
}
