import assert from 'node:assert/strict';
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
