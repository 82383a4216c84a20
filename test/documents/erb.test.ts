import assert from 'node:assert/strict';
import type { Tokens } from '../../src/documents/format';
import { syntax } from '../../src/documents/erb/extract';
import { isDocument } from '../../src/documents/registry';
import { checkFlows } from '../analysis/flow/support';
import { snapshotOf } from '../support/project';
import { fixture } from './fixture';
import { checkRandomEdits } from './random-edits';

const { 'expected.txt': expected, ...SHOP } = fixture('erb');

describe('the views of Rails', () => {
  it('have exactly the edges of their fixture, as helpers do', async () => {
    const { graph, skipped } = await snapshotOf(SHOP);
    const edges = [...graph.nodes()]
      .flatMap(({ outgoing }) => outgoing)
      .filter(({ from, to }) => isDocument(from.file) || isDocument(to.file) || to.file.path.includes('/helpers/'))
      .filter(({ kind }) => kind !== 'imports')
      .map(({ from, to, kind, confidence }) => `${from.symbol.id} -> ${to.symbol.id}  ${kind} ${confidence}`);
    assert.deepEqual(skipped, []);
    assert.deepEqual(edges.sort(), expected.split(/\r?\n/).filter(Boolean));
  });

  it('give the same index after random edits as a cold one', () =>
    checkRandomEdits(
      Object.entries(SHOP)
        .map(([path, text]) => `-- ${path} --\n${text}`)
        .join(''),
    ));

  it('are changed by neither a comment nor the layout of their code', () => {
    const tokens = (text: string) => (syntax.tokenize('a.html.erb', text) as Tokens).tokens.map((each) => each.text);
    assert.deepEqual(tokens('<p><%=f(a,b)%></p>'), tokens('<p><%= f(a, b) %><%# x %></p>'));
    assert.notDeepEqual(tokens('<%= f %>'), tokens('<% f %>'));
    assert.notDeepEqual(tokens('<%= "a b" %>'), tokens('<%= "a  b" %>'));
  });

  it('are a gap for a value that they may read', () =>
    checkFlows(
      {
        Gemfile: "gem 'rails'",
        'app/models/sink.rb':
          'class Sink\n def self.shown(x) = nil\n def self.read(x) = nil\n def self.other(x) = nil\nend',
        'app/controllers/notes_controller.rb': `class NotesController < ActionController::Base
          def show
            @id = ENV['NOTE']
            params[:page]
            [Sink.shown(1), Sink.read(1), Sink.other(1)]
          end
        end`,
        'app/views/notes/a.json.jbuilder': 'Sink.shown(@id)',
        'app/views/notes/b.html.erb': '<%= Sink.read(params[:a]) %>',
      },
      ['UNKNOWN io:env:NOTE Sink.shown', 'UNKNOWN io:network Sink.read', 'NO_FLOW io:network Sink.other'],
    ));

  it('are a gap for a value that they are given as a local', () =>
    checkFlows(
      {
        Gemfile: "gem 'rails'",
        'app/models/sink.rb': 'class Sink\n def self.shown(x) = nil\nend',
        'app/controllers/notes_controller.rb': `class NotesController < ActionController::Base
          def show
            render 'note', locals: { text: ENV['NOTE'] }
            nil
          end
        end`,
        'app/views/notes/note.html.erb': '<%= Sink.shown(text) %>',
      },
      ['UNKNOWN io:env:NOTE Sink.shown'],
    ));

  it('are read up to a tag that is not closed', async () => {
    const { graph, skipped } = await snapshotOf({ ...SHOP, 'app/views/a/b.erb': '<%= badge 1 %> <% if' });
    assert.deepEqual(skipped, []);
    assert.ok(graph.node('app/views/a/b.erb')!.outgoing.some(({ to }) => to.symbol.name === 'badge'));
  });
});
