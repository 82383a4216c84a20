import { checkConstructs, checkFlows, checkGaps } from './support';

const RUBY = `def secret = 's'
def hit(value) = nil
def miss(value) = nil
`;

describe('data flow in Ruby', () => {
  checkConstructs('app.rb', RUBY, {
    'the value of the last expression, a branch and a rescue': `
    def read
      raise 'no' if rand > 1
      case rand when 1 then secret else 'a' end
    rescue
      'b'
    end
    a = read
    hit(a)
    a = 'c'
    miss(a)`,
    'accessors and instance variables': `
    class Box
      attr_accessor :key, :name
      def show = hit(@key)
    end
    box = Box.new
    box.key = secret
    box.name = 'a'
    box.show
    miss(box.name)`,
    keywords: `
    def deliver(name:, key: nil) = hit(key) || miss(name)
    deliver(key: secret, name: 'a')`,
    'keywords as a hash': `
    def send_all(options)
      hit(options[:key])
      miss(options[:name])
    end
    send_all(key: secret, name: 'a')`,
    'yield and a block': `
    def with_key = yield(secret)
    with_key { |key| hit(key) }
    ['a'].each { |name| miss(name) }`,
    'a return from a block': `
    def find
      [secret].each { |key| return key }
      nil
    end
    hit(find)
    miss('a')`,
    'a heredoc': `
    hit(<<~TEXT)
      key: #{secret}
    TEXT
    miss(<<~TEXT)
      none
    TEXT`,
    'super, a constant and a mixin': `
    KEY = secret
    module Sends
      def deliver(key, name) = hit(key) || miss(name)
    end
    class Client
      include Sends
      def deliver(key, name) = super
    end
    Client.new.deliver(KEY, 'a')`,
    'an error': `
    class Refused < StandardError; end
    begin
      raise Refused, secret
    rescue Refused => error
      hit(error.message)
    end
    begin
      raise Refused, 'a'
    rescue Refused => other
      miss(other.message)
    end`,
    'a pattern': `
    case { key: secret, name: 'a' }
    in { key:, name: } then hit(key) || miss(name)
    end`,
  });

  checkGaps('app.rb', RUBY, {
    'a computed name': 'send(gets, secret)',
    eval: 'key = secret\neval(gets)',
    'a delegated method': `
    class Log
      def put(value) = hit(value)
    end
    class Shop
      extend Forwardable
      def_delegator :@log, :put
    end
    Shop.new.put(secret)`,
  });

  it('knows the standard sources and sinks', () =>
    checkFlows(
      { 'app.rb': "key = ENV.fetch('KEY')\nputs \"key: #{key}\"\nsystem(ARGV.first)\nFile.write('a', ENV['NAME'])\n" },
      [
        'FOUND io:env:KEY io:log',
        'NO_FLOW io:env:KEY io:file',
        'FOUND io:env:NAME io:file',
        'NO_FLOW io:env:NAME io:log',
        'FOUND io:process io:process',
      ],
    ));

  it("knows Rails' sources and sinks", () =>
    checkFlows(
      {
        Gemfile: "gem 'rails'",
        'app/models/story.rb': 'class Story < ActiveRecord::Base\nend',
        'app/controllers/stories_controller.rb': `class StoriesController < ActionController::Base
          def index
            Story.where("title = '#{params[:q]}'")
            Rails.logger.info(ENV['KEY'])
            redirect_to ENV['HOME_PAGE']
          end
        end`,
      },
      [
        'FOUND io:network io:database',
        'FOUND io:env:KEY io:log',
        'FOUND io:env:HOME_PAGE io:network',
        'NO_FLOW io:env:KEY io:database',
      ],
    ));
});

describe('data flow into a model of Rails', () => {
  for (const write of ['Note.create!(body: secret)', 'Note.find(1).update(body: secret)'])
    it(`may go on to its callbacks after ${write}`, () =>
      checkFlows(
        {
          Gemfile: "gem 'rails'",
          'app/models/note.rb': `${RUBY}class Note < ActiveRecord::Base\n  after_save { hit(body) }\nend\n${write}`,
        },
        ['UNKNOWN secret hit', 'FOUND secret io:database'],
      ));
});
