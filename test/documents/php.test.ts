// What the fixtures of Blade and Twig, which jinja.test.ts runs, cannot show.
import assert from 'node:assert/strict';
import { blade } from '../../src/documents/blade';
import { twig } from '../../src/documents/twig';
import { snapshotOf } from '../support/project';

describe('the templates of Blade and Twig', () => {
  const isChange = async ({ syntax }, path: string, ...texts: string[]) => {
    const [was, is] = await Promise.all(texts.map((text) => syntax.tokenize(path, text)));
    return String(was.tokens.map(({ text }) => text)) !== String(is.tokens.map(({ text }) => text));
  };

  it('are not changed by a comment or by layout', async () => {
    const edited = '{{-- note --}}\n<p>\n  {{$a->b( 1 )}} @if ( $c ) d @endif\n</p>\n';
    assert.equal(await isChange(blade, 'a.blade.php', '<p> {{ $a->b(1) }} @if($c) d @endif </p>', edited), false);
    assert.equal(await isChange(twig, 'a.html.twig', '<p>{{ a.b }}</p>', '{# a\nnote #}<p>{{a.b}}</p>'), false);
  });

  it('are changed by what can alter their output', async () => {
    for (const texts of [
      ["<p>{{ f('a b') }}</p>", "<p>{{ f('a  b') }}</p>"],
      ['<p>{{ $a }}</p>', '<p>{!! $a !!}</p>'],
      ['<x-a :b="$c"></x-a>', '<x-a :b="$d"></x-a>'],
      ['Dear {{ $a }},\n\nhello', 'Dear {{ $a }}, hello'],
    ])
      assert.equal(await isChange(blade, 'a.blade.php', ...texts), true, texts[1]);
  });

  it('end a block of PHP only at a tag that is not in a string', async () => {
    const { graph } = await snapshotOf({
      'a.php': '<?php function stamp() {} function title() {}',
      'views/feed.blade.php': `<?= '<?xml version="1.0"?>' . stamp() ?><?php // it's here ?>{{ title('a') }}`,
    });
    const { edges, blindSpots } = graph.file('views/feed.blade.php');
    assert.deepEqual([edges.map(({ to }) => to).sort(), blindSpots], [['a.php', 'a.php#stamp', 'a.php#title'], []]);
  });

  it('are read whatever they hold', async () => {
    const texts = [
      '{{'.repeat(20_000),
      '@if('.repeat(2000),
      '<x-a '.repeat(2000),
      '@php <?php @verbatim {!! @include() @each() @use() @inject(1) <x-dynamic-component /> {{ ( }}',
      '{% embed %}{% apply %}{% block %}{{ include() }}{{ attribute() }}{{ "#{" }}{{ a ? : }}{{ {a: } }}',
    ];
    const files = texts.flatMap((text, index) => [`${index}.blade.php`, `${index}.twig`].map((path) => [path, text]));
    const snapshot = await snapshotOf({ ...Object.fromEntries(files), 'a.php': '' });
    assert.deepEqual(snapshot.skipped, []);
    assert.equal(snapshot.files().length, files.length + 1);
  });
});
