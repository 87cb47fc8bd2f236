// The start of an exported file.

import { offlinePlayer } from "./offline.js";

const exported = JSON.parse(document.getElementById("game").textContent);
const exportedPlayer = offlinePlayer(exported.board, exported);
document.querySelector("main").append(exportedPlayer.element);
document.addEventListener("keydown", exportedPlayer.onkeydown);
