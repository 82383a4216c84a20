import { checkFlows } from './support';

const NODE =
  '-- package.json --\n{ "dependencies": { "express": "5", "@nestjs/common": "11", "@nestjs/config": "4" } }\n';

describe('data flow in applications', () => {
  it('takes a route’s parameters from the network, and sends its result there', () =>
    checkFlows(
      `-- api.py --
import logging, os
from typing import Annotated
from fastapi import Depends, FastAPI
app = FastAPI()
def pool(): return 'pool'
Pool = Annotated[str, Depends(pool)]
def searched(value): pass
def pooled(value): pass
@app.get('/boats')
def boats(name: str, db: Pool):
    searched(name)
    pooled(db)
    return {'key': os.environ['KEY']}
`,
      [
        'FOUND io:network searched',
        'UNKNOWN io:network pooled',
        'FOUND io:env:KEY io:network',
        'NO_FLOW io:env:KEY io:log',
      ],
    ));

  it('keeps the gap of a decorator that no rule explains, and of middleware that sees the response', () =>
    checkFlows(
      `-- api.py --
import os, tracing
from fastapi import FastAPI
app = FastAPI()
other = FastAPI()
@app.get('/a')
@tracing.span
def a(): return os.environ['A']
@other.middleware('http')
async def record(request, call_next):
    response = await call_next(request)
    print(response)
    return response
@other.get('/b')
def b(): return os.environ['B']
@app.get('/c')
def c(): raise ValueError(os.environ['C'])
@app.get('/d')
def d(): return os.environ['D']
def report(): print(d())
-- server.js --
import { Hono } from 'hono';
const app = new Hono();
app.use(async (context, next) => { await next(); console.log(context.res); });
app.get('/e', () => process.env.E);
`,
      [
        'UNKNOWN io:env:A io:log',
        'UNKNOWN io:env:B io:log',
        'FOUND io:env:C io:log',
        'UNKNOWN io:env:C io:network',
        'FOUND io:env:D io:log',
        'UNKNOWN io:env:E io:log',
      ],
    ));

  it('follows an inline handler, a request to it and the response back', () =>
    checkFlows(
      `${NODE}-- server.js --
import express from 'express';
const app = express();
export function stored(value) {}
app.post('/notes', (input, res) => { stored(input.body); res.end(); });
-- notes.ts --
import { Controller, Get } from '@nestjs/common';
@Controller('keys')
export class Keys {
  @Get()
  show() { return process.env.KEY; }
}
-- client.js --
export function shown(value) {}
fetch('/notes', { method: 'POST', body: process.env.NOTE });
fetch('/keys').then((response) => shown(response));
`,
      ['FOUND io:network stored', 'FOUND io:env:NOTE stored', 'FOUND io:env:KEY io:network', 'FOUND io:env:KEY shown'],
    ));

  it('tells the fields of a response apart, and ends at the browser’s storage', () =>
    checkFlows(
      `${NODE.replace('"express"', '"axios"')}-- keys.ts --
import { Controller, Get } from '@nestjs/common';
@Controller('keys')
export class Keys {
  @Get()
  show() { return { token: process.env.KEY, name: 'a' }; }
}
-- client.js --
import axios from 'axios';
export function parsed(value) {}
export function other(value) {}
export function caught(value) {}
export async function load() {
  const { data } = await axios.get('/keys');
  localStorage.setItem('token', data.token);
  other(data.name);
  parsed((await (await fetch('/keys')).json()).token);
}
try { localStorage.setItem('a', process.env.VALUE); localStorage.setItem(process.env.NAME, 'a'); } catch (error) { caught(error); }
`,
      [
        'FOUND io:env:KEY io:database',
        'FOUND io:env:KEY parsed',
        'UNKNOWN io:env:KEY other',
        'NO_FLOW io:env:VALUE caught',
        'UNKNOWN io:env:NAME caught',
      ],
    ));

  it('tells a service from a request by its declaration, and not by the words around it', () =>
    checkFlows(
      `${NODE}-- keys.ts --
import { Body, Controller, Post, Res } from '@nestjs/common';
export function asked(value: unknown) {}
export function supplied(value: unknown) {}
@Controller('keys')
export class Keys {
  @Post()
  add(/* not the response */ @Body('next') key: string, @Res() out: unknown) { asked(key); supplied(out); }
}
-- server.js --
import express from 'express';
export function inline(value) {}
express().get('/', (input, res) => inline(res));
`,
      ['FOUND io:network asked', 'UNKNOWN io:network supplied', 'UNKNOWN io:network inline'],
    ));

  const go = (imports: string, code: string) => ({
    'go.mod': 'module example.com/app\n',
    'main.go': `package main\nimport ("errors"; "log"; "os"; ${imports})\n${code}\n`,
  });

  it('gives the error of a command back from the call that runs it', () =>
    checkFlows(
      go(
        '"github.com/spf13/cobra"',
        `var root = &cobra.Command{Use: os.Getenv("NAME"), RunE: func(*cobra.Command, []string) error { return errors.New(os.Getenv("KEY")) }}
func other(err error) {}
func main() {
  if err := root.Help(); err != nil { other(err) }
  if err := root.Execute(); err != nil { log.Print(err) }
}`,
      ),
      ['FOUND io:env:KEY io:log', 'UNKNOWN io:env:KEY other', 'UNKNOWN io:env:NAME io:log'],
    ));

  it('finds the function in a field of a struct', async () => {
    const code = (made: string) => `type Sender func(string)
type Mailer struct { send Sender }
func drop(string) {}
func show(text string) { log.Print(text) }
func set(to *Sender) { *to = show }
func newMailer(send Sender) *Mailer { return &Mailer{send: send} }
func (m *Mailer) run() { m.send(os.Getenv("KEY")) }
func main() { newMailer(drop).run(); ${made} }`;
    await checkFlows(go('', code('')), ['NO_FLOW io:env:KEY io:log']);
    await checkFlows(go('', code('newMailer(show).run()')), ['FOUND io:env:KEY io:log']);
    for (const made of [
      'm := Mailer{show}; m.run()',
      'all := []Mailer{{show}}; all[0].run()',
      'var s Sender; set(&s); newMailer(s).run()',
      'm := Mailer{}; set(&m.send); m.run()',
      'newMailer(Sender(show)).run()',
    ])
      await checkFlows(go('', code(made)), ['UNKNOWN io:env:KEY io:log']);
  });

  it('takes a logger that is given a standard stream for no redirection', async () => {
    const code = (stream: string) => `var kept bytes.Buffer
func newLogger(w io.Writer) *log.Logger { return log.New(w, "", 0) }
func main() { newLogger(${stream}).Print(os.Getenv("KEY")); os.WriteFile("a", kept.Bytes(), 0) }`;
    await checkFlows(go('"bytes"; "io"', code('os.Stderr')), ['NO_FLOW io:env:KEY io:file']);
    await checkFlows(go('"bytes"; "io"', code('&kept')), ['UNKNOWN io:env:KEY io:file']);
  });

  it('follows an event and a job to their listeners', () =>
    checkFlows(
      `${NODE}-- bus.js --
import { EventEmitter } from 'events';
const bus = new EventEmitter();
export function paid(value) {}
function onPaid(card) { paid(card); }
bus.on('paid', onPaid);
export function pay() { bus.emit('paid', process.env.CARD); }
-- tasks.py --
import os
from celery import shared_task
def first(value): pass
def second(value): pass
@shared_task
def mail(to, token):
    first(to)
    second(token)
def send(): mail.delay('a@example.com', os.environ['TOKEN'])
`,
      [
        'FOUND io:env:CARD paid',
        'FOUND io:env:TOKEN second',
        'UNKNOWN io:env:TOKEN first',
        'UNKNOWN io:env:TOKEN io:log',
      ],
    ));

  it('fills a settings class from the environment, under its prefix', () =>
    checkFlows(
      `-- conf.py --
from pydantic import field_validator
from pydantic_settings import BaseSettings
def hit(value): pass
def checked(value): pass
class Conf(BaseSettings):
    model_config = {'env_prefix': 'APP_'}
    token: str
    disk: str
    @field_validator('disk')
    @classmethod
    def check(cls, value): checked(value)
conf = Conf()
hit(conf.token)
`,
      [
        'FOUND io:env:APP_TOKEN hit',
        'FOUND io:env hit',
        'NO_FLOW io:env:APP_DISK hit',
        'UNKNOWN io:env:APP_DISK checked',
        'UNKNOWN io:env:APP_DISK io:log',
      ],
    ));

  it('tells the callers of a configuration service apart by the name that they ask for', () =>
    checkFlows(
      `${NODE}-- config.ts --
import { ConfigService } from '@nestjs/config';
export function hit(value: unknown) {}
export function miss(value: unknown) {}
export function unsure(value: unknown) {}
const all = { ...process.env };
function setting(name: string) { return all[name]; }
hit(setting('KEY'));
miss(setting('PORT'));
unsure(setting(process.argv[2]));
export class Mail {
  constructor(private config: ConfigService) {}
  open() { hit(this.config.get('MAIL')); miss(this.config.get('HOST')); }
}
`,
      ['FOUND io:env:KEY hit', 'NO_FLOW io:env:KEY miss', 'UNKNOWN io:env:KEY unsure', 'FOUND io:env:MAIL hit'],
    ));

  it('follows Django’s settings, a saved model and a rendered template', () =>
    checkFlows(
      `-- town/settings.py --
import os
PAGER = os.environ['PAGER']
MOTTO = os.environ['MOTTO']
-- desk.py --
from django.conf import settings
from django.db import models
from django.shortcuts import render
class Note(models.Model):
    text = models.TextField()
def keep():
    note = Note()
    note.text = settings.PAGER
    note.save()
def show(request): return render(request, 'a.html', {'motto': settings.MOTTO})
`,
      ['FOUND io:env:PAGER io:database', 'FOUND io:env:MOTTO io:network', 'UNKNOWN io:env:MOTTO io:log'],
    ));

  it('takes a model of Prisma’s schema for the client’s member, and not for a class of the workspace', () =>
    checkFlows(
      `-- package.json --
{ "dependencies": { "@prisma/client": "6" } }
-- prisma/schema.prisma --
model Note {
  id   Int    @id
  text String
}
-- store.ts --
import { PrismaClient } from '@prisma/client';
class Store extends PrismaClient {}
export class Notes {
  constructor(private store: Store) {}
  find() { this.store.note.findMany({ where: { text: process.env.KEY } }); }
}
`,
      ['FOUND io:env:KEY io:database'],
    ));

  it('does not take a router’s `patch` for a mock', () =>
    checkFlows(
      `-- api.py --
import os
from fastapi import FastAPI
app = FastAPI()
options = {}
options['password'] = os.environ['KEY']
class Login: pass
Login().password = os.environ['KEY']
@app.patch('/me/password')
def change(): pass
`,
      ['NO_FLOW io:env:KEY io:log'],
    ));

  it('does not take a verified token to hold its key', () =>
    checkFlows(
      `-- a.py --
import jwt, os
def hit(value): pass
hit(jwt.decode(os.environ['TOKEN'], os.environ['KEY']))
`,
      ['FOUND io:env:TOKEN hit', 'NO_FLOW io:env:KEY hit'],
    ));

  it('takes no path through a test as evidence, unless the question is about a test', () =>
    checkFlows(
      `-- keys.py --
def secret(): return 's'
def record(value): pass
def use(): len(secret())
-- test_keys.py --
from keys import record, secret
def show(value): pass
def test_it():
    record(secret())
    print(secret())
    show(secret())
`,
      ['NO_FLOW secret record', 'NO_FLOW secret io:log', 'FOUND secret show'],
    ));

  it('follows Spring’s settings, routes and repositories', () =>
    checkFlows(
      `-- pom.xml --
<project><dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-web</artifactId></dependency></dependencies></project>
-- src/main/resources/application.properties --
db.password=x
-- src/main/java/app/Boats.java --
package app;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.repository.CrudRepository;
import org.springframework.web.bind.annotation.*;
interface Names extends CrudRepository<String, Long> {}
@RestController
public class Boats {
  @Value("\${db.password}") private String password;
  private final Names names;
  Boats(Names names, @Value("\${db.user}") String user) { this.names = names; System.out.println(user); }
  @GetMapping("/key") public String key() { return password; }
  @PostMapping("/boats") public void add(@RequestBody String name) { names.save(name); }
}
`,
      [
        'FOUND io:env:DB_PASSWORD io:network',
        'FOUND src/main/resources/application.properties io:network',
        'FOUND io:env:DB_USER io:log',
        'FOUND io:network io:database',
      ],
    ));

  it('follows ASP.NET’s options, routes and contexts', () =>
    checkFlows(
      `-- App.csproj --
<Project Sdk="Microsoft.NET.Sdk.Web"></Project>
-- appsettings.json --
{ "Mail": { "Token": "x" } }
-- Program.cs --
using Microsoft.AspNetCore.Builder;
using Microsoft.EntityFrameworkCore;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;
var builder = WebApplication.CreateBuilder(args);
builder.Services.Configure<MailOptions>(builder.Configuration.GetSection("Mail"));
var app = builder.Build();
app.MapGet("/key", (IOptions<MailOptions> options) => options.Value.Token);
app.MapPost("/boats", (Boat boat, PortDbContext db) => { db.Add(boat); });
public class MailOptions { public string Token { get; set; } }
public class Boat {}
public class PortDbContext : DbContext {}
`,
      ['FOUND io:env:Mail__Token io:network', 'FOUND io:network io:database'],
    ));
});
