// npm runs this before it packs or installs Gleaner. For `npm install -g` from git, it has not installed the tools.
import { build } from './prepare.js';

build();
