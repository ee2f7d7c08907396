/** The page's first script. It is small, so that the slow things start while the interface loads. */

import { preloadEngine } from "./engine/page-assets";
import { Database } from "./files/database";
import "./styles/index.css";

preloadEngine();
const database = Database.open();
void import("./main").then(({ start }) => start(database));
