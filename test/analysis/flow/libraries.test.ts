// Ordinary uses of libraries, in which the value passes through outside code that is easily taken to drop it.
import { checkFlows } from './support';

/** The file of each language, around code that uses `key`. Compiled languages give their imports and types as `top`. */
const PROGRAMS = {
  ts: (code: string) => ({ 'app.ts': `export const key = process.env.KEY!;\n${code}\n` }),
  py: (code: string) => ({ 'app.py': `import os\nkey = os.environ['KEY']\n${code.replace(/^ {8}/gm, '')}\n` }),
  go: (code: string, top: string) => ({
    'go.mod': 'module app\n',
    'main.go': `package main\nimport "os"\n${top}\nfunc main() {\nkey := os.Getenv("KEY")\n${code}\n}\n`,
  }),
  java: (code: string, top: string) => ({
    'App.java': `${top}\nclass App { public static void main(String[] args) { String key = System.getenv("KEY");\n${code}\n} }\n`,
  }),
  cs: (code: string, top: string) => ({
    'App.cs': `using System;\n${top}\nclass App { static void Main() { var key = Environment.GetEnvironmentVariable("KEY");\n${code}\n} }\n`,
  }),
};

/** `expected` is a verdict and a sink. */
function check(title: string, language: keyof typeof PROGRAMS, expected: string, code: string, top = ''): void {
  it(`${title} (${language})`, () =>
    checkFlows(PROGRAMS[language](code, top), [expected.replace(' ', ' io:env:KEY ')]));
}

describe('data flow through libraries', () => {
  describe('a call of an outside base through super', () => {
    check(
      'gives an exception its message',
      'py',
      'FOUND io:log',
      `
        class Denied(Exception):
            def __init__(self, token):
                super().__init__(f'bad {token}')
        try: raise Denied(key)
        except Denied as error: print(error)`,
    );
    check(
      'fills a collection',
      'py',
      'FOUND io:log',
      `
        class Lower(dict):
            def __setitem__(self, name, value):
                super().__setitem__(name.lower(), value)
        entries = Lower()
        entries['A'] = key
        print(entries['a'])`,
    );
    check(
      'fills a collection',
      'ts',
      'FOUND io:log',
      `
        class Cache extends Map<string, string> { set(name: string, value: string) { return super.set(name, value); } }
        const cache = new Cache();
        cache.set('a', key);
        console.log(cache.get('a'));`,
    );
    check(
      'fills a collection',
      'java',
      'FOUND io:log',
      'Cache cache = new Cache(); cache.put("a", key); System.out.println(cache.get("a"));',
      `import java.util.HashMap;
      class Cache extends HashMap<String, String> { public String put(String k, String v) { return super.put(k, v); } }`,
    );
    check(
      'may fill the fields of the subclass',
      'py',
      'UNKNOWN io:log',
      `
        from pydantic import BaseModel
        class Login(BaseModel):
            password: str
            def __init__(self, **fields):
                super().__init__(**fields)
        print(Login(password=key).password)`,
    );
  });

  describe('a client’s method that is named like one of a collection or a text', () => {
    check('is a gap', 'ts', 'UNKNOWN io:network', `import { Client } from 'search'; new Client().delete({ id: key });`);
    check(
      'is a gap',
      'py',
      'UNKNOWN io:network',
      `
        from elasticsearch import Elasticsearch
        Elasticsearch().index(index='a', document={'key': key})`,
    );
    check(
      'is a gap',
      'go',
      'UNKNOWN io:log',
      'hclog.Default().Error("bad", "key", key)',
      'import hclog "github.com/hashicorp/go-hclog"',
    );
    check(
      'is a gap',
      'cs',
      'UNKNOWN io:database',
      'new MongoClient("").GetDatabase("a").GetCollection<string>("b").Find(key);',
      'using MongoDB.Driver;',
    );
    check(
      'is none on a collection, or if it only compares',
      'ts',
      'NO_FLOW io:network',
      `
        import { header } from 'server';
        new Set<string>().delete(key);
        'a'.replace('a', key);
        header('a').startsWith(key);`,
    );
  });

  describe('a client that is a sink', () => {
    const axios = (method: string) => `
        import axios from 'axios';
        const api = axios.create();
        ${method}((request) => console.log(request.data));
        api.post('/login', { key });`;
    check('may run its interceptors', 'ts', 'UNKNOWN io:log', axios('api.interceptors.request.use'));
    check('does not run the callbacks of other requests', 'ts', 'NO_FLOW io:log', axios("api.get('/a').then"));
    check(
      'may tell its listeners',
      'ts',
      'UNKNOWN io:log',
      `
        import { PrismaClient } from '@prisma/client';
        const prisma = new PrismaClient();
        prisma.$on('query', (event) => console.log(event.params));
        prisma.user.create({ data: { key } });`,
    );
    check(
      'may run the hooks in its options',
      'py',
      'UNKNOWN io:log',
      `
        import httpx
        def show(request): print(request.url)
        httpx.Client(event_hooks={'request': [show]}).get('/a?key=' + key)`,
    );
    check(
      'may run its transport',
      'go',
      'UNKNOWN io:log',
      'client := &http.Client{Transport: &Logged{}}\nclient.Get("/a?key=" + key)',
      `import ("log"; "net/http")
      type Logged struct{}
      func (l *Logged) RoundTrip(r *http.Request) (*http.Response, error) { log.Println(r.URL); return nil, nil }`,
    );
    check(
      'may run its handlers',
      'cs',
      'UNKNOWN io:log',
      'new HttpClient(new Logged()).GetAsync("/a?key=" + key);',
      `using System.Net.Http;
      class Logged : DelegatingHandler {
        protected override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken token) {
          Console.WriteLine(request.RequestUri);
          return base.SendAsync(request, token);
        }
      }`,
    );
    check(
      'may run the save method of a model',
      'py',
      'UNKNOWN io:log',
      `
        from django.db import models
        class User(models.Model):
            password = models.CharField()
            def save(self, **options):
                print(self.password)
        User.objects.create(password=key)`,
    );
    check(
      'may keep what it is set up with',
      'py',
      'UNKNOWN io:log',
      `
        import requests
        session = requests.Session()
        session.headers.update({'Authorization': key})
        print(session.headers)`,
    );
    check(
      'may keep what it is set up with',
      'go',
      'UNKNOWN io:log',
      'http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { w.Header().Set("a", key); log.Println(w.Header()) })',
      'import ("log"; "net/http")',
    );
    check(
      'may quote the URL in an error that nothing catches',
      'py',
      'UNKNOWN io:log',
      `
        import requests
        requests.get('/a?key=' + key).raise_for_status()`,
    );
  });

  check(
    'only guesses that a function deep in the options is called',
    'ts',
    'UNKNOWN io:log',
    `
        import got from 'got';
        got.post('/a', { json: { key }, hooks: { beforeRequest: [(options) => console.log(options)] } });`,
  );

  describe('a comparison', () => {
    check(
      'may be the condition of a query',
      'py',
      'UNKNOWN io:database',
      `
        from sqlmodel import Session, SQLModel, select
        class User(SQLModel):
            token: str
        Session().exec(select(User).where(User.token == key))`,
    );
    check('is otherwise no query', 'py', 'NO_FLOW io:database', `if input().strip() == key: print('yes')`);
    check(
      'may be the condition of a query',
      'cs',
      'UNKNOWN io:database',
      'new Shop().Users.Where(user => user.Token == key && user.IsActive).ToList();',
      `using Microsoft.EntityFrameworkCore;
      class User { public string Token { get; set; } public bool IsActive { get; set; } }
      class Shop : DbContext { public DbSet<User> Users { get; set; } }`,
    );
    check('is otherwise no query', 'cs', 'NO_FLOW io:database', 'if (Console.ReadLine() == key) return;');
  });

  describe('a change to what a helper gave', () => {
    check(
      'may show in the collection that it was picked from',
      'ts',
      'UNKNOWN io:log',
      `
        import _ from 'lodash';
        const users: any[] = [{ id: 1 }];
        _.find(users, { id: 1 }).token = key;
        console.log(users);`,
    );
    check(
      'may show in what was flattened',
      'ts',
      'UNKNOWN io:log',
      `
        const groups: any[][] = [[{}]];
        for (const user of groups.flat()) user.token = key;
        console.log(groups);`,
    );
    check(
      'may show in the original of a shallow copy',
      'py',
      'UNKNOWN io:log',
      `
        defaults = {'db': {}}
        dict(defaults)['db']['password'] = key
        print(defaults)`,
    );
    check(
      'does not show there if it is to the copy itself',
      'py',
      'NO_FLOW io:log',
      `
        defaults = {'db': {}}
        dict(defaults)['password'] = key
        print(defaults)`,
    );
  });

  describe('a member', () => {
    check(
      'may be read in another case',
      'ts',
      'UNKNOWN io:log',
      `
        const headers = new Headers();
        headers.set('Authorization', key);
        console.log(headers.get('authorization'));`,
    );
    check(
      'may be read through an interface',
      'ts',
      'UNKNOWN io:log',
      `
        interface Failure { message: string }
        class Denied extends Error {}
        try { throw new Denied(key); } catch (error) { console.log((error as Failure).message); }`,
    );
    check(
      'may be set by another name',
      'py',
      'UNKNOWN io:log',
      `
        import attrs
        @attrs.define
        class Login:
            _password: str
        print(Login(password=key)._password)`,
    );
  });

  describe('a path object', () => {
    check(
      'is given to the file system by its methods',
      'py',
      'FOUND io:file',
      `
        from pathlib import Path
        (Path('keys') / key).read_text()`,
    );
    check(
      'may be so by a method with a common name',
      'py',
      'UNKNOWN io:file',
      `
        from pathlib import Path
        (Path('keys') / key).open()`,
    );
  });
});

describe('a document of an ORM', () => {
  for (const change of ["set('token', key)", 'set({ token: key })'])
    check(
      `keeps what it is given by ${change}`,
      'ts',
      'UNKNOWN io:log',
      `import mongoose from 'mongoose';
      const user = new (mongoose.model('User'))();
      user.${change};
      console.log(user.token);`,
    );
});
