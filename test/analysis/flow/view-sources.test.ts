import { checkFlows } from './support';

describe('data flow from a source that only a view reads', () => {
  const READERS = {
    Razor: {
      'Shop.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
      'Keys.cs':
        'class Keys { void Check() { if (System.Environment.GetEnvironmentVariable("KEY") == null) return; } }',
      'Pages/Index.cshtml': '@page\n<p>@Environment.GetEnvironmentVariable("KEY")</p>',
    },
    Blade: {
      'composer.json': '{ "require": { "laravel/framework": "^12" } }',
      'app/keys.php': `<?php function check() { if (getenv('KEY')) return 1; }`,
      'resources/views/index.blade.php': `<p>{{ env('KEY') }}</p>`,
    },
    ERB: {
      Gemfile: `gem 'rails'`,
      'app/keys.rb': `def check = (1 if ENV['KEY'])`,
      'app/views/pages/index.html.erb': `<p><%= ENV['KEY'] %></p>`,
    },
  };
  for (const [format, files] of Object.entries(READERS))
    it(`is UNKNOWN in ${format}, whose code is not followed`, () =>
      checkFlows(files, ['UNKNOWN io:env:KEY io:network']));
});
