// The value leaves over the network, and the workspace's own code has it sent back.
import { checkFlows } from './support';

const TO_LOG = ['UNKNOWN io:env:KEY io:log', 'NO_FLOW io:env:KEY io:process'];
const NOT_TO_LOG = ['NO_FLOW io:env:KEY io:log'];

describe('data that comes back over the network', () => {
  const spring = (body: string, page: string) => ({
    'pom.xml': `<project><dependencies><dependency><groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-web</artifactId></dependency></dependencies></project>`,
    'src/main/java/app/Desk.java': `package app;
      import org.springframework.stereotype.*;
      import org.springframework.ui.Model;
      import org.springframework.web.bind.annotation.*;
      @Controller class Desk {
        @GetMapping("/") String show(Model model) { String key = System.getenv("KEY"); ${body} }
        @RequestMapping("/next") String next(@RequestParam String key) { System.out.println(key); return "page"; }
        @GetMapping("/quiet") String quiet(@RequestParam String key) { return "page"; }
      }`,
    'src/main/resources/templates/page.html': page,
  });
  const SHOW = 'model.addAttribute("key", key); return "page";';
  const TEXT = '<p th:text="${key}"></p>';

  it('is guessed from a form or a link of a template, and not from its text', async () => {
    await checkFlows(spring(SHOW, '<form action="/next"><input type="hidden" th:value="${key}"></form>'), TO_LOG);
    await checkFlows(spring(SHOW, '<a th:href="@{/next(key=${key})}">Next</a>'), TO_LOG);
    await checkFlows(spring(SHOW, TEXT), NOT_TO_LOG);
  });

  it('is guessed from the text of a redirect, in the routes that it may lead to', async () => {
    await checkFlows(spring('return "redirect:/next?key=" + key;', TEXT), TO_LOG);
    await checkFlows(spring('return "redirect:/quiet?key=" + key;', TEXT), NOT_TO_LOG);
  });

  it('is guessed from a redirect whose target is computed', () =>
    checkFlows(
      {
        'requirements.txt': 'flask\n',
        'app.py': `import os
from flask import Flask, redirect
app = Flask(__name__)
def onward(key): return redirect(os.environ['NEXT'] + key)
@app.route('/')
def show(): return onward(os.environ['KEY'])
@app.route('/next/<key>')
def following(key): print(key)`,
      },
      TO_LOG,
    ));

  const nest = (members: string, client: string) => ({
    'package.json': '{"dependencies":{"@nestjs/common":"10"}}',
    'server.ts': `import { Controller, Get, Param } from '@nestjs/common';
      @Controller('api') export class Keys { ${members} }`,
    'client.ts': `async function load(url: string) { ${client} }\nload(process.argv[2]);`,
  });
  const PRINTS = "@Get(':key') take(@Param('key') key: string) { console.log(key); }";

  it('is guessed from a request whose URL is computed, and not from one to another host', async () => {
    await checkFlows(nest(PRINTS, 'fetch(url + process.env.KEY);'), TO_LOG);
    await checkFlows(nest(PRINTS, "fetch('https://maps.example/find/near/' + process.env.KEY);"), NOT_TO_LOG);
  });

  it('is guessed in the response to such a request', () =>
    checkFlows(
      nest("@Get('key') key() { return process.env.KEY; }", 'console.log(await (await fetch(url)).text());'),
      TO_LOG,
    ));

  it('meets the hazards of each language on its way', () =>
    checkFlows(
      {
        'requirements.txt': 'fastapi\n',
        'package.json': '{}',
        'app.py': `import os
from fastapi import FastAPI
app = FastAPI()
@app.get('/key')
def key(): return os.environ['KEY']`,
        'page.ts': `function keep(text) { peek(); }
          function peek() { console.log(keep.arguments); }
          async function load() { keep(await (await fetch('/key')).text()); }
          load();`,
      },
      ['UNKNOWN io:env:KEY io:log'],
    ));
});

describe('a value deep in what a sink is given', () => {
  const CALLS = {
    'the row that is made': 'new PrismaClient().user.create({ data: { key } })',
    'the response, which keeps its request': "axios.post('https://example.com', { user: { key } })",
    'the client, which keeps its options': "axios.create({ auth: { username: 'a', password: key } })",
  };
  const program = (call: string, use: string) => ({
    'a.ts': `import axios from 'axios';\nimport { PrismaClient } from '@prisma/client';
      export async function main() { const key = process.env.KEY; const result = await ${call}; ${use} }`,
  });

  for (const [result, call] of Object.entries(CALLS)) {
    it(`may be in ${result}`, () => checkFlows(program(call, 'console.log(result);'), ['UNKNOWN io:env:KEY io:log']));
  }

  it('goes no further if the result is not used', () =>
    checkFlows(program(Object.values(CALLS)[0], "console.log('done');"), ['NO_FLOW io:env:KEY io:log']));
});
