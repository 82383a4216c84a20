import assert from 'node:assert/strict';
import { unexplainedExposures } from '../../src/analysis/gaps/exposure';
import { brokenIn, changesIn, nodesIn, review } from '../analysis/changes/support';
import { checkEdges } from '../languages/support';
import { parseFiles, snapshotOf } from '../support/project';
import { checkRandomEdits } from './random-edits';

const APPLICATION = `
  -- crew.ts --
  import { Injectable, signal } from '@angular/core';
  import { BehaviorSubject, Observable } from 'rxjs';
  export class Sailor { name = ''; greet() { return ''; } }
  @Injectable() export class Crew {
    all: Sailor[] = [];
    byName = new Map<string, Sailor>();
    captain = signal<Sailor | null>(null);
    private watch = new BehaviorSubject<Sailor>(null);
    onWatch$ = this.watch.asObservable(); // => ?asObservable
    hired(): Observable<Sailor[]> { return null; }
  }
  -- parts.ts --
  import { Component, Directive, Input, Output, EventEmitter, Pipe, PipeTransform, input, model, output } from '@angular/core';
  import { Sailor } from './crew';
  @Directive() export class Gauge { @Input('unit') symbol = ''; }
  @Component({ selector: 'app-dial', template: '' })
  export class Dial extends Gauge {
    @Input() level = 0;
    @Input() title = '';
    limit = input.required<number>({ alias: 'max' });
    zoom = model(1);
    @Output() wasRead = new EventEmitter<Sailor>();
    tapped = output();
    calibrate() {}
  }
  @Directive({ selector: 'button[appShine]:not(.dull)', inputs: ['colour: appShine'], exportAs: 'shine' })
  export class Shine { colour = ''; polish() {} }
  @Pipe({ name: 'first' })
  export class First implements PipeTransform { transform(all: Sailor[]): Sailor { return all[0]; } }
  -- other/dial.ts --
  import { Component, Input } from '@angular/core';
  @Component({ selector: 'app-dial', template: '' }) export class OtherDial { @Input() level = 0; }
  -- deck.ts --
  import { Component, HostListener, OnInit, computed, inject } from '@angular/core';
  import { Crew } from './crew';
  import { Dial, First, Shine } from './parts';
  const PARTS = [Dial, Shine];
  @Component({
    selector: 'app-deck',
    imports: [PARTS, First],
    templateUrl: './deck.html',
    host: { '(keyup)': 'steer($event)', title: 'steer()' }, // => Deck.steer
  })
  export class Deck implements OnInit {
    crew = inject(Crew);
    mate = computed(() => this.crew.all[0]);
    wind = 0;
    ngOnInit() {} // => references Deck.ngOnInit
    @HostListener('click') touch() {} // => references Deck.touch
    steer(event?: unknown) {}
    item() {}
  }
  -- deck.html --
  <app-dial #dial <!-- => Dial -->
  -- log.ts --
  import { Component, NgModule } from '@angular/core';
  import { OtherDial } from './other/dial';
  @Component({
    selector: 'app-log',
    standalone: false,
    template: \`<app-dial [level]="count()" /> <!-- => OtherDial, Log.count, references OtherDial.level -->
      <p>count() is text, and so is \\\`count()\\\`. {{ 'count()' }}</p>\`,
  })
  export class Log { count() { return 0; } }
  @NgModule({ declarations: [OtherDial], exports: [OtherDial] }) export class Instruments {}
  @NgModule({ declarations: [Log], imports: [Instruments] }) export class Logs {}
`.replace(
  '<app-dial #dial <!-- => Dial -->',
  `{{ dial.calibrate() }} <!-- => Dial.calibrate -->
  <app-dial #dial [level]="wind" unit="kn" /> <!-- => Dial, references Dial.level, references Deck.wind, references Gauge.symbol -->
  <app-dial [max]="1" [(zoom)]="wind" [title]="1" /> <!-- => Dial, references Dial.limit, references Dial.zoom, references Deck.wind, references Dial.title -->
  <app-dial (wasRead)="$event.greet()" (tapped)="wind = 0" /> <!-- => Dial, Sailor.greet, references Dial.wasRead, references Dial.tapped, references Deck.wind -->
  <button appShine="red" #s="shine" (click)="s.polish()"></button> <!-- => Shine, Shine.polish, references Shine.colour -->
  <button appShine class="dull"></button> <a appShine level="1" [limit]="1"></a> <!-- => no references -->
  {{ crew.captain()?.greet() }} <!-- => Crew.captain, Sailor.greet -->
  {{ this.mate().greet() }} <!-- => Deck.mate, Sailor.greet -->
  {{ (crew.all | first).greet() | uppercase }} <!-- => First, First.transform, Sailor.greet -->
  @for (item of crew.all; track item.name; let i = $index) { {{ item.greet() }} } <!-- => Sailor.greet -->
  {{ item() }} <!-- => Deck.item -->
  @if (crew.onWatch$ | async; as sailor) { {{ sailor.greet() }} } @else { {{ steer() }} } <!-- => Sailor.greet, Deck.steer -->
  @let mate = crew.all[1]; {{ mate.greet() }} <!-- => Sailor.greet -->
  <i *ngFor="let each of crew.hired() | async">{{ each.greet() }}</i> <!-- => Crew.hired, Sailor.greet -->
  <i *ngIf="{ one: crew.all[0] } as page">{{ page.one.greet() }}</i> <!-- => Sailor.greet -->
  <i *ngFor="let entry of crew.byName | keyvalue">{{ entry.value.greet() }}</i> <!-- => Sailor.greet -->
  <ng-template let-steer>{{ steer.greet() }} {{ $any(crew).hired() }}</ng-template> <!-- => ?greet, ?hired -->
  @defer (when item()) { @switch (wind) { @case (1) { {{ steer() }} } } } <!-- => Deck.item, Deck.steer -->
  <table [dataSource]="crew.all"><td *matCellDef="let row">{{ row.greet() }}</td></table> <!-- => ~Sailor.greet, ?greet -->`,
);

const FILES = parseFiles(APPLICATION) as Record<string, string>;

/** The lines that are broken once each `[file, old, new]` has been applied. */
async function brokenAfter(...edits: [string, string | RegExp, string][]): Promise<string[]> {
  const after: Record<string, string> = {};
  for (const [file, old, replacement] of edits) {
    after[file] = (after[file] ?? FILES[file]).replace(old, replacement);
    assert.notEqual(after[file], FILES[file]);
  }
  return [...new Set(brokenIn(await review(FILES, after)))];
}

describe('Angular templates', () => {
  it('bind members, directives, inputs, outputs and pipes', () => checkEdges(APPLICATION));

  it('give the same edges with CRLF line ends', async () => {
    const sites = async (files) => (await snapshotOf(files)).graph.file('deck.html')!.edges;
    assert.deepEqual(
      await sites({ ...FILES, 'deck.html': FILES['deck.html'].replaceAll('\n', '\r\n') }),
      await sites(FILES),
    );
  });

  it('take the nearest class as likely where the scope is not known, and read `@` as text in an old template', () =>
    checkEdges(`
      -- a/box.ts --
      import { Component } from '@angular/core';
      @Component({ selector: 'x-box', template: '' }) export class Box {}
      @Component({ template: '<x-box></x-box> me@home {{ go() }}' }) export class Page { go() {} } // => ~Box, Page.go
      -- b/box.ts --
      import { Component } from '@angular/core';
      @Component({ selector: 'x-box', template: '' }) export class FarBox {}
      -- c/box.ts --
      import { Component } from '@angular/core';
      import { Component as Other } from 'another';
      @Other({ template: '{{ go() }}' }) export class NotAngular { go() {} }
    `));

  it('break where a member, an input, an output, a selector or a pipe is renamed', async () => {
    assert.deepEqual(
      await brokenAfter(['deck.ts', 'wind =', 'breeze =']),
      [2, 3, 4, 18].map((line) => `deck.html:${line}`),
    );
    assert.deepEqual(await brokenAfter(['crew.ts', 'captain =', 'skipper =']), ['deck.html:7']);
    assert.deepEqual(await brokenAfter(['log.ts', 'Log { count', 'Log { total']), ['log.ts:6']);
    assert.deepEqual(await brokenAfter(['parts.ts', 'level =', 'height =']), ['deck.html:2']);
    assert.deepEqual(await brokenAfter(['parts.ts', `'max'`, `'top'`]), ['deck.html:3']);
    assert.deepEqual(await brokenAfter(['parts.ts', 'wasRead', 'wasSeen']), ['deck.html:4']);
    assert.deepEqual(await brokenAfter(['parts.ts', `'first'`, `'head'`]), ['deck.html:9']);
    assert.deepEqual(await brokenAfter(['other/dial.ts', 'app-dial', 'app-meter']), ['log.ts:6']);
    assert.deepEqual(await brokenAfter(['deck.ts', 'item()', 'item(at: number)']), ['deck.html:11', 'deck.html:18']);
    assert.deepEqual(brokenIn(await review(FILES, {}, 'deck.html')), ['deck.ts:8']);
  });

  it('do not break where the template still works, or may', async () => {
    // A selector and an alias that are imported.
    const imported = ['parts.ts', /^/, `import { NAME } from 'names';`] as [string, RegExp, string];
    assert.deepEqual(await brokenAfter(imported, ['parts.ts', `'app-dial'`, 'NAME']), []);
    assert.deepEqual(await brokenAfter(imported, ['parts.ts', `'max'`, 'NAME']), []);
    // A property of the DOM, a plain attribute, and an alias that keeps the name.
    assert.deepEqual(await brokenAfter(['parts.ts', 'title =', 'caption =']), []);
    assert.deepEqual(await brokenAfter(['parts.ts', `'unit'`, `'scale'`]), []);
    assert.deepEqual(await brokenAfter(['parts.ts', '@Input() level', `@Input('level') height`]), []);
    assert.deepEqual(
      await brokenAfter(
        ['deck.ts', 'wind = 0;', ''],
        ['deck.ts', 'class Deck', 'class Deck extends Library'],
        ['deck.ts', 'const PARTS', `import { Library } from 'library';\nconst PARTS`],
      ),
      [],
    );
    assert.deepEqual(
      await brokenAfter([
        'deck.ts',
        `First, Shine } from './parts';`,
        `Shine } from './parts';\nimport { First } from 'pipes';`,
      ]),
      [],
    );
  });

  it('are a change with dependents, unless only layout and comments differ', async () => {
    const result = await review(FILES, { 'deck.html': `<hr>${FILES['deck.html']}` });
    assert.deepEqual(changesIn(result), ['body deck.html']);
    assert.ok(nodesIn(result).includes('deck.ts#Deck'));
    assert.deepEqual(changesIn(await review(FILES, { 'deck.html': `<!-- Deck -->\n  ${FILES['deck.html']}` })), []);
  });

  it("select their component's tests, though a linter's glob names every template", async () => {
    const files = {
      'package.json': '{ "devDependencies": { "jest": "29" } }',
      'eslint.config.js': `export default [{ files: ['**/*.html'] }];`,
      'src/a.component.html': '<b></b>',
      'src/a.component.ts': `import { Component } from '@angular/core';
        @Component({ selector: 'x-a', templateUrl: './a.component.html' }) export class A {}`,
      'src/a.spec.ts': `import { A } from './a.component';\nit('is made', () => new A());`,
      'src/b.spec.ts': `it('is apart', () => {});`,
    };
    assert.deepEqual((await review(files, { 'src/a.component.html': '<i></i>' })).testFiles, ['src/a.spec.ts']);
  });

  it('explain the exposure of a class only if all of it was read', async () => {
    const snapshot = await snapshotOf({
      ...FILES,
      'unread.ts': `import { Component } from '@angular/core';
        import { Widget } from 'library';
        @Component({ template: \`\${shared}\` }) export class Computed {}
        @Component({ template: '' }) export class Extending extends Widget {}`,
    });
    const ids = [
      'parts.ts#Dial',
      'parts.ts#Dial.level',
      'parts.ts#First.transform',
      'deck.ts#Deck.ngOnInit',
      'deck.html',
    ];
    const exposures = [...ids, 'unread.ts#Computed', 'unread.ts#Extending'].map(
      (id) => unexplainedExposures(snapshot).of(snapshot.graph.node(id)!)?.kind,
    );
    assert.deepEqual(exposures, [...ids.map(() => undefined), 'annotated', 'subclass']);
  });

  it('give the same index after random edits as a cold one', () => checkRandomEdits(APPLICATION));
});
