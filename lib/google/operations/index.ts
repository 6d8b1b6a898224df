import { migrations } from "./migrations";
import type { Operation } from "./row";
import { updates } from "./updates";
import { upgrades } from "./upgrades";

export const operations: readonly Operation[] = [...upgrades, ...migrations, ...updates];
