import assert from 'node:assert/strict';
import { brokenIn, nodesIn, review } from '../analysis/changes/support';
import { checkRandomEdits } from '../documents/random-edits';
import { TestProject } from '../support/project';
import { fixture } from './support';

const files = fixture('rails');
delete files['expected.txt'];

describe('a Rails application', () => {
  let project: TestProject;
  before(() => (project = new TestProject(files)));

  it('selects the request specs and controller specs of an action, and no others', async () => {
    const testsOf = async (target: string) => (await project.engine.ask('tests', { targets: [target] })).testFiles;
    assert.deepEqual(await testsOf('OrdersController.search'), ['spec/requests/orders_spec.rb']);
    assert.deepEqual(await testsOf('PagesController.show'), ['spec/controllers/pages_controller_spec.rb']);
  });

  it("reaches only its own routes from a callback, whatever callbacks its controller's bases have", async () => {
    const { entries } = await project.engine.ask('entries', { origin: { targets: ['OrdersController.load_order'] } });
    assert.deepEqual(
      entries.map(({ label }) => label),
      ['GET /orders/{id}', 'POST /orders/{id}/cancel'],
    );
  });

  it('keeps a callback that is skipped for computed actions', async () => {
    const path = 'app/controllers/pages_controller.rb';
    for (const option of ['only', 'except']) {
      const { engine } = new TestProject({
        ...files,
        [path]: files[path].replace('except: :file', `${option}: listed`),
      });
      const { entries } = await engine.ask('entries', { origin: { targets: ['ApplicationController.authenticate'] } });
      assert.ok(
        entries.some(({ id }) => id.endsWith('PagesController.about')),
        option,
      );
    }
  });

  it('keeps a callback whose method is skipped only before the action', async () => {
    const path = 'app/controllers/application_controller.rb';
    const text = files[path].replace('before_action :authenticate', '$&\n  after_action :authenticate');
    const { engine } = new TestProject({ ...files, [path]: text });
    const { entries } = await engine.ask('entries', { origin: { targets: ['ApplicationController.authenticate'] } });
    assert.ok(entries.some(({ id }) => id.endsWith('PagesController.about')));
  });

  it("does not expose a concern's method that no base of its controllers calls", async () => {
    const { entries, gaps } = await project.engine.ask('entries', { origin: { targets: ['Audited.audit'] } });
    assert.deepEqual(
      entries.map(({ label }) => label),
      ['DELETE /admin/users/{name}'],
    );
    assert.deepEqual(gaps, []);
    assert.deepEqual((await project.engine.ask('tests', { targets: ['Audited.audit'] })).widened, []);
  });

  it('gives the same index after random edits as a cold one', () =>
    checkRandomEdits(
      Object.entries(files)
        .map(([path, text]) => `-- ${path} --\n${text}`)
        .join(''),
    ));
});

describe('a change to a callback of Rails', () => {
  const [BASE, PAGES] = ['app/controllers/application_controller.rb', 'app/controllers/pages_controller.rb'];
  const base = (callback: string, method = 'sign_in') =>
    `class ApplicationController < ActionController::Base\n  ${callback}\n  def ${method}; end\n  def audit; end\nend\n`;
  const app = (skip: string, callback = 'before_action :sign_in') => ({
    Gemfile: "gem 'rails'\n",
    [BASE]: base(callback),
    [PAGES]: `class PagesController < ApplicationController\n  ${skip}\n  def about; end\nend\n`,
  });
  const verdictOf = async (before: Record<string, string>, after: Record<string, string>) => {
    const answer = await review(before, after);
    return { broken: brokenIn(answer), unchecked: answer.unchecked.map(({ file, line }) => `${file}:${line}`) };
  };
  const SKIP = 'skip_before_action :sign_in';
  const BROKEN = { broken: [`${PAGES}:2`], unchecked: [] };
  const FINE = { broken: [], unchecked: [] };

  for (const moment of ['before', 'around', 'after'])
    it(`breaks a skip_${moment}_action that keeps the old name`, async () => {
      const before = app(`skip_${moment}_action :sign_in, only: :about`, `${moment}_action :sign_in`);
      assert.deepEqual(await verdictOf(before, { [BASE]: base(`${moment}_action :log_in`, 'log_in') }), BROKEN);
    });

  it('breaks a skip whose callback is gone, although the method stays', async () => {
    const before = app(SKIP, 'before_action :audit, :sign_in');
    for (const left of ['', 'before_action :audit', 'before_action -> { audit }', 'after_action :audit, :sign_in'])
      assert.deepEqual(await verdictOf(before, { [BASE]: base(left) }), BROKEN, left);
  });

  it('breaks no skip that still finds its callback, or does without it', async () => {
    const concern =
      'module Guard\n  extend ActiveSupport::Concern\n  included do\n    before_action :sign_in\n  end\nend\n';
    const moved = { [BASE]: base('include Guard'), 'app/controllers/concerns/guard.rb': concern };
    assert.deepEqual(await verdictOf(app(SKIP), moved), FINE);
    assert.deepEqual(await verdictOf(app(SKIP), { [BASE]: base('prepend_before_action :sign_in') }), FINE);
    assert.deepEqual(await verdictOf(app(`${SKIP}, raise: false`), { [BASE]: base('') }), FINE);
    assert.deepEqual(await verdictOf(app('skip_before_action :verify_authenticity_token'), { [BASE]: base('') }), FINE);
  });

  it('leaves a skip unchecked if the callback may be registered in another way', async () => {
    for (const callback of ['set_callback :process_action, :before, :sign_in', 'before_action(*[:sign_in])'])
      assert.deepEqual(
        await verdictOf(app(SKIP), { [BASE]: base(callback) }),
        { broken: [], unchecked: [`${PAGES}:2`] },
        callback,
      );
  });

  it('leaves a callback or a condition unchecked whose method is gone', async () => {
    const renamed = { [BASE]: base('before_action :sign_in', 'log_in') };
    assert.deepEqual(await verdictOf(app(SKIP), renamed), { broken: [], unchecked: [`${BASE}:2`] });
    const before = app('skip_before_action :audit, if: :sign_in', 'before_action :audit');
    assert.deepEqual(await verdictOf(before, { [BASE]: base('before_action :audit', 'log_in') }), {
      broken: [],
      unchecked: [`${PAGES}:2`],
    });
  });

  it('reaches a class that names the method in skip_callback', async () => {
    const before = app('skip_callback :process_action, :before, :sign_in');
    const answer = await review(before, { [BASE]: base('before_action :log_in', 'log_in') });
    assert.ok(nodesIn(answer).some((id) => id.startsWith(PAGES)));
  });
});

describe('the conventions of Rails', () => {
  let project: TestProject;
  before(() => {
    project = new TestProject(`
      -- Gemfile --
      gem 'rails'
      -- config/application.rb --
      require 'rails/all'
      -- config/initializers/zone.rb --
      Time.zone_default = 'UTC'
      -- config/routes.rb --
      Rails.application.routes.draw do
        with_options only: :show do
          resources :posts
        end
        get 'oauth', to: 'oauth#new'
        scope controller: 'posts', action: 'gone' do
          get 'old/posts'
        end
      end
      -- app/controllers/posts_controller.rb --
      class PostsController < ActionController::Base
        include Pundit::Authorization
        before_action :load_post, only: :show
        def index; end
        def show; end
        def gone = head(:gone)
        private def load_post = nil
      end
      -- app/controllers/oauth_controller.rb --
      class OAuthController < ActionController::Base
        def new; end
      end
      -- app/views/oauth/new.html.erb --
      <%= greeting %>
      -- app/helpers/greeting_helper.rb --
      module GreetingHelper
        def greeting = 'Sign in'
      end
      -- app/views/posts/_byline.html.erb --
      By
      -- app/models/post.rb --
      class Post < ActiveRecord::Base
        def teaser = 'a'
      end
      -- app/policies/post_policy.rb --
      class PostPolicy
        def show? = true
      end
      -- app/validators/email_validator.rb --
      class EmailValidator < ActiveModel::EachValidator
        def validate_each(record, name, value) = nil
      end
      -- test/controllers/posts_controller_test.rb --
      class PostsControllerTest < ActionController::TestCase
        context 'a post' do
          should('be shown') { get :show }
        end
      end
      -- test/models/teaser_test.rb --
      class TeaserTest < ActiveSupport::TestCase
        test('is short') { posts(:one).teaser }
      end
      -- spec/views/posts/_byline.html.erb_spec.rb --
      RSpec.describe 'posts/_byline' do
        it('renders') { render }
      end
    `);
  });
  const testsOf = async (target: string) => (await project.engine.ask('tests', { targets: [target] })).testFiles;

  it('give routes the options around them, and controllers with acronyms in their names', async () => {
    const { entries } = await project.engine.ask('entries', {});
    assert.deepEqual(
      entries.map(({ label, id }) => `${label} ${id.split('#')[1]}`),
      ['GET /oauth OAuthController.new', 'GET /old/posts PostsController.gone', 'GET /posts/{id} PostsController.show'],
    );
  });

  it('give a controller with an acronym its views', async () => {
    const { entries } = await project.engine.ask('entries', { origin: { targets: ['app/views/oauth/new.html.erb'] } });
    assert.deepEqual(
      entries.map(({ label }) => label),
      ['GET /oauth'],
    );
  });

  it("select a controller's test for the action that it names, and for the callbacks of that action", async () => {
    assert.deepEqual(await testsOf('PostsController.show'), ['test/controllers/posts_controller_test.rb']);
    assert.deepEqual(await testsOf('PostsController.load_post'), ['test/controllers/posts_controller_test.rb']);
    assert.deepEqual(await testsOf('OAuthController.new'), []);
  });

  it("do not select a model's test for a helper of views", async () => {
    assert.ok(!(await testsOf('GreetingHelper.greeting')).includes('test/models/teaser_test.rb'));
  });

  it("select a view's spec", async () => {
    assert.ok(
      (await testsOf('app/views/posts/_byline.html.erb')).includes('spec/views/posts/_byline.html.erb_spec.rb'),
    );
  });

  it('select a test that has its record from a fixture', async () => {
    assert.ok((await testsOf('Post.teaser')).includes('test/models/teaser_test.rb'));
  });

  for (const target of ['config/initializers/zone.rb', 'PostPolicy.show?', 'EmailValidator.validate_each'])
    it(`select all tests for ${target}, which is found by its name`, async () => {
      assert.equal((await testsOf(target)).length, 3);
    });

  it('leave the radius of a policy open', async () => {
    assert.ok((await project.engine.ask('impact', { targets: ['PostPolicy.show?'] })).radius.open);
  });
});
