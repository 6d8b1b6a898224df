import { startPack } from "gkeonprem-policy/pulumi";
import { policies, rules } from "./rules";

startPack("acme-policies", { rules, policies });
