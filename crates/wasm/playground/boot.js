// The only script that the page holds as text. It unpacks `main.js`, which the page's policy knows by its hash.

import { embedded } from "./embedded.js";

async function boot() {
  const text = await embedded("main", "text/javascript").text();
  document.head.append(Object.assign(document.createElement("script"), { text }));
}

boot().catch((error) => document.body.append(`The playground cannot start. It needs a browser from 2023 or later. (${error})`));
