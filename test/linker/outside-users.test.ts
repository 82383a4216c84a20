import assert from 'node:assert/strict';
import { exposureGaps } from '../../src/analysis/gaps/exposed';
import { allExposures } from '../../src/analysis/gaps/exposure';
import { checkUpdates } from '../languages/support';
import { snapshotOf } from '../support/project';

/** What the gap of each symbol names in brackets. */
async function namedFor(files, ...ids: string[]) {
  const snapshot = await snapshotOf(files);
  return ids.map((id) => {
    const [{ reason }] = exposureGaps(allExposures(snapshot), [snapshot.graph.node(id)], 'symbol', 5);
    return / \((`.*`)\): check/.exec(reason)?.[1].replaceAll('`', '');
  });
}

describe('the gap of an exposed symbol', () => {
  it('names the outside decorators and bases in Python, and leaves out those that only wrap', async () => {
    const files = `
      -- web.py --
      from flask import Flask
      from django.db.models import Model as Row
      app = Flask("shop")
      class Owned(Row): pass
      def ours(f): return f
      -- a.py --
      import functools
      from web import app, Owned, ours
      @app.route("/a")
      @functools.cache
      def view(): pass
      class Order(Owned):
          def clean(self): pass
      @ours
      def wrapped(): pass
    `;
    assert.deepEqual(await namedFor(files, 'a.py#view', 'a.py#Order', 'a.py#Order.clean', 'a.py#wrapped'), [
      'flask.Flask().route',
      'django.db.models.Model',
      'django.db.models.Model',
      undefined,
    ]);
  });

  it("names a parameter's outside decorator in TypeScript, though the method's own is ours", async () => {
    const files = `
      -- a.ts --
      import { Body } from '@nestjs/common';
      function Logged() {}
      export class A { @Logged create(@Body() body) {} }
      new A().create(1);
    `;
    assert.deepEqual(await namedFor(files, 'a.ts#A.create'), ['@nestjs/common.Body']);
  });

  it('names an annotation as it is written where only a star import can have brought it', async () => {
    const files = `
      -- A.java --
      import org.web.*;
      import org.jobs.Timed;
      class A extends org.web.Filter {
        @Deprecated @Get("/") @Timed public void one() {}
        public void filter() {}
      }
    `;
    assert.deepEqual(await namedFor(files, 'A.java#A.one', 'A.java#A.filter'), [
      'Get, org.jobs.Timed',
      'org.web.Filter',
    ]);
  });

  it('follows an edit to the file that the decorator comes from', () =>
    checkUpdates(
      {
        'web.py': 'from flask import Flask\napp = Flask("a")',
        'a.py': 'from web import app\n@app.get("/")\ndef view(): pass',
      },
      [
        { 'web.py': 'from fastapi import FastAPI as Flask\napp = Flask("a")' },
        { 'web.py': 'import sanic\ndef make(): return sanic.Sanic()\napp = make()' },
        { 'web.py': 'import sanic\ndef make(): return sanic.Blueprint()\napp = make()' },
      ],
    ));
});
