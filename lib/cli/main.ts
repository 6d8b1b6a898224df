#!/usr/bin/env node
import { mayExhaustHeap, runGuarded } from "./heap-guard";
import { processIo } from "./io";
import { main } from "./program";

const args = process.argv.slice(2);
const io = processIo();
if (mayExhaustHeap(args)) process.exitCode = runGuarded(io);
else void main(args, io).then((status) => (process.exitCode = status));
