import { start } from "./shell/app.js";

start();
