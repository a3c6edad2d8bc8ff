import { expect, test } from 'vitest';
import { siteAccessOf } from '../../../lib/page/parse/site-access';
import { LOGIN } from '../../sites/walls';
import { parsed } from '../support/parsed';

const url = 'https://club.example/';
const home = (menu = '') =>
  `<header><a href="/a">Courts</a> <a href="/b">Fees</a> ${menu}</header><h1>The club</h1><p>We play on Sundays.</p>`;
const SIGN_OUT = '<a href="/logout">Leave</a>';
const SHELL = '<div id="app"></div><script src="/app.js"></script>';

test.for([
  ['the same page', home(), { text: home() }, 'fetch'],
  ['the same page, for someone who is signed in', home(SIGN_OUT), { text: home() }, 'fetch'],
  ['no answer', home(), { problem: { reason: 'network' } }, 'fetch'],
  ['a shell', home(), { text: SHELL }, 'window'],
  ['a shell, for someone who is signed in', home(SIGN_OUT), { text: SHELL }, 'login'],
  ['a shell, beside an account menu', home('<button aria-label="My account">J</button>'), { text: SHELL }, 'login'],
  ['a login form', home(), { text: LOGIN }, 'login'],
  ['the login form that the person sees too', LOGIN, { text: LOGIN }, 'fetch'],
  ['a refusal', home(), { status: 401 }, 'login'],
  ['a notice without scripts', home(), { text: '<p>Members only</p>' }, 'login'],
])('a request without cookies gets %s', ([, shown, answer, access]) => {
  expect(siteAccessOf(parsed(shown), url, { finalUrl: url, ...answer })).toBe(access);
});
