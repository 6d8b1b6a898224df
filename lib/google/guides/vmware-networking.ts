import type { Requirement } from "./row";

export const requirements: Requirement[] = [];
