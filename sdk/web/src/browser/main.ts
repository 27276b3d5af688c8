import { browserPlatform } from "./platform.ts";
import { start } from "./play.ts";

start(browserPlatform);
