import type { Annotations } from "./row";

export const bareMetalAnnotations: Annotations = {};
