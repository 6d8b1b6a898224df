import { Config } from "@pulumi/pulumi";
import { corrected, faulty } from "./choices";
import { declareFleet } from "./fleet";

declareFleet(new Config().getBoolean("faulty") ? faulty : corrected);
