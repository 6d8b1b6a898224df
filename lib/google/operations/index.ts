import { controlPlaneMigrations } from "./control-planes";
import { conversions } from "./conversion";
import { networkMigrations } from "./networking";
import type { Operation } from "./row";
import { storageMigrations } from "./storage";
import { updates } from "./updates";
import { upgrades } from "./upgrades";

export const operations: readonly Operation[] = [
  ...upgrades,
  ...conversions,
  ...controlPlaneMigrations,
  ...networkMigrations,
  ...storageMigrations,
  ...updates,
];
