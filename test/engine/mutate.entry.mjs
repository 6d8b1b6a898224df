// Written by mutate.config.mts.
import "../../build/mutation/bundle.mjs";
