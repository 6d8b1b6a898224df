import type { Annotations } from "./row";

export const vmwareAnnotations: Annotations = {};
