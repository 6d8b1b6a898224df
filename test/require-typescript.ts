import "tsx/cjs";
